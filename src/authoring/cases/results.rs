//! The outcome of a run of cases.

use std::fmt;
use std::path::{Path, PathBuf};

/// The outcome of each case, and what the cases leave out. It displays as a test runner's output.
#[derive(Clone, Debug, Default)]
pub struct Results {
    pub(super) cases: Vec<CaseResult>,
    pub(super) unexercised: Vec<String>,
    pub(super) updates: Vec<(PathBuf, String)>,
}

/// The outcome of one case.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CaseResult {
    /// The file that holds it.
    pub file: PathBuf,
    /// Its address, such as `shop_disk.too_small`. A run on the real provider adds ` (provider)`.
    pub name: String,
    /// One line for each finding that is missing or unexpected. Empty if the case passed.
    pub failures: Vec<String>,
}

impl Results {
    /// Whether every case passed.
    pub fn is_success(&self) -> bool {
        self.failed().next().is_none()
    }

    /// The cases, in the order of their files.
    pub fn cases(&self) -> &[CaseResult] {
        &self.cases
    }

    /// One line for each type that has no case, attribute that no case sets, and rule that no case breaks.
    pub fn unexercised(&self) -> &[String] {
        &self.unexercised
    }

    /// The new text of each file whose marks differ from its findings.
    pub fn updates(&self) -> impl Iterator<Item = (&Path, &str)> {
        self.updates.iter().map(|(path, text)| (path.as_path(), text.as_str()))
    }

    pub(crate) fn failed(&self) -> impl Iterator<Item = &CaseResult> {
        self.cases.iter().filter(|case| !case.failures.is_empty())
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (total, failed) = (self.cases.len(), self.failed().count());
        writeln!(f, "running {total} case{}", if total == 1 { "" } else { "s" })?;
        for case in &self.cases {
            let verdict = if case.failures.is_empty() { "ok" } else { "FAILED" };
            writeln!(f, "test {}: {} ... {verdict}", case.file.display(), case.name)?;
        }
        for case in self.failed() {
            writeln!(f, "\n---- {} ----", case.name)?;
            case.failures.iter().try_for_each(|failure| writeln!(f, "{failure}"))?;
        }
        let verdict = if failed == 0 { "ok" } else { "FAILED" };
        write!(f, "\ntest result: {verdict}. {} passed; {failed} failed", total - failed)
    }
}
