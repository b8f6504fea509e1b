//! Checks written in Rust: of one value, and of a whole resource.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use super::{Config, Entry, codes, parse_path};
use crate::diagnostic::{AttributePath, Diagnostic, Findings, Severity};
use crate::value::Value;

/// The warnings and errors that a callback returns.
///
/// ```
/// use terravet::schema::Verdict;
///
/// let verdict = Verdict::warning("is slow").and(Verdict::error("is too large").at("disk.size"));
/// assert!(verdict.has_errors());
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Verdict {
    pub(crate) remarks: Vec<Remark>,
    pub(crate) stops: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Remark {
    pub severity: Severity,
    pub message: String,
    pub path: Option<String>,
}

impl Verdict {
    /// Nothing to report.
    pub fn ok() -> Self {
        Self::default()
    }

    /// One error.
    pub fn error(message: impl Into<String>) -> Self {
        Self::of(Severity::Error, message.into())
    }

    /// One warning.
    pub fn warning(message: impl Into<String>) -> Self {
        Self::of(Severity::Warning, message.into())
    }

    /// The findings of both.
    pub fn and(mut self, other: Verdict) -> Self {
        self.remarks.extend(other.remarks);
        self.stops |= other.stops;
        self
    }

    /// Places the findings that have no place yet at a path, such as `disk[0].size`, below what the callback was given.
    pub fn at(mut self, path: &str) -> Self {
        for remark in &mut self.remarks {
            remark.path.get_or_insert_with(|| path.to_owned());
        }
        self
    }

    /// Ends the work on this value: its later rules and callbacks do not run. Its siblings are still checked.
    pub fn stop(mut self) -> Self {
        self.stops = true;
        self
    }

    /// Whether it holds an error.
    pub fn has_errors(&self) -> bool {
        self.remarks.iter().any(|remark| remark.severity == Severity::Error)
    }

    fn of(severity: Severity, message: String) -> Self {
        Self { remarks: vec![Remark { severity, message, path: None }], stops: false }
    }
}

impl FromIterator<Verdict> for Verdict {
    fn from_iter<I: IntoIterator<Item = Verdict>>(verdicts: I) -> Self {
        verdicts.into_iter().fold(Self::ok(), Self::and)
    }
}

/// Reports what a check of a whole configuration returned, each remark at its path.
pub(crate) fn report_verdict(verdict: Verdict, config: &Entry, subject: &str, findings: &mut Findings) {
    for Remark { severity, message, path } in verdict.remarks {
        let path = path.as_deref().map(parse_path).unwrap_or_default();
        let place = config.descend(path.steps()).0.span.or(config.span);
        let finding = Diagnostic::new(severity, codes::INVALID_VALUE, message).at(place).with_path(path);
        findings.push(finding.with_label(format!("in {subject}")));
    }
}

type ValueCheck = dyn Fn(&Value, &AttributePath) -> Verdict + Send + Sync;

/// A check of one attribute or element. It gets the decoded value and its path.
///
/// It never sees a null, a value with a computed part, or one that failed its type check.
#[derive(Clone)]
pub struct ValidateFunc(pub(crate) Arc<ValueCheck>);

impl ValidateFunc {
    /// Wraps a function.
    pub fn new(check: impl Fn(&Value, &AttributePath) -> Verdict + Send + Sync + 'static) -> Self {
        Self(Arc::new(check))
    }
}

impl PartialEq for ValidateFunc {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for ValidateFunc {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("ValidateFunc")
    }
}

type ResourceCheck = dyn Fn(&Config, &Environment) -> Verdict + Send + Sync;

/// A check of a whole configuration.
#[derive(Clone)]
pub(crate) struct ResourceFunc(pub Arc<ResourceCheck>);

impl PartialEq for ResourceFunc {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for ResourceFunc {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("ResourceFunc")
    }
}

/// What the caller knows of the world, for resource callbacks. It holds one value of each Rust type.
///
/// ```
/// struct KeyPairs(Vec<&'static str>);
///
/// let environment = terravet::schema::Environment::new().with(KeyPairs(vec!["deploy"]));
/// assert!(environment.get::<KeyPairs>().is_some_and(|pairs| pairs.0.contains(&"deploy")));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Environment(Vec<Arc<dyn Any + Send + Sync>>);

impl Environment {
    /// One that holds nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a value, in place of an earlier one of its type.
    #[must_use]
    pub fn with<T: Any + Send + Sync>(mut self, value: T) -> Self {
        self.0.retain(|held| !held.is::<T>());
        self.0.push(Arc::new(value));
        self
    }

    /// The value of this type, if the caller supplied one.
    pub fn get<T: Any>(&self) -> Option<&T> {
        self.0.iter().find_map(|held| held.downcast_ref())
    }
}
