//! Reads a configuration for library users.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::{Config, Unexpanded, raw_body, read_body};
use crate::diagnostic::{Diagnostic, Findings};
use crate::eval::{Evaluator, Runtime, Scope};
use crate::schema::{Entry, FunctionSignature, SchemaMap, on_large_stack};
use crate::source::{SourceFile, Sources, Span};
use crate::syntax::codes::SYNTAX;
use crate::syntax::hcl::{self as syntax, Body, Ident, Reference, Step};
use crate::value::Value;

/// The values of references. A reference that has none here is computed.
#[derive(Clone, Debug, Default)]
pub struct Variables(BTreeMap<String, Value>);

impl Variables {
    /// No values, so that every reference is computed.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives a value to a name such as `region`, `var.size` or `aws_vpc.main.id`.
    #[must_use]
    pub fn with(mut self, name: impl Into<String>, value: impl Into<Value>) -> Self {
        self.0.insert(name.into(), value.into());
        self
    }
}

impl Scope for &Variables {
    /// The longest name that the reference starts with decides.
    fn resolve(&mut self, reference: &Reference, _: &mut Findings) -> (Value, usize) {
        let mut name = reference.root.name.to_string();
        let mut found = self.0.get(&name).map(|value| (value, 0));
        for (step, used) in reference.steps.iter().zip(1..) {
            let Step::Attribute(attribute) = step else { break };
            name.extend([".", &attribute.name]);
            found = self.0.get(&name).map(|value| (value, used)).or(found);
        }
        found.map_or((Value::DYNAMIC, 0), |(value, used)| (value.clone(), used))
    }

    fn provider_function(&mut self, _: &Ident, _: &mut Findings) -> Option<Arc<FunctionSignature>> {
        None
    }
}

/// Why there is no configuration: it has a syntax error, or an expression in it fails.
#[derive(Debug, thiserror::Error)]
#[error("{}", describe(&self.findings, &self.sources))]
pub struct Error {
    findings: Box<Findings>,
    sources: Arc<Sources>,
}

impl Error {
    pub(crate) fn new(mut findings: Findings, sources: Arc<Sources>) -> Self {
        findings.settle(&sources);
        Self { findings: Box::new(findings), sources }
    }

    /// Every mistake.
    pub fn findings(&self) -> &Findings {
        &self.findings
    }

    /// The text that their spans point into.
    pub fn sources(&self) -> &Sources {
        &self.sources
    }
}

fn describe(findings: &Findings, sources: &Sources) -> String {
    let line = |finding: &Diagnostic| match finding.span.and_then(|span| Some((sources.file(span.file)?, span))) {
        Some((file, span)) => {
            let position = file.position(span.start as usize);
            format!("{}:{}:{}: {}", file.path().display(), position.line, position.column, finding.message)
        }
        None => finding.message.clone(),
    };
    findings.diagnostics.iter().filter(|finding| finding.is_error()).map(line).collect::<Vec<_>>().join("\n")
}

impl Config {
    /// Reads the arguments and blocks of one resource from HCL text.
    pub fn from_hcl(text: &str, variables: &Variables) -> Result<Self, Error> {
        Self::read("config.hcl", text, syntax::parse, variables)
    }

    /// As [`Config::from_hcl`], for the text of a file that reports should name. A name that ends in `.json` means
    /// HCL's JSON syntax.
    pub fn from_named_text(name: impl AsRef<Path>, text: &str, variables: &Variables) -> Result<Self, Error> {
        let is_json = name.as_ref().extension().is_some_and(|extension| extension == "json");
        Self::read(name, text, if is_json { syntax::parse_json } else { syntax::parse }, variables)
    }

    /// Reads a JSON object. As in a `.tf.json` file, its strings are templates.
    pub fn from_json(json: &serde_json::Value, variables: &Variables) -> Result<Self, Error> {
        Self::read("config.json", &format!("{json:#}\n"), syntax::parse_json, variables)
    }

    /// Reads a body of the `hcl-rs` crate. Findings point into its formatted text.
    pub fn from_body(body: &hcl::Body, variables: &Variables) -> Result<Self, Error> {
        let text = hcl::format::to_string(body).map_err(|cause| {
            let mut findings = Findings::default();
            findings.push(Diagnostic::error(SYNTAX, format!("the body cannot be written as HCL: {cause}")));
            Error::new(findings, Arc::default())
        })?;
        Self::from_hcl(&text, variables)
    }

    fn read(
        name: impl AsRef<Path>,
        text: &str,
        parse: fn(&SourceFile, &mut Findings) -> Body,
        variables: &Variables,
    ) -> Result<Self, Error> {
        let sources = Arc::new(Sources::new());
        let file = sources.add(name, text);
        on_large_stack(|| {
            let (sources, mut findings) = (Arc::clone(&sources), Findings::default());
            let body = parse(&file, &mut findings);
            let header = file.span(file.content_start()..file.content_start());
            let root = evaluate(&body, header, None, variables, &sources, &mut findings);
            if findings.has_errors() {
                return Err(Error::new(findings, sources));
            }
            Ok(Self::new(root, raw_body(&body, text), sources))
        })
    }
}

/// Evaluates a body that belongs to no module, and so can read no file.
pub(crate) fn evaluate(
    body: &Body,
    header: Span,
    schema: Option<&SchemaMap>,
    mut variables: &Variables,
    sources: &Sources,
    findings: &mut Findings,
) -> Entry {
    let runtime = Runtime::new(sources, None);
    read_body(body, header, schema, Unexpanded::Check, &mut Evaluator::new(&runtime, &mut variables, findings))
}
