//! The values that a deployment gives to a template's parameters.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use smol_str::SmolStr;

use super::Error;
use super::document::DataFile;
use crate::source::{Sources, Span};
use crate::syntax::yaml::{Kind, Node, Pair};

const FORMS: &str =
    r#"expected [{"ParameterKey": NAME, "ParameterValue": VALUE}], ["NAME=VALUE"] or {"Parameters": {NAME: VALUE}}"#;

/// Values for a template's parameters.
///
/// ```
/// let parameters = terravet::cloudformation::Parameters::new().with("Stage", "prod");
/// ```
#[derive(Clone, Default)]
pub struct Parameters {
    pub(super) values: BTreeMap<SmolStr, Supplied>,
}

#[derive(Clone)]
pub(super) struct Supplied {
    /// `None` where the stack keeps its previous value.
    pub text: Option<SmolStr>,
    pub name_span: Option<Span>,
    pub span: Option<Span>,
}

/// Shows no value, since any may be a secret.
impl fmt::Debug for Parameters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.values.keys()).finish()
    }
}

impl Parameters {
    /// No values, so every parameter has its default.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets one value. That of a list parameter is its members, separated by commas.
    #[must_use]
    pub fn with(mut self, name: &str, value: &str) -> Self {
        self.values.insert(name.into(), Supplied { text: Some(value.into()), name_span: None, span: None });
        self
    }

    /// Reads one of the AWS CLI's forms, or CodePipeline's template configuration, as JSON or YAML.
    pub fn read(sources: &Sources, path: impl AsRef<Path>) -> Result<Self, Error> {
        let file = DataFile::read(sources, path.as_ref())?;
        let is_configuration =
            |pair: &Pair| ["Tags", "StackPolicy"].contains(&&*pair.key) && pair.value.text().is_none();
        let listed = file.root.get("Parameters").unwrap_or(&file.root);
        let found: Result<Vec<_>, _> = match &listed.kind {
            Kind::List(items) => items.iter().map(|item| read_item(&file, item)).collect(),
            Kind::Mapping(pairs) => pairs
                .iter()
                .filter(|pair| !is_configuration(pair))
                .map(|pair| supplied(&file, &pair.key, pair.key_span, &pair.value))
                .collect(),
            _ => Err(file.malformed(listed.span, FORMS)),
        };
        let mut values = BTreeMap::new();
        for (name, value) in found? {
            let span = value.name_span.unwrap_or(listed.span);
            if values.insert(name.clone(), value).is_some() {
                return Err(file.malformed(span, format!("{name} is given twice")));
            }
        }
        Ok(Self { values })
    }
}

fn read_item(file: &DataFile, item: &Node) -> Result<(SmolStr, Supplied), Error> {
    if let Some((name, text)) = item.text().and_then(|text| text.split_once('=')) {
        return Ok((
            name.into(),
            Supplied { text: Some(text.into()), name_span: Some(item.span), span: Some(item.span) },
        ));
    }
    let key = item.get("ParameterKey").and_then(|key| Some((key.text()?, key.span)));
    let (name, name_span) = key.ok_or_else(|| file.malformed(item.span, FORMS))?;
    let keeps_previous = item.get("UsePreviousValue").and_then(Node::text) == Some("true");
    match item.get("ParameterValue") {
        _ if keeps_previous => Ok((name.into(), Supplied { text: None, name_span: Some(name_span), span: None })),
        Some(value) => supplied(file, name, name_span, value),
        None => Err(file.malformed(item.span, format!("{name} has no ParameterValue"))),
    }
}

fn supplied(file: &DataFile, name: &str, name_span: Span, value: &Node) -> Result<(SmolStr, Supplied), Error> {
    let not_text = || format!("the value of {name} must be text; write a list as one string with commas");
    let text = value.text().ok_or_else(|| file.malformed(value.span, not_text()))?;
    Ok((name.into(), Supplied { text: Some(text.into()), name_span: Some(name_span), span: Some(value.span) }))
}
