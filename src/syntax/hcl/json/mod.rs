//! The JSON syntax. Only a schema can tell its blocks from its attributes, so it parses to values first.

mod screen;
mod structure;

use std::borrow::Cow;

use jsonc_parser::ast::{self as json, ObjectPropName};
use jsonc_parser::common::Ranged;
use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::{CollectOptions, parse_to_ast};

use super::parser::{Limit, MAX_NODES, Origin, Parser};
use super::text::normalized;
use super::{Body, Expr, ExprKind, JsonString};
use crate::diagnostic::{Diagnostic, Findings};
use crate::source::{SourceFile, Span};
use crate::syntax::{STRICT_JSON, codes};
use crate::value::{self, Number, Value};

/// Parses JSON syntax. Every property becomes an attribute; see [`Body::structured`].
pub(crate) fn parse_json(file: &SourceFile, findings: &mut Findings) -> Body {
    let root = Reader { file, base: file.content_start(), nodes: 0 }.document().unwrap_or_else(|error| {
        findings.push(*error);
        Expr { kind: ExprKind::Invalid, span: file.span(file.content_start()..file.text().len()) }
    });
    structure::body_of(root, findings)
}

impl Expr {
    /// For places that take a keyword, an address or a type, not a value: a JSON string parsed as a native
    /// expression (`Invalid` if it is none). Any other expression is unchanged.
    pub fn as_static(&self) -> Cow<'_, Expr> {
        let ExprKind::JsonString(string) = &self.kind else { return Cow::Borrowed(self) };
        let is_verbatim = string.text.is_ascii() && string.text.len() + 2 == self.span.range().len();
        let origin = if is_verbatim { Origin::Exact(unquoted(self.span)) } else { Origin::Within(self.span) };
        let mut errors = Vec::new();
        let parsed = Parser::new(&string.text, origin, &mut errors).whole_expression();
        Cow::Owned(if errors.is_empty() { parsed } else { Expr { kind: ExprKind::Invalid, span: self.span } })
    }
}

struct Reader<'a> {
    file: &'a SourceFile,
    /// Where the JSON starts, after a byte order mark.
    base: usize,
    nodes: usize,
}

type Read<T> = Result<T, Box<Diagnostic>>;

impl Reader<'_> {
    fn document(&mut self) -> Read<Expr> {
        let screen::Screened { text, unclosed } = screen::screened(self.file)?;
        let start = self.file.span(self.base..self.base);
        match parse_to_ast(&text, &CollectOptions::default(), &STRICT_JSON)
            .map_err(|error| self.refusal(&error, unclosed))?
            .value
        {
            Some(root @ (json::Value::Object(_) | json::Value::Array(_))) => self.value(root),
            other => Err(Diagnostic::error(codes::SYNTAX, "the file must hold a JSON object")
                .at(other.map_or(start, |root| self.span(&root)))
                .with_help("a file with nothing in it is written {}")
                .into()),
        }
    }

    fn span(&self, node: &impl Ranged) -> Span {
        self.file.span(self.base + node.start()..self.base + node.end())
    }

    fn refusal(&self, error: &ParseError, unclosed: Option<usize>) -> Diagnostic {
        let text = self.file.text();
        let start = text.floor_char_boundary(self.base + error.range().start);
        let start = match error.kind() {
            ParseErrorKind::ExpectedComma => text.len() - text[start..].trim_start().len(),
            ParseErrorKind::UnterminatedArray | ParseErrorKind::UnterminatedObject => unclosed.unwrap_or(start),
            _ => start,
        };
        let invalid = |code| {
            let reason = match error.kind() {
                // The parser's own words may quote the string.
                ParseErrorKind::String(_) => "a string is not closed, or holds an invalid escape".into(),
                kind => kind.to_string().to_lowercase().replace("json", "JSON"),
            };
            Diagnostic::error(code, format!("this is not valid JSON: {reason}"))
        };
        let found = match error.kind() {
            ParseErrorKind::NestingDepthExceeded => Limit::Nesting.error(),
            ParseErrorKind::UnterminatedArray | ParseErrorKind::UnterminatedObject => invalid(codes::UNCLOSED),
            ParseErrorKind::CommentsNotAllowed => {
                invalid(codes::SYNTAX).with_help("write a comment as a property named \"//\"")
            }
            _ => invalid(codes::SYNTAX),
        };
        found.at(self.file.span(start..text.ceil_char_boundary(start + 1)))
    }

    fn value(&mut self, value: json::Value<'_>) -> Read<Expr> {
        let span = self.span(&value);
        let kind = match value {
            json::Value::Object(object) => self.object(object),
            json::Value::Array(array) => self.array(array),
            json::Value::StringLit(string) => self.string(&string.value, span),
            json::Value::NumberLit(number) => number_literal(number.value, span),
            json::Value::BooleanLit(boolean) => Ok(ExprKind::Literal(boolean.value.into())),
            json::Value::NullKeyword(_) => Ok(ExprKind::Literal(Value::NULL)),
        };
        kind.map(|kind| Expr { kind, span })
    }

    fn array(&mut self, array: json::Array<'_>) -> Read<ExprKind> {
        let mut items = Vec::with_capacity(array.elements.len());
        for element in array.elements {
            items.push(self.value(element)?);
        }
        Ok(ExprKind::Tuple(items))
    }

    fn object(&mut self, object: json::Object<'_>) -> Read<ExprKind> {
        let mut members = Vec::with_capacity(object.properties.len());
        for property in object.properties {
            members.push((self.key(&property.name)?, self.value(property.value)?));
        }
        Ok(ExprKind::Object(members))
    }

    fn key(&mut self, name: &ObjectPropName<'_>) -> Read<Expr> {
        let span = self.span(name);
        Ok(Expr { kind: self.string(name.as_str(), span)?, span })
    }

    fn string(&mut self, decoded: &str, span: Span) -> Read<ExprKind> {
        let content = unquoted(span);
        let written = &self.file.text()[content.range()];
        let text = normalized(decoded);
        let template = if decoded.contains("${") || decoded.contains("%{") {
            self.template(decoded, origin(written, decoded, content))
        } else {
            Ok(Expr { kind: ExprKind::Literal(value::Kind::String(text.clone()).into()), span })
        };
        self.nodes += 1;
        if self.nodes > MAX_NODES {
            return Err(Limit::Nodes.error().at(span).into());
        }
        let template = template.map(|template| Expr { span, ..template });
        Ok(ExprKind::JsonString(Box::new(JsonString { text, template })))
    }

    fn template(&mut self, decoded: &str, origin: Origin) -> Result<Expr, Vec<Diagnostic>> {
        let mut errors = Vec::new();
        let mut parser = Parser::new(decoded, origin, &mut errors);
        parser.nodes = self.nodes;
        let template = parser.whole_template();
        self.nodes = parser.nodes;
        if errors.is_empty() { Ok(template) } else { Err(errors) }
    }
}

fn number_literal(text: &str, span: Span) -> Read<ExprKind> {
    match Number::parse(text) {
        Some(number) => Ok(ExprKind::Literal(value::Kind::Number(number).into())),
        None => Err(Diagnostic::error(codes::SYNTAX, "this number is out of range").at(span).into()),
    }
}

fn unquoted(span: Span) -> Span {
    Span { start: span.start + 1, end: span.end - 1, ..span }
}

/// Lines up a string's decoded text with how it is written.
fn origin(written: &str, decoded: &str, content: Span) -> Origin {
    if written.len() == decoded.len() {
        return Origin::Exact(content);
    }
    let base = content.range().start;
    let mut anchors = vec![(0, base)];
    let mut at = 0;
    for (offset, character) in decoded.char_indices() {
        at += match written.as_bytes().get(at..at + 2) {
            Some(b"\\u") => 6 * character.len_utf16(),
            Some([b'\\', _]) => 2,
            _ => {
                at += character.len_utf8();
                continue;
            }
        };
        anchors.push((offset + character.len_utf8(), base + at));
    }
    if at == written.len() { Origin::Escaped(content, anchors) } else { Origin::Within(content) }
}
