//! Attributes in words, for reference pages, diffs and `provider show`.

use std::fmt::Display;

use crate::schema::{Attribute, Constraint, Enforcement, ItemCount, Node, Presence, Schema, SchemaMap, Shape, Status};

/// A type as a schema file writes it, but for what its objects hold.
pub(crate) fn type_phrase(shape: &Shape, schema: &Schema) -> String {
    let all = |nodes: &[Node]| nodes.iter().map(|node| type_phrase(&node.shape, schema)).collect::<Vec<_>>().join(", ");
    match shape {
        Shape::Dynamic => "any".to_owned(),
        Shape::Bool => "bool".to_owned(),
        Shape::Int => "int".to_owned(),
        Shape::Float => "number".to_owned(),
        Shape::String => "string".to_owned(),
        Shape::List(element, _) => format!("list({})", type_phrase(&element.shape, schema)),
        Shape::Set(element, _) => format!("set({})", type_phrase(&element.shape, schema)),
        Shape::Map(element) => format!("map({})", type_phrase(&element.shape, schema)),
        Shape::Tuple(elements) => format!("tuple([{}])", all(elements)),
        Shape::AnyOf(alternatives) => format!("any_of({})", all(alternatives)),
        Shape::Object(_) => "object".to_owned(),
        Shape::Named(index) => schema.definitions.get(*index).map_or("any", |(name, _)| name).to_owned(),
    }
}

/// The type of an argument, or what sort of block it is.
pub(crate) fn type_label(attribute: &Attribute, schema: &Schema) -> String {
    match &attribute.node.shape {
        shape if !attribute.is_block() => type_phrase(shape, schema),
        Shape::List(..) => "block list".to_owned(),
        Shape::Set(..) => "block set".to_owned(),
        Shape::Map(_) => "block map".to_owned(),
        _ => "block".to_owned(),
    }
}

pub(crate) fn presence_word(presence: &Presence) -> &'static str {
    match presence {
        Presence::Required => "required",
        Presence::Optional | Presence::Default(_) => "optional",
        Presence::OptionalComputed => "optional, computed",
        Presence::Computed => "read-only",
    }
}

pub(crate) fn status_phrase(status: &Status) -> Option<String> {
    match status {
        Status::Supported => None,
        Status::Deprecated(None) => Some("deprecated".to_owned()),
        Status::Deprecated(Some(why)) => Some(format!("deprecated: {why}")),
        Status::NotImplemented => Some("not implemented".to_owned()),
    }
}

/// `None` if any number will do.
pub(crate) fn item_bounds(ItemCount { min, max }: ItemCount) -> Option<String> {
    let noun = if max.unwrap_or(min) == 1 { "item" } else { "items" };
    match (min, max) {
        (0, None) => None,
        (_, None) => Some(format!("at least {min} {noun}")),
        (0, Some(max)) => Some(format!("at most {max} {noun}")),
        (_, Some(max)) if min == max => Some(format!("exactly {max} {noun}")),
        (_, Some(max)) => Some(format!("{min} to {max} {noun}")),
    }
}

/// The object that a node is, or holds within collections.
pub(crate) fn objects_in(node: &Node) -> Option<&SchemaMap> {
    std::iter::successors(Some(node), |node| node.shape.element()).last()?.shape.body()
}

/// The attribute at a path of names, through collections of any depth.
pub(crate) fn attribute_at<'s>(schema: &'s Schema, path: &[&str]) -> Option<&'s Attribute> {
    let (last, parents) = path.split_last()?;
    parents.iter().try_fold(&*schema.root, |map, name| objects_in(&map.get(name)?.node))?.get(last)
}

/// Whether a type has an attribute at `path`. The empty path is the type itself.
pub(crate) fn has_path(schema: &Schema, path: &[&str]) -> bool {
    path.is_empty() || attribute_at(schema, path).is_some()
}

/// All that holds for an attribute besides its type, its presence and its description, one phrase each.
pub(crate) fn facts(attribute: &Attribute) -> Vec<String> {
    let mut facts = Vec::from_iter(status_phrase(&attribute.status));
    facts.extend(attribute.sensitive.then(|| "sensitive".to_owned()));
    facts.extend(attribute.write_only.then(|| "write-only".to_owned()));
    if let (Presence::Default(value), false) = (&attribute.presence, attribute.is_secret()) {
        facts.push(format!("defaults to {}", super::to_json(value)));
    }
    for (depth, node) in std::iter::successors(Some(&attribute.node), |node| node.shape.element()).enumerate() {
        let lead = if depth == 0 { "" } else { "each element: " };
        if let Shape::List(_, count) | Shape::Set(_, count) = node.shape {
            facts.extend(item_bounds(count).map(|bounds| format!("{lead}{bounds}")));
        }
        facts.extend(node.rules.iter().map(|rule| format!("{lead}{}", constraint_phrase(rule))));
    }
    facts.extend(attribute.relations.iter().map(constraint_phrase));
    facts.extend(objects_in(&attribute.node).into_iter().flat_map(|map| &map.relations).map(constraint_phrase));
    facts
}

pub(super) fn constraint_phrase<T: Display>(constraint: &Constraint<T>) -> String {
    let weight = match constraint.enforcement {
        Enforcement::Error => "",
        Enforcement::Warning => " (warning)",
        Enforcement::Unconfirmed(_) | Enforcement::ErrorIfMisspelt(_) => " (unconfirmed)",
    };
    let message = constraint.message.as_ref().map(|message| format!(": {message}")).unwrap_or_default();
    format!("{}{weight}{message}", constraint.check)
}
