//! Rewrites a resource's properties as the arguments of its Terraform counterpart.
//!
//! An argument that no property stands for is unknown, never unset, so that no rule can find it missing.

use smol_str::SmolStr;

use super::names::{Counterpart, HERE, Names, UNKNOWN, UNSET};
use crate::cloudformation::entries::{members, public_text};
use crate::schema::{Content, Entry, Member, Node, Presence, SchemaMap, Shape};
use crate::value::{Type, Value};

pub(super) struct Translator<'a> {
    pub counterpart: &'a Counterpart,
    /// Those of the CloudFormation type.
    pub definitions: &'a [(SmolStr, Node)],
}

/// What a template has at a path.
enum Found<'e> {
    Unset,
    Unknown,
    Property(&'e Member),
}

impl<'a> Translator<'a> {
    /// The body of the resource, or of the block at `place`. `properties` is the schema of `object`.
    pub fn body(&self, place: &str, arguments: &SchemaMap, object: &Entry, properties: Option<&'a SchemaMap>) -> Entry {
        let is_flattened = self.counterpart.arguments.get(place).is_some_and(|path| path == HERE);
        let mut members = Vec::with_capacity(arguments.attributes.len());
        for (name, argument) in &arguments.attributes {
            let is_never_set = place.is_empty() && Names::get().never_set.contains(name);
            if argument.presence == Presence::Computed || is_never_set {
                continue;
            }
            let place = if place.is_empty() { name.clone() } else { [place, ".", name].into_iter().collect() };
            let shape = &argument.node.shape;
            let (name_span, entry) = match self.path_of(&place, name, properties.filter(|_| !is_flattened)) {
                None | Some(UNKNOWN) => (None, Entry { span: None, ..unknown(object) }),
                Some(UNSET) => continue,
                Some(HERE) if !self.has_any_of(&place, object) => continue,
                Some(HERE) => (None, self.argument(&place, shape, object, properties)),
                Some(paths) => match first_found(object, paths) {
                    (_, Found::Unset) => continue,
                    (_, Found::Unknown) => (None, unknown(object)),
                    (path, Found::Property(property)) => {
                        let inner = self.map_at(properties, path);
                        (property.name_span, self.argument(&place, shape, &property.entry, inner))
                    }
                },
            };
            members.push(Member { name: name.clone(), name_span, entry });
        }
        with_content(object, Content::Object(members))
    }

    /// Where the argument at `place` is found: as the table says, or else in the property of the same name.
    pub fn path_of(&self, place: &str, name: &str, properties: Option<&'a SchemaMap>) -> Option<&'a str> {
        if let Some(path) = self.counterpart.arguments.get(place) {
            return Some(path);
        }
        let writable = properties
            .filter(|_| !self.counterpart.only_listed)?
            .attributes
            .iter()
            .filter(|(_, it)| it.presence != Presence::Computed);
        writable.map(|(property, _)| property.as_str()).find(|property| is_same_name(name, property))
    }

    /// The schema of the object, or of the list's objects, at a path.
    pub fn map_at(&self, start: Option<&'a SchemaMap>, path: &str) -> Option<&'a SchemaMap> {
        let mut names = path.split('.').filter(|step| !step.is_empty() && !step.contains('='));
        names.try_fold(start?, |map, name| self.map_in(&map.get(name)?.node))
    }

    fn map_in(&self, node: &'a Node) -> Option<&'a SchemaMap> {
        match &node.shape {
            Shape::Object(map) => Some(map),
            Shape::List(element, _) => self.map_in(element),
            Shape::Named(index) => self.map_in(&self.definitions.get(*index)?.1),
            Shape::AnyOf(choices) => choices.iter().find_map(|choice| self.map_in(choice)),
            _ => None,
        }
    }

    /// Whether any argument that the table lists for the block at `place` may be set.
    fn has_any_of(&self, place: &str, object: &Entry) -> bool {
        let is_within = |argument: &str| argument.rsplit_once('.').is_some_and(|(block, _)| block == place);
        let mut listed = self.counterpart.arguments.iter().filter(|(argument, _)| is_within(argument));
        listed.any(|(_, paths)| !matches!(first_found(object, paths).1, Found::Unset))
    }

    fn argument(&self, place: &str, shape: &Shape, entry: &Entry, properties: Option<&'a SchemaMap>) -> Entry {
        match (shape, &entry.content) {
            (Shape::Map(_), Content::Object(_)) => document(entry),
            (Shape::Map(_), Content::List(pairs)) => match pairs.iter().map(key_and_value).collect() {
                Some(members) => with_content(entry, Content::Object(members)),
                None => unknown(entry),
            },
            (Shape::List(element, _) | Shape::Set(element, _), _) => {
                let is_block = shape.body().is_some();
                let items = match &entry.content {
                    Content::List(items) => &items[..],
                    Content::Object(_) if is_block => std::slice::from_ref(entry),
                    Content::Value(_) if is_block => return unknown(entry),
                    Content::Value(value) if value.ty() == Type::String => std::slice::from_ref(entry),
                    Content::Value(_) => return entry.clone(),
                    _ => return unknown(entry),
                };
                sure_items(entry, items, |item| match members(item) {
                    // A template lists `{Name: x}` where Terraform lists `x`.
                    [only] if !is_block && only.name == "Name" => document(&only.entry),
                    _ => self.argument(place, &element.shape, item, properties),
                })
            }
            (Shape::Object(arguments), Content::Object(_)) => self.body(place, arguments, entry, properties),
            // Only the table can say that an object is the document that Terraform takes as text.
            (Shape::String, Content::Object(_) | Content::List(_))
                if self.counterpart.arguments.contains_key(place) =>
            {
                document(entry)
            }
            (Shape::String, Content::Value(value)) if value.as_bool().is_some() => unknown(entry),
            (Shape::String | Shape::Int | Shape::Float | Shape::Bool, Content::Value(value))
                if value.as_slice().is_none() =>
            {
                document(entry)
            }
            _ => unknown(entry),
        }
    }
}

/// `dead_letter_config` is `DeadLetterConfig`, and a block `rule` is the list `Rules`.
fn is_same_name(argument: &str, property: &str) -> bool {
    let mut letters = property.bytes().map(|letter| letter.to_ascii_lowercase());
    argument.bytes().filter(|letter| *letter != b'_').all(|letter| letters.next() == Some(letter))
        && matches!((letters.next(), letters.next()), (None | Some(b's'), None))
}

/// The first of the paths `A|B` that is set or may be.
fn first_found<'e, 'p>(object: &'e Entry, paths: &'p str) -> (&'p str, Found<'e>) {
    let mut all = paths.split('|').map(|path| (path, find(object, path)));
    all.find(|(_, found)| !matches!(found, Found::Unset)).unwrap_or((paths, Found::Unset))
}

fn find<'e>(entry: &'e Entry, path: &str) -> Found<'e> {
    let (step, rest) = path.split_once('.').unwrap_or((path, ""));
    match (&entry.content, step.split_once('=')) {
        _ if path == UNKNOWN => Found::Unknown,
        (Content::Absent, _) => Found::Unset,
        (Content::Object(members), None) => match members.iter().find(|member| member.name == step) {
            None => Found::Unset,
            Some(member) if rest.is_empty() && !matches!(member.entry.content, Content::Absent) => {
                Found::Property(member)
            }
            Some(member) => find(&member.entry, rest),
        },
        (Content::List(items), Some((key, wanted))) => {
            let text = |item| if let Found::Property(it) = find(item, key) { public_text(&it.entry) } else { None };
            let Some(texts) = items.iter().map(text).collect::<Option<Vec<_>>>() else { return Found::Unknown };
            let mut chosen = items.iter().zip(texts).filter(|(_, text)| text == wanted);
            match (chosen.next(), chosen.next()) {
                (None, _) => Found::Unset,
                (Some((only, _)), None) => find(only, rest),
                _ => Found::Unknown,
            }
        }
        (Content::List(items), None) if items.len() == 1 => find(&items[0], path),
        _ => Found::Unknown,
    }
}

/// One of a list of tags, as a member of a map.
fn key_and_value(pair: &Entry) -> Option<Member> {
    let (Found::Property(key), Found::Property(value)) = (find(pair, "Key"), find(pair, "Value")) else { return None };
    Some(Member { name: public_text(&key.entry)?, name_span: key.entry.span, entry: document(&value.entry) })
}

/// A value with its own names, in which all that is decided later is unknown.
fn document(entry: &Entry) -> Entry {
    match &entry.content {
        Content::List(items) => sure_items(entry, items, document),
        Content::Object(members) => {
            let member =
                |it: &Member| Member { name: it.name.clone(), name_span: it.name_span, entry: document(&it.entry) };
            with_content(entry, Content::Object(members.iter().map(member).collect()))
        }
        // Some types fill in variables of their own, as a state machine does from `DefinitionSubstitutions`.
        Content::Value(value) if value.as_str().is_some_and(|text| text.contains("${")) => unknown(entry),
        Content::Alternatives { .. } => unknown(entry),
        _ => entry.clone(),
    }
}

/// The items that no condition can remove. If there are others, the list is left open.
fn sure_items(list: &Entry, items: &[Entry], convert: impl Fn(&Entry) -> Entry) -> Entry {
    let is_conditional = |item: &Entry| matches!(item.content, Content::Alternatives { .. });
    let sure = items.iter().filter(|item| !is_conditional(item) && !matches!(item.content, Content::Absent));
    let bodies = sure.map(convert).collect();
    let content = if items.iter().any(is_conditional) {
        Content::Blocks { bodies, is_open: true }
    } else {
        Content::List(bodies)
    };
    with_content(list, content)
}

fn unknown(at: &Entry) -> Entry {
    with_content(at, Content::Value(Value::DYNAMIC))
}

pub(super) fn with_content(at: &Entry, content: Content) -> Entry {
    Entry { content, span: at.span, origin: at.origin }
}
