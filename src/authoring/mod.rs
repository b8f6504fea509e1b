//! Schema lint, test, diff and export. Knows no terminal.

mod cases;
pub(crate) mod codes;
pub(crate) mod diff;
pub(crate) mod export;
mod lint;

pub use cases::{CaseResult, Error, Results, Suite};
pub(crate) use export::markdown::code as code_span;
pub(crate) use lint::lint_set;
