//! Strict JSON to the same tree as YAML.

use jsonc_parser::ast::Value;
use jsonc_parser::common::{Range, Ranged};
use jsonc_parser::{CollectOptions, parse_to_ast};

use super::{Document, Error, Kind, MAX_DEPTH, MAX_VALUES, Node, Pair, RepeatedKey, content, without_repeats};
use crate::source::{SourceFile, Span};
use crate::syntax::STRICT_JSON;

pub(crate) fn parse_json(file: &SourceFile) -> Result<Document, Error> {
    let (text, start) = content(file)?;
    let mut converter = Converter { file, start, values: 0, repeated_keys: Vec::new() };
    let parsed = parse_to_ast(text, &CollectOptions::default(), &STRICT_JSON).map_err(|error| {
        let span = converter.span(error.range());
        match error.kind() {
            jsonc_parser::errors::ParseErrorKind::NestingDepthExceeded => Error::too_deep(span),
            jsonc_parser::errors::ParseErrorKind::ExpectedComma => {
                // The parser points at the end of the member before; the reader needs to see the next one too.
                let after = text.get(error.range().end..).unwrap_or_default();
                let next = text.ceil_char_boundary(text.len() - after.trim_start().len() + 1);
                let span = converter.span(Range::new(error.range().start, next));
                Error::malformed("malformed JSON: a comma is missing", span)
            }
            kind => Error::malformed(format!("malformed JSON: {}", kind.to_string().to_lowercase()), span),
        }
    })?;
    let root = match &parsed.value {
        Some(value) => converter.node(value, 0)?,
        None => Node { kind: Kind::Null, span: file.span(start..start) },
    };
    Ok(Document { root, repeated_keys: converter.repeated_keys })
}

struct Converter<'a> {
    file: &'a SourceFile,
    start: usize,
    values: usize,
    repeated_keys: Vec<RepeatedKey>,
}

impl Converter<'_> {
    fn span(&self, range: Range) -> Span {
        let text = self.file.text();
        let start = text.floor_char_boundary(self.start + range.start);
        self.file.span(start..text.ceil_char_boundary(self.start + range.end).max(start))
    }

    fn node(&mut self, value: &Value<'_>, depth: usize) -> Result<Node, Error> {
        let span = self.span(value.range());
        self.values += 1;
        if self.values > MAX_VALUES {
            return Err(Error::too_many(span));
        }
        let kind = match value {
            Value::NullKeyword(_) => Kind::Null,
            Value::BooleanLit(literal) => Kind::Bool(literal.value),
            Value::NumberLit(literal) => Kind::Number(literal.value.into()),
            Value::StringLit(literal) => Kind::String(literal.value.as_ref().into()),
            _ if depth >= MAX_DEPTH => return Err(Error::too_deep(span)),
            Value::Array(array) => {
                Kind::List(array.elements.iter().map(|item| self.node(item, depth + 1)).collect::<Result<_, _>>()?)
            }
            Value::Object(object) => {
                let mut pairs = Vec::with_capacity(object.properties.len());
                for property in &object.properties {
                    let (key, key_span) = (property.name.as_str().into(), self.span(property.name.range()));
                    pairs.push(Pair { key, key_span, value: self.node(&property.value, depth + 1)? });
                }
                Kind::Mapping(without_repeats(pairs, &mut self.repeated_keys).into())
            }
        };
        Ok(Node { kind, span })
    }
}
