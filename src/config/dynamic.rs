//! Expands `dynamic` blocks.

use smol_str::SmolStr;

use super::body::{Group, Reader, Unexpanded};
use super::codes::INVALID_DYNAMIC;
use crate::diagnostic::{Diagnostic, nearest};
use crate::eval::Evaluator;
use crate::schema::{Content, Entry, Origin, codes};
use crate::source::Span;
use crate::syntax::hcl::{Block, Body, Expr, ExprKind, Ident};
use crate::value::{Kind, Marks, Type, Value, convert};

/// What one block costs of the evaluator's budget, apart from the length of its text. It bounds their memory.
const BLOCK_COST: usize = 100;

/// The parts of a well-formed `dynamic` block.
struct Template<'b> {
    for_each: &'b Expr,
    iterator: SmolStr,
    labels: &'b [Expr],
    content: &'b Block,
}

impl Reader {
    /// The name of the blocks that it makes.
    pub(super) fn dynamic_name<'b>(self, block: &'b Block, evaluator: &mut Evaluator<'_>) -> Option<&'b Ident> {
        if block.labels.len() != 1 {
            let finding = Diagnostic::error(codes::BLOCK_LABELS, "a `dynamic` block takes one label")
                .at(block.labels.get(1).map_or(block.header, |surplus| surplus.span))
                .with_help("the label is the name of the blocks to make");
            self.refuse(finding, evaluator);
        }
        block.labels.first()
    }

    pub(super) fn dynamic(self, block: &Block, group: &mut Group<'_>, evaluator: &mut Evaluator<'_>) {
        let body = block.body.structured(|name| (name == "content").then_some(0), evaluator.findings);
        let mut faults = Vec::new();
        let template = Template::read(block, &body, group.label_count(), &mut faults);
        if !body.is_damaged {
            faults.into_iter().for_each(|fault| self.refuse(fault, evaluator));
        }
        let Some((template, collection)) =
            template.and_then(|it| self.collection(it.for_each, evaluator).map(|of| (it, of)))
        else {
            group.is_open = true;
            return;
        };
        let marks = collection.marks.only(Marks::SECRET);
        let items: Vec<(Value, &Value)> = match &collection.kind {
            Kind::Set(_, items) => items.iter().map(|item| (item.clone(), item)).collect(),
            Kind::List(_, items) | Kind::Tuple(items) => (0i64..).map(Value::from).zip(items.iter()).collect(),
            Kind::Map(..) | Kind::Object(_) => collection.entries().map(|(key, item)| (key.into(), item)).collect(),
            _ => return self.unexpanded(&template, collection.marks, group, evaluator),
        };
        let cost = BLOCK_COST + 2 * template.content.body.span.range().len();
        for (key, value) in items {
            if !evaluator.afford_repeat(cost, block.header) {
                group.is_open = true;
                return;
            }
            self.instantiate(&template, key.marked(marks), value.clone().marked(marks), group, evaluator);
        }
    }

    /// The value of `for_each`, unless it is no collection. Terraform evaluates it even within unexpanded content.
    fn collection(self, for_each: &Expr, evaluator: &mut Evaluator<'_>) -> Option<Value> {
        let value = Reader { is_unevaluated: false, ..self }.evaluate(for_each, evaluator);
        let (found, help) = match &value.kind {
            Kind::Null(_) => ("null".to_owned(), "for no blocks, use an empty list"),
            _ if value.as_slice().is_some() || value.as_fields().is_some() => return Some(value),
            Kind::Unknown(ty) if !ty.is_primitive() => return Some(value),
            _ => (value.ty().describe(), "for one block or none, write `CONDITION ? [1] : []`"),
        };
        let message = format!("the for_each of a dynamic block must be a list, set or map, not {found}");
        self.refuse(Diagnostic::error(INVALID_DYNAMIC, message).at(for_each.span).with_help(help), evaluator);
        None
    }

    fn unexpanded(self, template: &Template<'_>, marks: Marks, group: &mut Group<'_>, evaluator: &mut Evaluator<'_>) {
        let unknown = Value::DYNAMIC.marked(marks.only(Marks::SECRET | Marks::ORIGIN));
        if self.unexpanded == Unexpanded::Skip {
            let span = Some(template.content.header);
            group.bodies.push(Entry { content: Content::Value(unknown), span, origin: Origin::Unexpanded });
            group.is_open = true;
        } else {
            Reader { is_unevaluated: true, ..self }.instantiate(template, unknown.clone(), unknown, group, evaluator);
        }
    }

    fn instantiate(
        self,
        template: &Template<'_>,
        key: Value,
        value: Value,
        group: &mut Group<'_>,
        evaluator: &mut Evaluator<'_>,
    ) {
        let iterator = Value::object([("key", key), ("value", value)]);
        evaluator.with_binding(template.iterator.clone(), iterator, |evaluator| {
            let labels = template.labels.iter().map(|label| self.label(label, group.bodies.len(), evaluator)).collect();
            self.add(&template.content.body, template.content.header, labels, group, evaluator);
        });
    }

    /// A label that cannot be known or shown gets a stand-in that no other has.
    fn label(self, label: &Expr, position: usize, evaluator: &mut Evaluator<'_>) -> (SmolStr, Span) {
        let text = convert(&self.evaluate(label, evaluator), &Type::String).ok().filter(|text| !text.is_null());
        if text.is_none() {
            self.refuse(
                Diagnostic::error(INVALID_DYNAMIC, "a block's label must be a string").at(label.span),
                evaluator,
            );
        }
        let text = text.as_ref().filter(|text| !text.marks.has(Marks::SECRET)).and_then(Value::as_str);
        (text.map_or_else(|| format!("(block {})", position + 1).into(), SmolStr::new), label.span)
    }
}

fn fault(message: impl Into<String>, span: Span) -> Diagnostic {
    Diagnostic::error(INVALID_DYNAMIC, message).at(span)
}

impl<'b> Template<'b> {
    fn read(block: &Block, body: &'b Body, label_count: Option<usize>, faults: &mut Vec<Diagnostic>) -> Option<Self> {
        let known: &[&str] =
            if label_count == Some(0) { &["for_each", "iterator"] } else { &["for_each", "iterator", "labels"] };
        for name in body.attributes.iter().map(|it| &it.name).filter(|name| !known.contains(&name.name.as_str())) {
            let finding = fault(format!("this dynamic block takes no argument `{}`", name.name), name.span)
                .with_help("the arguments of the blocks that it makes belong in `content`");
            faults.push(
                finding
                    .suggesting(nearest(&name.name, known.iter().copied()), Some(name.span).filter(|_| !body.is_json)),
            );
        }
        let for_each = body.attribute("for_each").map(|attribute| &attribute.value);
        if for_each.is_none() {
            faults.push(fault("this dynamic block has no for_each", block.header));
        }
        let content = content(block, body, faults);
        let iterator = iterator_name(block, body).map_err(|span| {
            faults.push(fault("an iterator must be one name, without quotes", span));
        });
        let labels = match body.attribute("labels").map(|attribute| &attribute.value).filter(|_| label_count != Some(0))
        {
            None if label_count.unwrap_or(0) == 0 => Some(&[][..]),
            Some(Expr { kind: ExprKind::Tuple(labels), .. })
                if label_count.is_none_or(|count| count == labels.len()) =>
            {
                Some(&labels[..])
            }
            written => {
                let place = written.map_or(block.header, |labels| labels.span);
                faults.push(fault("this dynamic block needs `labels`, with one element for each label", place));
                None
            }
        };
        Some(Self { for_each: for_each?, iterator: iterator.ok()?, labels: labels?, content: content? })
    }
}

fn content<'b>(block: &Block, body: &'b Body, faults: &mut Vec<Diagnostic>) -> Option<&'b Block> {
    let mut content = None;
    for inner in &body.blocks {
        if inner.kind.name != "content" {
            let finding = fault(format!("a dynamic block takes no `{}` block", inner.kind.name), inner.kind.span)
                .with_help("nested blocks belong in `content`");
            faults.push(finding.suggesting(nearest(&inner.kind.name, ["content"]), inner.kind.span));
        } else if content.is_some() {
            faults.push(fault("a dynamic block takes only one content block", inner.header));
        } else {
            faults.extend(inner.labels.first().map(|label| fault("a content block takes no label", label.span)));
            content = Some(inner);
        }
    }
    if content.is_none() {
        faults.push(fault("this dynamic block has no content block", block.header));
    }
    content
}

/// The error is the place of an `iterator` that is no name.
pub(super) fn iterator_name(block: &Block, body: &Body) -> Result<SmolStr, Span> {
    match body.attribute("iterator") {
        Some(iterator) => bare_name(&iterator.value).ok_or(iterator.value.span),
        None => block.labels.first().map(|label| label.name.clone()).ok_or(block.header),
    }
}

pub(super) fn bare_name(expr: &Expr) -> Option<SmolStr> {
    match &expr.as_static().kind {
        ExprKind::Reference(reference) if reference.steps.is_empty() => Some(reference.root.name.clone()),
        _ => None,
    }
}
