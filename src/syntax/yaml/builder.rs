//! Builds the tree from the YAML parser's events.

use std::sync::Arc;

use granit_parser::{ErrorKind, Event, Marker, Options, Parser, ScalarStyle, ScanError, StrInput, StructureStyle, Tag};
use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

use super::{Document, Error, Kind, MAX_DEPTH, MAX_VALUES, Node, Pair, RepeatedKey, content, scalar, without_repeats};
use crate::source::{SourceFile, Span};

/// Long text counts as one value for each of these, so that aliases cannot multiply it without bound.
const BYTES_PER_VALUE: usize = 64;

type Located<'a> = (Event<'a>, granit_parser::Span);

pub(crate) fn parse_yaml(file: &SourceFile) -> Result<Document, Error> {
    let (text, start) = content(file)?;
    let mut options = Options::default();
    options.set_emit_comments(false);
    let mut builder = Builder {
        parser: Parser::new_from_str_with_options(text, options),
        file,
        start,
        anchors: FxHashMap::default(),
        values: 0,
        deepest: 0,
        repeated_keys: Vec::new(),
    };
    let mut root = Node { kind: Kind::Null, span: file.span(start..start) };
    loop {
        match builder.next()? {
            (Event::StreamEnd { .. }, _) => return Ok(Document { root, repeated_keys: builder.repeated_keys }),
            event if event.0.is_node() => {
                let node = builder.node(event, 0)?;
                match (&root.kind, &node.kind) {
                    (_, Kind::Null) => {}
                    (Kind::Null, _) => root = node,
                    _ => return Err(Error::malformed("the file holds more than one YAML document", node.span)),
                }
            }
            _ => {}
        }
    }
}

/// A node with an anchor, and what each alias of it adds to the document.
struct Anchored {
    node: Node,
    values: usize,
    height: usize,
}

struct Builder<'a> {
    parser: Parser<'a, StrInput<'a>>,
    file: &'a SourceFile,
    start: usize,
    anchors: FxHashMap<usize, Anchored>,
    values: usize,
    /// The greatest depth within the node being built.
    deepest: usize,
    repeated_keys: Vec<RepeatedKey>,
}

impl<'a> Builder<'a> {
    fn next(&mut self) -> Result<Located<'a>, Error> {
        match self.parser.next_event() {
            Some(event) => event.map_err(|error| self.malformed(&error)),
            None => Err(Error::malformed("malformed YAML: the text ends early", self.file.span(0..0))),
        }
    }

    fn malformed(&self, error: &ScanError) -> Error {
        let text = self.file.text();
        let at = self.offset(error.marker());
        let span = self.file.span(at..text.ceil_char_boundary(at + usize::from(!text[at..].starts_with(['\r', '\n']))));
        match error.kind() {
            ErrorKind::RecursionLimitExceeded => Error::too_deep(span),
            _ if text[at..].starts_with('!') && follows_tag(&text[..at]) => Error::malformed(
                "malformed YAML: a value takes one tag only; write the outer one as a key, such as `Fn::Base64:`",
                span,
            ),
            _ => Error::malformed(format!("malformed YAML: {}", error.info()), span),
        }
    }

    fn offset(&self, marker: &Marker) -> usize {
        self.file.text().floor_char_boundary(self.start + marker.byte_offset().unwrap_or(marker.index()))
    }

    fn span(&self, place: &granit_parser::Span) -> Span {
        let start = self.offset(&place.start);
        let written = self.file.text().get(start..self.offset(&place.end)).unwrap_or_default();
        self.file.span(start..start + written.trim_ascii_end().len())
    }

    fn count(&mut self, values: usize, depth: usize, span: Span) -> Result<(), Error> {
        self.values += values;
        self.deepest = self.deepest.max(depth);
        if self.values > MAX_VALUES {
            return Err(Error::too_many(span));
        }
        if depth > MAX_DEPTH { Err(Error::too_deep(span)) } else { Ok(()) }
    }

    fn node(&mut self, (event, place): Located<'a>, depth: usize) -> Result<Node, Error> {
        let span = self.span(&place);
        let (values_before, deepest_before) = (self.values, std::mem::replace(&mut self.deepest, depth));
        let mut node = match &event {
            Event::Alias { anchor_id, .. } => self.alias(*anchor_id, span, depth)?,
            Event::Scalar { value, style, tag, .. } => {
                self.count(1 + value.len() / BYTES_PER_VALUE, depth, span)?;
                Node { kind: scalar_kind(value, *style, tag.as_deref(), span), span }
            }
            Event::SequenceStart { style, .. } => self.list(span, *style, depth + 1)?,
            Event::MappingStart { style, .. } => self.mapping(span, *style, depth + 1)?,
            _ => return Err(Error::malformed("malformed YAML: a value is missing", span)),
        };
        if let Some(tag) = event.tag().filter(|tag| tag.handle() == "!" && !tag.suffix().is_empty()) {
            let key_span = place.tag_span().map_or(span, |place| self.span(&place));
            if node.span.range().is_empty() {
                node.span = key_span;
            }
            let span = key_span.to(node.span);
            node =
                Node { kind: Kind::Tagged(Arc::new(Pair { key: tag.suffix().into(), key_span, value: node })), span };
        }
        if let Some(id) = event.anchor_id() {
            let (values, height) = (self.values - values_before, self.deepest - depth);
            self.anchors.insert(id, Anchored { node: node.clone(), values, height });
        }
        self.deepest = self.deepest.max(deepest_before);
        Ok(node)
    }

    fn alias(&mut self, id: usize, span: Span, depth: usize) -> Result<Node, Error> {
        let Some(Anchored { node, values, height }) = self.anchors.get(&id) else {
            return Err(Error::malformed("malformed YAML: the alias stands inside its own anchor", span));
        };
        let kind = node.kind.clone();
        self.count(*values, depth + height, span)?;
        Ok(Node { kind, span })
    }

    fn list(&mut self, opening: Span, style: StructureStyle, depth: usize) -> Result<Node, Error> {
        self.count(1, depth, opening)?;
        let mut items: Vec<Node> = Vec::new();
        loop {
            match self.next()? {
                (Event::SequenceEnd { .. }, place) => {
                    let span = self.extent(opening, style, items.last().map(|item| item.span), &place);
                    return Ok(Node { kind: Kind::List(items.into()), span });
                }
                event => items.push(self.node(event, depth)?),
            }
        }
    }

    fn mapping(&mut self, opening: Span, style: StructureStyle, depth: usize) -> Result<Node, Error> {
        self.count(1, depth, opening)?;
        let (mut pairs, mut merged, mut last) = (Vec::new(), Vec::new(), None);
        let closing = loop {
            let event = match self.next()? {
                (Event::MappingEnd { .. }, place) => break place,
                event => event,
            };
            let is_merge = matches!(event.0.scalar(), Some(("<<", ScalarStyle::Plain { .. })));
            let (key, key_span) = self.key(event, depth)?;
            let event = self.next()?;
            let mut value = self.node(event, depth)?;
            if value.span.range().is_empty() {
                value.span = key_span;
            }
            last = Some(value.span);
            if is_merge { merged.push(value) } else { pairs.push(Pair { key, key_span, value }) }
        };
        let mut pairs = without_repeats(pairs, &mut self.repeated_keys);
        if !merged.is_empty() {
            merge(&mut pairs, &merged)?;
        }
        Ok(Node { kind: Kind::Mapping(pairs.into()), span: self.extent(opening, style, last, &closing) })
    }

    fn key(&mut self, event: Located<'a>, depth: usize) -> Result<(SmolStr, Span), Error> {
        if let (Event::Scalar { value, tag: None, .. }, None) = (&event.0, event.0.anchor_id()) {
            let span = self.span(&event.1);
            self.count(value.len() / BYTES_PER_VALUE, depth, span)?;
            return Ok((SmolStr::new(value), span));
        }
        let node = self.node(event, depth)?;
        match node.text() {
            Some(text) => Ok((text.into(), node.span)),
            None => Err(Error::malformed("a key must be plain text; quote a value that starts with `{{`", node.span)),
        }
    }

    /// A block ends with its last value, not where the parser notices its end.
    fn extent(&self, opening: Span, style: StructureStyle, last: Option<Span>, closing: &granit_parser::Span) -> Span {
        let end = match last {
            Some(last) if style == StructureStyle::Block => last,
            _ => self.span(closing),
        };
        if end.end < opening.end { opening } else { opening.to(end) }
    }
}

fn follows_tag(before: &str) -> bool {
    before.split_ascii_whitespace().next_back().is_some_and(|word| word.starts_with('!'))
}

fn scalar_kind(text: &str, style: ScalarStyle, tag: Option<&Tag>, span: Span) -> Kind {
    let is_plain = matches!(style, ScalarStyle::Plain { .. });
    // The parser spells a missing value as `~`.
    let text = if is_plain && span.range().is_empty() { "" } else { text };
    match tag.map(Tag::core_suffix) {
        None if is_plain => scalar::resolve(text),
        Some(Some("int" | "float" | "bool" | "null")) => scalar::resolve(text),
        _ => Kind::String(text.into()),
    }
}

/// Adds the members of the mappings under `<<`. A key that is already there wins.
fn merge(pairs: &mut Vec<Pair>, merged: &[Node]) -> Result<(), Error> {
    let mut keys: FxHashSet<SmolStr> = pairs.iter().map(|pair| pair.key.clone()).collect();
    for source in merged.iter().flat_map(|node| node.as_list().unwrap_or(std::slice::from_ref(node))) {
        let Some(members) = source.as_mapping() else {
            return Err(Error::malformed("malformed YAML: `<<` takes a mapping or a list of mappings", source.span));
        };
        pairs.extend(members.iter().filter(|pair| keys.insert(pair.key.clone())).cloned());
    }
    Ok(())
}
