//! The layout of `terraform fmt`, from text to text. Knows no files on disk and no terminal.

mod layout;
mod rewrite;
mod spacing;
mod tokens;

use crate::diagnostic::{Diagnostic, Findings};
use crate::source::{SourceFile, Sources};
use crate::syntax::{codes, hcl};

/// The formatted text of a file in HCL's native syntax, or its syntax errors. The result always parses.
pub(crate) fn format(file: &SourceFile) -> Result<String, Box<Findings>> {
    let body = parse(file)?;
    let formatted = layout::lay_out(&rewrite::modernize(file.text(), &body));
    // Closing a gap can join two tokens into one: `a.0 .1` would end in the number `0.1`.
    if formatted != file.text() && parse(&Sources::new().add(file.path(), &*formatted)).is_err() {
        let error = Diagnostic::error(codes::SYNTAX, "this file would no longer parse once it is formatted")
            .at(file.span(0..0))
            .with_help("write a chain of indexes such as `a.0 .1` as `a[0][1]`");
        let mut findings = Box::<Findings>::default();
        findings.push(error);
        return Err(findings);
    }
    Ok(formatted)
}

fn parse(file: &SourceFile) -> Result<hcl::Body, Box<Findings>> {
    let mut findings = Findings::default();
    let body = hcl::parse(file, &mut findings);
    if findings.has_errors() { Err(Box::new(findings)) } else { Ok(body) }
}

/// An entry point for fuzz targets.
#[cfg(feature = "internals")]
pub mod internals {
    use super::*;

    /// `None` for text that does not parse.
    pub fn formatted(text: &str) -> Option<String> {
        format(&Sources::new().add("input.tf", text)).ok()
    }
}
