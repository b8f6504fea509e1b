//! Sensitive text that no check has seen.

use crate::diagnostic::Findings;
use crate::source::{Sources, Span};
use crate::syntax;

/// The parser drops the second of two arguments with one name. If the first is a secret, so is the second.
pub(super) fn hide_repeats(sources: &Sources, findings: &mut Findings) {
    let rest_of_line = |name: Span| {
        let file = sources.file(name.file)?;
        let line = file.line_range(file.position(name.range().end).line);
        let value = file.text().get(name.range().end..line.end)?.trim_start_matches([' ', '\t', '=', ':']);
        Some(file.span(line.end - value.len()..line.end))
    };
    let repeats = findings.diagnostics.iter().filter(|found| found.code == syntax::codes::DUPLICATE_ARGUMENT);
    let hidden: Vec<Span> = repeats
        .filter_map(|repeat| {
            let first = rest_of_line(repeat.related.first()?.span)?;
            let is_secret = findings.secrets.iter().any(|secret| first.contains(Span { end: secret.start, ..*secret }));
            rest_of_line(repeat.span?).filter(|_| is_secret)
        })
        .collect();
    findings.secrets.extend(hidden);
}
