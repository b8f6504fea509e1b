//! JSON values read as bodies, labels and blocks.

use std::borrow::Cow;

use crate::diagnostic::{Diagnostic, Findings};
use crate::source::Span;
use crate::syntax::codes;
use crate::syntax::hcl::body::drop_repeats;
use crate::syntax::hcl::{Attribute, Block, Body, Expr, ExprKind, Ident};

impl Body {
    /// JSON does not show which properties are blocks. This turns those for which `labels_of` gives a label count
    /// into blocks, whose own bodies are JSON again, and reports a repeated attribute. A native body is unchanged.
    pub fn structured(&self, labels_of: impl Fn(&str) -> Option<usize>, findings: &mut Findings) -> Cow<'_, Body> {
        if !self.is_json {
            return Cow::Borrowed(self);
        }
        let mut body = Body { attributes: Vec::new(), blocks: self.blocks.clone(), ..*self };
        for attribute in &self.attributes {
            match labels_of(&attribute.name.name) {
                Some(label_count) => Unpacker { kind: &attribute.name, label_count, parent: &mut body, findings }
                    .unpack(attribute.value.clone(), &mut Vec::new()),
                None => body.attributes.push(attribute.clone()),
            }
        }
        drop_repeats(&mut body.attributes, |error, values| {
            findings.push(error);
            findings.repeats.push(values);
        });
        Cow::Owned(body)
    }
}

/// Adds the blocks that one property stands for to a body.
struct Unpacker<'a> {
    kind: &'a Ident,
    label_count: usize,
    parent: &'a mut Body,
    findings: &'a mut Findings,
}

impl Unpacker<'_> {
    fn unpack(&mut self, value: Expr, labels: &mut Vec<Ident>) {
        if labels.len() < self.label_count {
            return self.unpack_labels(value, labels);
        }
        match value.kind {
            ExprKind::Tuple(bodies) => bodies.into_iter().for_each(|body| self.add(body, labels)),
            ExprKind::Object(_) => self.add(value, labels),
            ExprKind::Literal(literal) if literal.is_null() => {}
            _ => self.refuse(value.span, "is a block, so it must be a JSON object or an array of objects"),
        }
    }

    fn unpack_labels(&mut self, value: Expr, labels: &mut Vec<Ident>) {
        let span = value.span;
        let (members, misfits) = properties(value);
        if members.is_empty() || !misfits.is_empty() {
            let problem = "needs a label here: a JSON object with at least one property, whose name is the label";
            self.refuse(misfits.first().copied().unwrap_or(span), problem);
        }
        for member in members {
            labels.push(member.name);
            self.unpack(member.value, labels);
            labels.pop();
        }
    }

    fn add(&mut self, value: Expr, labels: &[Ident]) {
        let is_bracketed = matches!(value.kind, ExprKind::Object(_) | ExprKind::Tuple(_));
        let header = if is_bracketed { Span { end: value.span.start + 1, ..value.span } } else { value.span };
        let body = body_of(value, self.findings);
        self.parent.blocks.push(Block { kind: self.kind.clone(), labels: labels.to_vec(), body, header });
    }

    fn refuse(&mut self, span: Span, problem: &str) {
        self.findings.push(Diagnostic::error(codes::SYNTAX, format!("{} {problem}", self.kind.name)).at(span));
        self.parent.is_damaged = true;
    }
}

pub(super) fn body_of(value: Expr, findings: &mut Findings) -> Body {
    let (span, is_invalid) = (value.span, matches!(value.kind, ExprKind::Invalid));
    let (mut attributes, misfits) = properties(value);
    attributes.retain(|attribute| attribute.name.name != "//");
    if let Some(&misfit) = misfits.first() {
        findings.push(Diagnostic::error(codes::SYNTAX, "expected a JSON object with arguments and blocks").at(misfit));
    }
    Body { attributes, blocks: Vec::new(), span, is_json: true, is_damaged: is_invalid || !misfits.is_empty() }
}

/// The properties of an object or of an array of objects, and the places of whatever else stands there.
fn properties(value: Expr) -> (Vec<Attribute>, Vec<Span>) {
    let objects = match value.kind {
        ExprKind::Tuple(items) => items,
        ExprKind::Invalid => Vec::new(),
        ExprKind::Literal(literal) if literal.is_null() => Vec::new(),
        _ => vec![value],
    };
    let (mut found, mut misfits) = (Vec::new(), Vec::new());
    for object in objects {
        let ExprKind::Object(members) = object.kind else {
            misfits.push(object.span);
            continue;
        };
        found.extend(members.into_iter().filter_map(|(key, value)| match key.kind {
            ExprKind::JsonString(name) => Some(Attribute { name: Ident { name: name.text, span: key.span }, value }),
            _ => None,
        }));
    }
    (found, misfits)
}
