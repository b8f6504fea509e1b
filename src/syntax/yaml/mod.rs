//! YAML 1.1 and JSON documents as trees with spans and tags.

mod builder;
mod json;
mod scalar;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

pub(crate) use builder::parse_yaml;
pub(crate) use json::parse_json;
pub(crate) use scalar::{decimal, resolve};

use crate::source::{SourceFile, Span};

/// The largest document, in bytes.
const MAX_BYTES: usize = 4 << 20;
/// The deepest nesting of lists and mappings, with aliases expanded.
const MAX_DEPTH: usize = 128;
/// The most values in a document, with aliases expanded.
const MAX_VALUES: usize = 500_000;

/// One value. Cloning is cheap.
#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub kind: Kind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    Null,
    Bool(bool),
    /// As written. [`decimal`] gives its value.
    Number(SmolStr),
    String(SmolStr),
    List(Arc<[Node]>),
    /// In written order, with merge keys applied and no key twice.
    Mapping(Arc<[Pair]>),
    /// A value under a local tag. The key is the tag without its `!`.
    Tagged(Arc<Pair>),
}

#[derive(Clone, Debug)]
pub(crate) struct Pair {
    /// As written, whatever type the text would have as a value.
    pub key: SmolStr,
    pub key_span: Span,
    pub value: Node,
}

#[derive(Clone, Debug)]
pub(crate) struct Document {
    pub root: Node,
    pub repeated_keys: Vec<RepeatedKey>,
}

/// A key that one mapping has twice. The tree holds the later value.
#[derive(Clone, Debug)]
pub(crate) struct RepeatedKey {
    pub key: SmolStr,
    pub first: Span,
    pub again: Span,
}

/// Why there is no tree.
#[derive(Clone, Debug)]
pub(crate) struct Error {
    pub message: String,
    pub span: Span,
    /// The text may be well formed, but is past a limit that the message names.
    pub is_limit: bool,
}

impl Error {
    fn malformed(message: impl Into<String>, span: Span) -> Self {
        Self { message: message.into(), span, is_limit: false }
    }

    fn too_deep(span: Span) -> Self {
        Self { message: format!("values are nested deeper than the limit of {MAX_DEPTH} levels"), span, is_limit: true }
    }

    fn too_many(span: Span) -> Self {
        let message = format!("the document expands to more than the limit of {MAX_VALUES} values");
        Self { message, span, is_limit: true }
    }
}

/// Parses a file as JSON if its name says so or its text is JSON, and otherwise as YAML.
pub(crate) fn parse(file: &SourceFile) -> Result<Document, Error> {
    let opens_like_json = file.text()[file.content_start()..].trim_start().starts_with(['{', '[', '/']);
    if !opens_like_json {
        return parse_yaml(file);
    }
    match file.path().extension().and_then(|extension| extension.to_str()) {
        Some("json") => parse_json(file),
        Some("yaml" | "yml") => parse_json(file).or_else(|_| parse_yaml(file)),
        _ => parse_json(file).or_else(|error| parse_yaml(file).map_err(|_| error)),
    }
}

impl Node {
    /// The text of a string, a number or a boolean.
    pub fn text(&self) -> Option<&str> {
        match &self.kind {
            Kind::String(text) | Kind::Number(text) => Some(text),
            Kind::Bool(true) => Some("true"),
            Kind::Bool(false) => Some("false"),
            _ => None,
        }
    }

    pub fn as_list(&self) -> Option<&[Node]> {
        if let Kind::List(items) = &self.kind { Some(items) } else { None }
    }

    pub fn as_mapping(&self) -> Option<&[Pair]> {
        if let Kind::Mapping(pairs) = &self.kind { Some(pairs) } else { None }
    }

    /// The members of a mapping. Other values have none.
    pub fn pairs(&self) -> &[Pair] {
        self.as_mapping().unwrap_or_default()
    }

    pub fn pair(&self, key: &str) -> Option<&Pair> {
        self.pairs().iter().find(|pair| pair.key == key)
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.pair(key).map(|pair| &pair.value)
    }
}

/// The text after a byte order mark, and where it starts.
fn content(file: &SourceFile) -> Result<(&str, usize), Error> {
    let start = file.content_start();
    if file.text().len() > MAX_BYTES {
        let message = format!("the document is larger than the limit of {} MiB", MAX_BYTES >> 20);
        return Err(Error { message, span: file.span(start..start), is_limit: true });
    }
    Ok((&file.text()[start..], start))
}

/// Keeps the last value of each key, in the place of its first.
pub(crate) fn without_repeats(pairs: Vec<Pair>, repeated: &mut Vec<RepeatedKey>) -> Vec<Pair> {
    const FEW: usize = 16;
    let is_repeat = |(index, pair): (usize, &Pair)| pairs[..index].iter().any(|earlier| earlier.key == pair.key);
    if pairs.len() <= FEW && !pairs.iter().enumerate().any(is_repeat) {
        return pairs;
    }
    let mut places = FxHashMap::default();
    let mut kept: Vec<Pair> = Vec::with_capacity(pairs.len());
    for pair in pairs {
        let place = *places.entry(pair.key.clone()).or_insert(kept.len());
        match kept.get_mut(place) {
            Some(first) => {
                repeated.push(RepeatedKey { key: pair.key.clone(), first: first.key_span, again: pair.key_span });
                *first = pair;
            }
            None => kept.push(pair),
        }
    }
    kept
}
