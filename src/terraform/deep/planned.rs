//! The value that a plan gives to one instance of a resource.

use super::opaque;
use crate::provider::TypeKind;
use crate::schema::{Attribute, Engine, Entry, Form, Presence};
use crate::terraform::module::Resource;
use crate::terraform::providers::Binding;
use crate::value::{Marks, Type, Value};

pub(super) fn instance_value(resource: &Resource, binding: &Binding, entry: &Entry, may_be_imported: bool) -> Value {
    let Some(schema) = binding.certain_schema().filter(|schema| schema.root.others.is_none()) else { return opaque() };
    let configured = entry.to_value(&schema.root);
    let is_created = resource.kind == TypeKind::Resource && !may_be_imported;
    let attributes = schema.root.attributes.iter().map(|(name, attribute)| {
        let value = match configured.get(name).filter(|_| is_created) {
            Some(value) if is_left_to_apply(name, attribute, value) => {
                Value::unknown(attribute.value_type()).marked(Marks::AFTER_APPLY)
            }
            Some(value) if is_planned_as_written(attribute, value, schema.engine) => value.clone(),
            _ => Value::unknown(attribute.value_type()).marked(Marks::OPAQUE),
        };
        (name, if attribute.sensitive { value.marked(Marks::SENSITIVE) } else { value })
    });
    let value = Value::object(attributes);
    if resource.kind == TypeKind::Ephemeral { value.marked(Marks::EPHEMERAL) } else { value }
}

/// Providers derive some computed maps, such as all tags, during the plan, and an untyped one may mirror an argument.
fn is_left_to_apply(name: &str, attribute: &Attribute, configured: &Value) -> bool {
    let is_computed =
        attribute.presence == Presence::Computed || name == "id" && attribute.presence == Presence::OptionalComputed;
    is_computed && configured.is_null() && !matches!(attribute.value_type(), Type::Map(_) | Type::Dynamic)
}

/// The framework must plan what was written. The SDK may put a default in its place, or rewrite a string.
fn is_planned_as_written(attribute: &Attribute, configured: &Value, engine: Engine) -> bool {
    let is_plain = attribute.form == Form::Argument && !attribute.write_only;
    match engine {
        _ if configured.is_unknown() => is_plain,
        Engine::Framework => is_plain && (!configured.is_null() || attribute.presence == Presence::Optional),
        _ => is_plain && (configured.as_bool().is_some() || configured.as_number().is_some()),
    }
}
