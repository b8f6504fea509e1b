//! Schema lint, test, diff and export. Knows no terminal.

pub(crate) mod codes;
pub(crate) mod diff;
pub(crate) mod export;
