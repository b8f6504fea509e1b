//! Evaluates a body into the tree that the validator takes.

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use crate::diagnostic::Diagnostic;
use crate::eval::Evaluator;
use crate::schema::{Attribute, Content, Entry, Member, Origin, SchemaMap, Shape, codes};
use crate::source::Span;
use crate::syntax::hcl::{Block, Body, Expr, ExprKind, Ident};

/// What to do with the content of a `dynamic` block whose `for_each` is unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unexpanded {
    /// Read it once, with an unknown iterator. Terraform does not evaluate it, so its faulty expressions only warn.
    Check,
    Skip,
}

/// Evaluates a native or JSON body, and expands its `dynamic` blocks. Without a schema every expression is still
/// evaluated. A block's labels become the keys of objects around its body.
pub(crate) fn read_body(
    body: &Body,
    header: Span,
    schema: Option<&SchemaMap>,
    unexpanded: Unexpanded,
    evaluator: &mut Evaluator<'_>,
) -> Entry {
    Reader { unexpanded, is_unevaluated: false, is_unreached: false }.body(body, header, schema, evaluator)
}

/// How Terraform treats the body in hand.
#[derive(Clone, Copy)]
pub(super) struct Reader {
    pub unexpanded: Unexpanded,
    /// It is within content whose `for_each` is unknown.
    pub is_unevaluated: bool,
    /// It follows such content in its list of blocks, where Terraform gives up on the list.
    pub is_unreached: bool,
}

/// The blocks of one name.
pub(super) struct Group<'s> {
    pub attribute: Option<&'s Attribute>,
    pub bodies: Vec<Entry>,
    pub is_open: bool,
}

impl<'s> Group<'s> {
    /// `None` where the schema does not say.
    pub fn label_count(&self) -> Option<usize> {
        self.attribute.filter(|attribute| attribute.node.shape.body().is_some()).map(label_count)
    }

    fn schema(&self) -> Option<&'s SchemaMap> {
        self.attribute?.node.shape.body()
    }

    fn ends_at_unknown(&self) -> bool {
        self.attribute.is_none_or(|attribute| attribute.is_block() && attribute.node.shape.element().is_some())
    }
}

fn label_count(attribute: &Attribute) -> usize {
    usize::from(attribute.is_block() && matches!(attribute.node.shape, Shape::Map(_)))
}

impl Reader {
    fn body(self, body: &Body, header: Span, schema: Option<&SchemaMap>, evaluator: &mut Evaluator<'_>) -> Entry {
        let is_dynamic = |name: &str| name == "dynamic" && schema.is_none_or(|schema| schema.get(name).is_none());
        let labels_of = |name: &str| match schema {
            _ if is_dynamic(name) => Some(1),
            Some(schema) => schema.get(name).filter(|attribute| attribute.is_block()).map(label_count),
            None => body.attribute(name).filter(|attribute| is_json_block(&attribute.value)).map(|_| 0),
        };
        let body = body.structured(labels_of, evaluator.findings);
        let mut members = Vec::with_capacity(body.attributes.len() + body.blocks.len());
        for attribute in &body.attributes {
            let mut entry = self.expression(&attribute.value, evaluator);
            if matches!(attribute.value.kind, ExprKind::Object(_))
                && schema.and_then(|schema| schema.get(&attribute.name.name)).is_some_and(Attribute::is_block)
                && super::expression::is_body_like(&attribute.value, evaluator)
            {
                entry.origin = Origin::BodyLike;
            }
            members.push(member(&attribute.name, entry));
        }

        let mut groups: Vec<(&Ident, Group<'_>)> = Vec::new();
        let mut positions = FxHashMap::default();
        for block in &body.blocks {
            let is_dynamic = is_dynamic(&block.kind.name);
            let name = if is_dynamic { self.dynamic_name(block, evaluator) } else { Some(&block.kind) };
            let Some(name) = name else { continue };
            let position = *positions.entry(&name.name).or_insert_with(|| {
                let attribute = schema.and_then(|schema| schema.get(&name.name));
                groups.push((name, Group { attribute, bodies: Vec::new(), is_open: false }));
                groups.len() - 1
            });
            let group = &mut groups[position].1;
            if is_dynamic { self.dynamic(block, group, evaluator) } else { self.written(block, group, evaluator) }
        }
        members.extend(groups.into_iter().map(|(name, Group { bodies, is_open, .. })| {
            let span = bodies.first().and_then(|first| first.span).or(Some(name.span));
            member(name, Entry { content: Content::Blocks { bodies, is_open }, span, origin: Origin::Literal })
        }));

        let origin = match (body.is_damaged, self.is_unevaluated) {
            (true, _) => Origin::Damaged,
            (false, true) => Origin::Unexpanded,
            (false, false) => Origin::Literal,
        };
        Entry { content: Content::Object(members), span: Some(header), origin }
    }

    fn written(self, block: &Block, group: &mut Group<'_>, evaluator: &mut Evaluator<'_>) {
        let mut labels: Vec<_> = block.labels.iter().map(|label| (label.name.clone(), label.span)).collect();
        if let Some(wanted) = group.label_count().filter(|wanted| *wanted != labels.len()) {
            let (place, amount) = match block.labels.get(wanted) {
                Some(surplus) => (surplus.span, if wanted == 0 { "no label" } else { "only one label" }),
                None => (block.header, "one label"),
            };
            let message = format!("a `{}` block takes {amount}", block.kind.name);
            self.refuse(Diagnostic::error(codes::BLOCK_LABELS, message).at(place), evaluator);
            labels.resize(wanted, (SmolStr::default(), block.header));
        }
        self.add(&block.body, block.header, labels, group, evaluator);
    }

    pub(super) fn add(
        mut self,
        body: &Body,
        header: Span,
        labels: Vec<(SmolStr, Span)>,
        group: &mut Group<'_>,
        evaluator: &mut Evaluator<'_>,
    ) {
        self.is_unreached |= group.is_open && group.ends_at_unknown();
        let mut entry = self.body(body, header, group.schema(), evaluator);
        for (name, span) in labels.into_iter().rev() {
            let content = Content::Object(vec![Member { name, name_span: Some(span), entry }]);
            entry = Entry { content, span: Some(header), origin: Origin::Literal };
        }
        group.bodies.push(entry);
        group.is_open |= self.is_unevaluated;
    }

    /// Reports a mistake in the structure of a body.
    pub(super) fn refuse(self, mut finding: Diagnostic, evaluator: &mut Evaluator<'_>) {
        if self.is_unreached {
            finding.soften(crate::schema::UNREACHED);
        }
        evaluator.findings.push(finding);
    }
}

fn member(name: &Ident, entry: Entry) -> Member {
    Member { name: name.name.clone(), name_span: Some(name.span), entry }
}

/// Without a schema, only a comment or a `dynamic` block within it shows that a JSON value is a block.
fn is_json_block(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Tuple(items) => {
            items.iter().all(|item| matches!(item.kind, ExprKind::Object(_))) && items.iter().any(is_json_block)
        }
        ExprKind::Object(items) => items.iter().any(|(key, value)| match key.literal_text() {
            Some("//") => true,
            Some("dynamic") => super::uses::json_dynamic_blocks(value).next().is_some(),
            _ => is_json_block(value),
        }),
        _ => false,
    }
}
