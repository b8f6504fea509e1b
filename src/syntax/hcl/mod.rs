//! HCL, in its native and its JSON syntax.

mod ast;

use std::borrow::Cow;

pub(crate) use ast::*;

use crate::diagnostic::Findings;
use crate::source::{SourceFile, Span};

/// Parses native syntax. After a syntax error it goes on at the next line or block.
pub(crate) fn parse(_file: &SourceFile, _findings: &mut Findings) -> Body {
    todo!()
}

/// Parses JSON syntax. Every property becomes an attribute; see [`Body::structured`].
pub(crate) fn parse_json(_file: &SourceFile, _findings: &mut Findings) -> Body {
    todo!()
}

/// Parses a whole file as one expression, such as the value of `--var`.
pub(crate) fn parse_expression(_file: &SourceFile, _findings: &mut Findings) -> Expr {
    todo!()
}

/// Parses a whole file as a template, for `templatefile`.
pub(crate) fn parse_template(_file: &SourceFile, _findings: &mut Findings) -> Expr {
    todo!()
}

/// Every comment of a native file, markers included.
pub(crate) fn comments(_file: &SourceFile) -> Vec<Span> {
    todo!()
}

impl Body {
    /// JSON does not show which properties are blocks. This turns those for which `labels_of` gives a label count
    /// into blocks, whose own bodies are JSON again, and reports a repeated attribute. A native body is unchanged.
    pub fn structured(&self, _labels_of: impl Fn(&str) -> Option<usize>, _findings: &mut Findings) -> Cow<'_, Body> {
        todo!()
    }
}

impl Expr {
    /// For places that take a keyword, an address or a type, not a value: a JSON string parsed as a native
    /// expression (`Invalid` if it is none). Any other expression is unchanged.
    pub fn as_static(&self) -> Cow<'_, Expr> {
        todo!()
    }
}
