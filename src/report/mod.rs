//! Findings as text, JSON and CI formats. Knows nothing of how a finding arose.

mod files;
mod json;
mod text;

use std::borrow::Cow;
use std::io::{self, Write};

use files::Files;
pub(crate) use files::relative_name;
pub(crate) use text::{count, printable};

use crate::diagnostic::{Diagnostic, Findings, Severity, UncheckedKind};
use crate::source::Sources;

/// A way to write a [`Report`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Messages with source lines, for people.
    #[default]
    Text,
    /// What `terraform validate -json` prints, with a code for each finding and a list of what went unchecked.
    Json,
}

/// Findings, ready to be written in any [`Format`].
///
/// File names are relative to the working folder, and the text in [`Findings::secrets`] is masked.
///
/// ```
/// use terravet::diagnostic::Findings;
/// use terravet::report::{Format, Report};
/// use terravet::source::Sources;
///
/// let (sources, findings) = (Sources::new(), Findings::default());
/// let mut json = Vec::new();
/// Report::new(&sources, &findings).write(Format::Json, &mut json)?;
/// assert!(String::from_utf8_lossy(&json).contains(r#""valid": true"#));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct Report<'a> {
    findings: &'a Findings,
    files: Files,
    is_colored: bool,
    summary: Option<String>,
    remarks: Vec<String>,
    json_fields: serde_json::Map<String, serde_json::Value>,
}

impl<'a> Report<'a> {
    /// A report on `findings`, whose spans point into `sources`.
    pub fn new(sources: &Sources, findings: &'a Findings) -> Self {
        Self {
            findings,
            files: Files::new(sources, findings),
            is_colored: false,
            summary: None,
            remarks: Vec::new(),
            json_fields: serde_json::Map::new(),
        }
    }

    /// Whether text is coloured with terminal escapes. By default it is not.
    pub fn colored(mut self, is_colored: bool) -> Self {
        self.is_colored = is_colored;
        self
    }

    /// Replaces the last line of the text, which otherwise counts resources, errors and warnings.
    pub(crate) fn with_summary(mut self, summary: impl Into<String>) -> Self {
        self.summary = Some(summary.into());
        self
    }

    /// Adds a line above the summary.
    pub(crate) fn with_remark(mut self, remark: impl Into<String>) -> Self {
        self.remarks.push(remark.into());
        self
    }

    /// Adds a top-level field to the JSON.
    pub(crate) fn with_json_field(mut self, name: &str, value: impl Into<serde_json::Value>) -> Self {
        self.json_fields.insert(name.to_owned(), value.into());
        self
    }

    /// Writes the whole report. It makes many small writes, so give it a buffered writer.
    pub fn write(&self, format: Format, mut out: impl Write) -> io::Result<()> {
        let out: &mut dyn Write = &mut out;
        match format {
            Format::Text => text::write(self, out),
            Format::Json => json::write(self, out),
        }
    }

    fn count_of(&self, severity: Severity) -> usize {
        self.findings.diagnostics.iter().filter(|found| found.severity == severity).count()
    }

    /// Maps the findings in order, with secrets taken out of their words. Inside a thread pool, it uses the pool.
    fn map<T: Send>(&self, findings: &[Diagnostic], convert: impl Fn(&Diagnostic) -> T + Sync) -> Vec<T> {
        let convert = |found| convert(&self.files.without_secrets(found));
        #[cfg(feature = "cli")]
        if rayon::current_thread_index().is_some() {
            use rayon::prelude::*;
            return findings.par_iter().map(convert).collect();
        }
        findings.iter().map(convert).collect()
    }

    /// Everything that a finding says beyond its message, one statement to a line.
    fn detail(&self, found: &Diagnostic) -> String {
        let related = found.related.iter().filter_map(|related| {
            let place = self.files.place(related.span)?;
            Some(Cow::Owned(format!("{}:{}: {}", place.file.name, place.start.line, related.label)))
        });
        let borrowed = |text| Cow::Borrowed(String::as_str(text));
        let lines =
            found.label.iter().map(borrowed).chain(related).chain(found.notes.iter().chain(&found.help).map(borrowed));
        lines.collect::<Vec<_>>().join("\n")
    }
}

fn severity_name(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
    }
}

fn kind_name(kind: UncheckedKind) -> &'static str {
    match kind {
        UncheckedKind::Provider => "provider",
        UncheckedKind::Module => "module",
        UncheckedKind::Resource => "resource",
        UncheckedKind::Transform => "transform",
        UncheckedKind::Value => "value",
    }
}

/// The short form of a code's explanation.
pub(crate) fn first_sentence(text: &str) -> &str {
    text.match_indices('.').find(|(at, _)| text[at + 1..].starts_with([' ', '\n'])).map_or(text, |(at, _)| &text[..=at])
}
