//! Finds what a body refers to, without a schema.

use smol_str::SmolStr;

use super::dynamic::{bare_name, iterator_name};
use crate::eval::visit_uses;
use crate::source::Span;
use crate::syntax::hcl::{Body, Expr, ExprKind, Reference};

/// Visits every reference in a body and its nested blocks, but for the iterators of `dynamic` blocks.
pub(crate) fn visit_body_uses<'e>(body: &'e Body, visit: &mut dyn FnMut(&'e Reference, Span)) {
    Visitor { iterators: Vec::new(), visit }.body(body);
}

struct Visitor<'v, 'e> {
    iterators: Vec<SmolStr>,
    visit: &'v mut dyn FnMut(&'e Reference, Span),
}

impl<'e> Visitor<'_, 'e> {
    fn body(&mut self, body: &'e Body) {
        for attribute in &body.attributes {
            if body.is_json {
                self.json_property(&attribute.name.name, &attribute.value);
            } else {
                self.expression(&attribute.value);
            }
        }
        for block in &body.blocks {
            match iterator_name(block, &block.body) {
                Ok(iterator) if block.kind.name == "dynamic" => {
                    let parts = block.body.attributes.iter().map(|it| (it.name.name.as_str(), &it.value));
                    self.dynamic(iterator, parts, |this| block.body.blocks.iter().for_each(|it| this.body(&it.body)));
                }
                _ => self.body(&block.body),
            }
        }
    }

    fn dynamic(
        &mut self,
        iterator: SmolStr,
        parts: impl Iterator<Item = (&'e str, &'e Expr)> + Clone,
        content: impl FnOnce(&mut Self),
    ) {
        parts.clone().filter(|(name, _)| *name == "for_each").for_each(|(_, value)| self.expression(value));
        self.iterators.push(iterator);
        parts.filter(|(name, _)| !matches!(*name, "for_each" | "iterator")).for_each(|(_, value)| self.json(value));
        content(self);
        self.iterators.pop();
    }

    fn json_property(&mut self, name: &str, value: &'e Expr) {
        if name != "dynamic" || json_dynamic_blocks(value).next().is_none() {
            return self.json(value);
        }
        for (label, block) in json_dynamic_blocks(value) {
            let iterator =
                properties(block).find(|(name, _)| *name == "iterator").and_then(|(_, name)| bare_name(name));
            self.dynamic(iterator.unwrap_or_else(|| label.into()), properties(block), |_| {});
        }
    }

    /// A value in which any object may be a block.
    fn json(&mut self, expr: &'e Expr) {
        match &expr.kind {
            ExprKind::Tuple(items) => items.iter().for_each(|item| self.json(item)),
            ExprKind::Object(items) => {
                for (key, value) in items {
                    self.expression(key);
                    self.json_property(key.literal_text().unwrap_or_default(), value);
                }
            }
            _ => self.expression(expr),
        }
    }

    fn expression(&mut self, expr: &'e Expr) {
        visit_uses(expr, &mut |reference, span| {
            if !self.iterators.contains(&reference.root.name) {
                (self.visit)(reference, span);
            }
        });
    }
}

/// The label and body of each block in the value of a JSON property named `dynamic`.
pub(super) fn json_dynamic_blocks(value: &Expr) -> impl Iterator<Item = (&str, &Expr)> {
    let labelled = one_or_many(value).iter().flat_map(properties);
    let blocks = labelled.flat_map(|(label, bodies)| one_or_many(bodies).iter().map(move |body| (label, body)));
    blocks.filter(|(_, body)| properties(body).any(|(name, _)| name == "for_each"))
}

fn one_or_many(expr: &Expr) -> &[Expr] {
    if let ExprKind::Tuple(items) = &expr.kind { items } else { std::slice::from_ref(expr) }
}

fn properties(expr: &Expr) -> impl Iterator<Item = (&str, &Expr)> + Clone {
    let items = if let ExprKind::Object(items) = &expr.kind { &items[..] } else { &[] };
    items.iter().filter_map(|(key, value)| Some((key.literal_text()?, value)))
}
