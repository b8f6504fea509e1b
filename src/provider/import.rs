//! From the terms of the plugin protocol, which schema dumps share, to the core's model.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value as Json;
use smol_str::SmolStr;

use crate::schema::{Attribute, Form, ItemCount, Node, Presence, SchemaMap, Shape};
use crate::value::Type;

/// How many of a block or a nested object there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Nesting {
    Single,
    List,
    Set,
    Map,
    Group,
}

pub(crate) fn presence(required: bool, optional: bool, computed: bool) -> Presence {
    match (required, optional, computed) {
        (true, ..) => Presence::Required,
        (_, true, true) => Presence::OptionalComputed,
        (_, false, true) => Presence::Computed,
        _ => Presence::Optional,
    }
}

/// An argument of a plain type.
pub(crate) fn attribute(ty: &Type, presence: Presence) -> Attribute {
    Attribute::new(presence, node(ty))
}

/// An argument whose objects have attributes with flags of their own.
pub(crate) fn nested(nesting: Nesting, map: Arc<SchemaMap>, presence: Presence) -> Attribute {
    Attribute { form: Form::Nested, ..Attribute::new(presence, nest(nesting, map, ItemCount::default())) }
}

/// A nested block. A `max` of 0 is no limit.
pub(crate) fn block(nesting: Nesting, map: Arc<SchemaMap>, min: u32, max: u32) -> Attribute {
    let presence = if min > 0 { Presence::Required } else { Presence::Optional };
    let form = if nesting == Nesting::Group { Form::GroupBlock } else { Form::Block };
    let count = ItemCount { min, max: (max > 0).then_some(max) };
    Attribute { form, ..Attribute::new(presence, nest(nesting, map, count)) }
}

/// A map of attributes in any order. Of two with one name, the first is kept.
pub(crate) fn map(mut attributes: Vec<(SmolStr, Attribute)>) -> Arc<SchemaMap> {
    attributes.sort_by(|a, b| a.0.cmp(&b.0));
    attributes.dedup_by(|a, b| a.0 == b.0);
    Arc::new(SchemaMap::from_sorted(attributes))
}

fn nest(nesting: Nesting, map: Arc<SchemaMap>, count: ItemCount) -> Shape {
    let object = Shape::Object(map);
    match nesting {
        Nesting::Single | Nesting::Group => object,
        Nesting::List => Shape::List(Box::new(object.into()), count),
        Nesting::Set => Shape::Set(Box::new(object.into()), count),
        Nesting::Map => Shape::Map(Box::new(object.into())),
    }
}

pub(crate) fn node(ty: &Type) -> Node {
    Node::from(match ty {
        Type::Dynamic => Shape::Dynamic,
        Type::Bool => Shape::Bool,
        Type::Number => Shape::Float,
        Type::String => Shape::String,
        Type::List(element) => Shape::List(Box::new(node(element)), ItemCount::default()),
        Type::Set(element) => Shape::Set(Box::new(node(element)), ItemCount::default()),
        Type::Map(element) => Shape::Map(Box::new(node(element))),
        Type::Tuple(elements) => Shape::Tuple(elements.iter().map(node).collect()),
        Type::Object(object) => {
            let field = |(name, ty): &(SmolStr, Type)| {
                let is_optional = object.is_optional(name);
                (name.clone(), attribute(ty, presence(!is_optional, is_optional, false)))
            };
            Shape::Object(Arc::new(SchemaMap::from_sorted(object.fields.iter().map(field).collect())))
        }
    })
}

/// Reads a type in its JSON form, such as `["list", "string"]`.
pub(crate) fn parse_type(json: &Json) -> Option<Type> {
    if let Some(name) = json.as_str() {
        return match name {
            "dynamic" => Some(Type::Dynamic),
            "bool" => Some(Type::Bool),
            "number" => Some(Type::Number),
            "string" => Some(Type::String),
            _ => None,
        };
    }
    let (name, arguments) = json.as_array()?.split_first()?;
    match (name.as_str()?, arguments) {
        ("list", [element]) => parse_type(element).map(Type::list),
        ("set", [element]) => parse_type(element).map(Type::set),
        ("map", [element]) => parse_type(element).map(Type::map),
        ("tuple", [Json::Array(elements)]) => elements.iter().map(parse_type).collect::<Option<_>>().map(Type::Tuple),
        ("object", [Json::Object(fields)]) => parse_object(fields, &[]),
        ("object", [Json::Object(fields), Json::Array(optional)]) => parse_object(fields, optional),
        _ => None,
    }
}

fn parse_object(fields: &serde_json::Map<String, Json>, optional: &[Json]) -> Option<Type> {
    let fields: Vec<_> =
        fields.iter().map(|(name, ty)| Some((SmolStr::new(name), parse_type(ty)?))).collect::<Option<_>>()?;
    let optional: Vec<_> = optional.iter().map(|name| name.as_str().map(SmolStr::new)).collect::<Option<_>>()?;
    Some(Type::object_with_optional(fields, optional))
}

/// The inverse of [`parse_type`].
pub(crate) fn type_json(ty: &Type) -> Json {
    use serde_json::json;
    match ty {
        Type::Dynamic => json!("dynamic"),
        Type::Bool => json!("bool"),
        Type::Number => json!("number"),
        Type::String => json!("string"),
        Type::List(element) => json!(["list", type_json(element)]),
        Type::Set(element) => json!(["set", type_json(element)]),
        Type::Map(element) => json!(["map", type_json(element)]),
        Type::Tuple(elements) => json!(["tuple", Json::from_iter(elements.iter().map(type_json))]),
        Type::Object(object) => {
            let fields = Json::from_iter(object.fields.iter().map(|(name, ty)| (name.as_str(), type_json(ty))));
            if object.optional.is_empty() {
                json!(["object", fields])
            } else {
                json!(["object", fields, object.optional])
            }
        }
    }
}
