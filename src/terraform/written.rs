//! Small questions about syntax that only this front end asks.

use rustc_hash::FxHashMap;

use crate::diagnostic::PathStep;
use crate::source::Span;
use crate::syntax::hcl::{Body, Expr, ExprKind, Step};

impl Expr {
    /// The innermost part on a path that is written out, and the rest of the path.
    pub(super) fn narrow<'p>(&self, mut path: &'p [PathStep]) -> (&Expr, &'p [PathStep]) {
        let (mut expr, mut parts) = (self, Parts::default());
        while let Some((_, part)) = path.first().and_then(|key| parts.get(expr, key)) {
            (expr, path) = (part, &path[1..]);
        }
        (expr, path)
    }

    fn has_content_around(&self, span: Span) -> bool {
        match &self.kind {
            ExprKind::Tuple(items) => items.iter().any(|item| item.has_content_around(span)),
            ExprKind::Object(members) => members.iter().any(|(key, value)| {
                value.span.contains(span) && (key.literal_text() == Some("content") || value.has_content_around(span))
            }),
            _ => false,
        }
    }
}

/// Finds what is written out under a key. It indexes each object once, so that many look-ups stay cheap.
#[derive(Default)]
pub(super) struct Parts<'e>(FxHashMap<*const Expr, FxHashMap<&'e str, &'e (Expr, Expr)>>);

impl<'e> Parts<'e> {
    /// An element, or a member with its key.
    pub fn get(&mut self, expr: &'e Expr, key: &PathStep) -> Option<(Option<&'e Expr>, &'e Expr)> {
        match (&expr.kind, key) {
            (ExprKind::Parenthesized(inner), _) => self.get(inner, key),
            (ExprKind::Tuple(items), PathStep::Index(index)) => Some((None, items.get(*index)?)),
            (ExprKind::Object(members), PathStep::Attribute(name) | PathStep::Key(name)) => {
                let by_name = || members.iter().filter_map(|member| Some((member.0.literal_text()?, member))).collect();
                self.0.entry(expr).or_insert_with(by_name).get(name.as_str()).map(|(key, value)| (Some(key), value))
            }
            _ => None,
        }
    }
}

impl Step {
    pub(super) fn as_path_step(&self) -> Option<PathStep> {
        match self {
            Step::Attribute(name) => Some(PathStep::Attribute(name.name.to_string())),
            Step::Index(key, _) => {
                let ExprKind::Literal(key) = &key.kind else { return None };
                let index = || key.as_i64().and_then(|index| index.try_into().ok()).map(PathStep::Index);
                key.as_str().map(|key| PathStep::Key(key.to_owned())).or_else(index)
            }
            Step::Splat(..) => None,
        }
    }
}

impl Body {
    /// Whether a place is in the `content` of a `dynamic` block, and not in the `for_each` of a nested one.
    pub(super) fn has_content_around(&self, span: Span) -> bool {
        let (mut body, mut is_inside) = (self, false);
        while let Some(block) = body.blocks.iter().find(|block| block.body.span.contains(span)) {
            let is_dynamic = block.kind.name == "dynamic";
            if is_dynamic && block.body.attributes.iter().any(|attribute| attribute.span().contains(span)) {
                return false;
            }
            (body, is_inside) = (&block.body, is_inside || is_dynamic);
        }
        is_inside || body.is_json && body.attributes.iter().any(|attribute| attribute.value.has_content_around(span))
    }
}
