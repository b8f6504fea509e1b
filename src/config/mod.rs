//! Config readers over HCL text, `hcl::Body` and JSON. Knows no modules and no providers.

pub(crate) mod codes;

use crate::eval::{Evaluator, Use};
use crate::schema::{Entry, SchemaMap};
use crate::source::Span;
use crate::syntax::hcl::Body;

/// Evaluates a native or JSON body into the tree that the validator takes, and expands its `dynamic` blocks.
///
/// Without a schema every expression is still evaluated. Top-level items named in `skipped` are left out.
pub(crate) fn read_body(
    _body: &Body,
    _header: Span,
    _schema: Option<&SchemaMap>,
    _skipped: &[&str],
    _evaluator: &mut Evaluator<'_>,
) -> Entry {
    todo!()
}

/// Visits every use in a body and its nested blocks, but for the iterators of `dynamic` blocks.
pub(crate) fn visit_body_uses<'e>(_body: &'e Body, _skipped: &[&str], _visit: &mut dyn FnMut(Use<'e>)) {
    todo!()
}

impl Entry {
    /// The configured values as an object of the schema's type, with null for what is unset.
    pub(crate) fn to_value(&self, _schema: &SchemaMap) -> crate::value::Value {
        todo!()
    }
}
