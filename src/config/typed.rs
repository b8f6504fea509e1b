//! A configuration as a value of its schema's type.

use crate::schema::{Attribute, Entry, Form, SchemaMap, Shape};
use crate::value::{Marks, Value, convert};

impl Entry {
    /// The configured values as an object of the schema's type, with null for what is unset. What does not fit its
    /// type is unknown.
    pub(crate) fn to_value(&self, schema: &SchemaMap) -> Value {
        object(schema, &self.untyped())
    }
}

fn object(schema: &SchemaMap, written: &Value) -> Value {
    let members = schema.attributes.iter().map(|(name, attribute)| (name, member(attribute, written.get(name))));
    Value::object(members).marked(written.marks)
}

fn member(attribute: &Attribute, written: Option<&Value>) -> Value {
    let (shape, ty) = (&attribute.node.shape, attribute.value_type());
    let value = match written {
        Some(unknown) if unknown.is_unknown() => unknown.clone(),
        _ if attribute.is_block() => blocks(attribute, written.and_then(Value::as_slice).unwrap_or_default()),
        Some(value) => completed(shape, value),
        None => return Value::null(ty),
    };
    convert(&value, &ty)
        .unwrap_or_else(|_| Value::unknown(ty).marked(value.deep_marks().only(Marks::SECRET) | Marks::OPAQUE))
}

fn blocks(attribute: &Attribute, bodies: &[Value]) -> Value {
    let shape = &attribute.node.shape;
    match (shape, bodies.first()) {
        (Shape::Object(_), Some(body)) => completed(shape, body),
        (Shape::Object(schema), None) if attribute.form == Form::GroupBlock => object(schema, &Value::NULL),
        (Shape::Object(_), None) => Value::NULL,
        (Shape::Map(_), _) => completed(
            shape,
            &Value::object(bodies.iter().flat_map(Value::entries).map(|(label, it)| (label, it.clone()))),
        ),
        _ => completed(shape, &Value::tuple(bodies.iter().cloned())),
    }
}

/// Gives each object in a value all of its attributes.
fn completed(shape: &Shape, value: &Value) -> Value {
    match (shape, value.as_slice(), value.as_fields()) {
        (Shape::Object(schema), _, Some(_)) => object(schema, value),
        (Shape::List(element, _) | Shape::Set(element, _), Some(items), _) => {
            Value::tuple(items.iter().map(|item| completed(&element.shape, item))).marked(value.marks)
        }
        (Shape::Map(element), _, Some(_)) => {
            Value::object(value.entries().map(|(key, item)| (key, completed(&element.shape, item)))).marked(value.marks)
        }
        _ => value.clone(),
    }
}
