//! The comments that say which findings to expect.

use std::fmt;

use crate::authoring::codes::INVALID_CASE;
use crate::diagnostic::{Diagnostic, Findings, Severity};
use crate::source::{SourceFile, Span};
use crate::syntax::hcl::comments;

/// A finding, as a mark expects it or as it was made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Note {
    pub line: usize,
    pub severity: Severity,
    /// Empty for any code, and for what a provider says.
    pub code: String,
    /// In a mark, a part of the message.
    pub text: String,
}

#[derive(Clone, Debug)]
pub(super) struct Mark {
    pub expected: Note,
    pub comment: Span,
}

impl Note {
    pub fn is_met_by(&self, found: &Note) -> bool {
        (self.line, self.severity) == (found.line, found.severity)
            && (self.code.is_empty() || self.code == found.code)
            && found.text.contains(&self.text)
    }
}

/// As a mark is written, without the `#`.
impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.severity == Severity::Error { "error" } else { "warning" })?;
        if !self.code.is_empty() {
            write!(f, "[{}]", self.code)?;
        }
        if self.text.is_empty() { Ok(()) } else { write!(f, ": {}", self.text) }
    }
}

/// The marks of a file, in order. Malformed ones are reported.
pub(super) fn read(file: &SourceFile, findings: &mut Findings) -> Vec<Mark> {
    let text = file.text();
    let mut marks = Vec::new();
    // The start of the comment below, and of the first code after it.
    let mut below: Option<(usize, usize)> = None;
    for comment in comments(file).into_iter().rev() {
        let range = comment.range();
        let next = text.len() - text[range.end..].trim_start().len();
        let next_code = below.filter(|(start, _)| *start == next).map_or(next, |(_, code)| code);
        below = Some((range.start, next_code));
        match parse(&text[range.clone()]) {
            Ok(None) => {}
            Ok(Some(note)) => {
                let own_line = file.position(range.start).line;
                let is_alone = text[file.line_range(own_line).start..range.start].trim().is_empty();
                let line = if is_alone { file.position(next_code).line } else { own_line };
                marks.push(Mark { expected: Note { line, ..note }, comment });
            }
            Err(fault) => findings.push(
                Diagnostic::error(INVALID_CASE, fault)
                    .at(comment)
                    .with_help("write `# error[CODE]: TEXT`; both are optional"),
            ),
        }
    }
    marks.reverse();
    marks
}

/// `None` for an ordinary comment.
fn parse(comment: &str) -> Result<Option<Note>, &'static str> {
    let words = comment.strip_prefix('#').or(comment.strip_prefix("//")).unwrap_or_default().trim();
    let mut severities = [("error", Severity::Error), ("warning", Severity::Warning)].into_iter();
    let Some((rest, severity)) = severities.find_map(|(word, severity)| Some((words.strip_prefix(word)?, severity)))
    else {
        return Ok(None);
    };
    let (code, rest) = match rest.strip_prefix('[') {
        Some(inside) => inside.split_once(']').ok_or("this mark's code has no closing bracket")?,
        None if rest.is_empty() || rest.starts_with(':') => ("", rest),
        None => return Ok(None),
    };
    let text =
        if rest.is_empty() { rest } else { rest.strip_prefix(':').ok_or("a mark's text must follow a colon")? };
    Ok(Some(Note { line: 0, severity, code: code.trim().to_owned(), text: text.trim().to_owned() }))
}

/// The marks that no finding meets, and the findings that no mark expects. Each finding meets one mark.
pub(super) fn differences<'m, 'n>(marks: &'m [Mark], found: &'n [Note]) -> (Vec<&'m Mark>, Vec<&'n Note>) {
    let mut surplus: Vec<&Note> = found.iter().collect();
    let mut missing: Vec<&Mark> = marks.iter().collect();
    // A loose mark must not use up the finding that a strict one needs.
    missing.sort_by_key(|mark| std::cmp::Reverse((mark.expected.text.len(), mark.expected.code.len())));
    missing.retain(|mark| {
        surplus.iter().position(|note| mark.expected.is_met_by(note)).map(|at| surplus.remove(at)).is_none()
    });
    missing.sort_by_key(|mark| mark.comment.start);
    (missing, surplus)
}
