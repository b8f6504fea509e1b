//! JSON Schema, draft 2020-12, for configuration in Terraform's JSON syntax.
//!
//! It never refuses what terravet accepts: a rule that JSON Schema cannot state is left out, or stated more loosely.

mod pattern;
mod relations;
mod rules;

use rustc_hash::FxHashMap;
use serde_json::{Map, Value as Json, json};

use super::{Providers, to_json};
use crate::provider::TypeKind;
use crate::schema::{Attribute, Form, ItemCount, Node, Presence, Rule, Schema, SchemaMap, Shape, Status};

const RESOURCE_META: &[&str] =
    &["count", "for_each", "provider", "depends_on", "lifecycle", "provisioner", "connection"];
const PROVIDER_META: &[&str] = &["alias", "version", "for_each"];

pub(super) fn document(providers: &Providers) -> Json {
    let mut definitions = Definitions::default();
    definitions.by_name.extend([
        ("expression".to_owned(), json!({ "type": "string", "pattern": r"(^|[^$])\$\{|(^|[^%])%\{" })),
        ("open".to_owned(), json!({ "anyOf": [{ "type": "null" }, reference("expression")] })),
    ]);
    let mut sections = json!({});
    for (source, provider) in providers {
        // The arguments of actions and list resources stand in a `config` block, and are left to the editor.
        for ((kind, name), schema) in
            provider.types.iter().filter(|(key, _)| !matches!(key.0, TypeKind::Action | TypeKind::List))
        {
            let prefix = format!("{}.", definitions.by_name.len());
            let mut writer = Writer { schema, prefix, definitions: &mut definitions, written: FxHashMap::default() };
            let section = &mut sections[kind.keyword()]["properties"];
            if *kind == TypeKind::Provider {
                let body = writer.root(PROVIDER_META, false);
                section[&source.name] = one_or_many(definitions.intern(body));
            } else {
                let body = writer.root(RESOURCE_META, true);
                section[name] = json!({ "properties": { "//": true }, "additionalProperties": one_or_many(definitions.intern(body)) });
            }
        }
    }
    let sources: Vec<_> = providers.iter().map(|(source, _)| source.to_string()).collect();
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": format!("Terraform JSON configuration for {}", sources.join(", ")),
        "type": "object",
        "properties": sections,
        "$defs": definitions.by_name,
    })
}

fn reference(name: &str) -> Json {
    json!({ "$ref": format!("#/$defs/{name}") })
}

fn one_or_many(body: Json) -> Json {
    json!({ "anyOf": [body, { "type": "array", "items": body }, { "type": "null" }] })
}

/// Adds one more schema that a value must fit.
fn demand(schema: &mut Json, demand: Json) {
    match &mut schema["allOf"] {
        Json::Array(all) => all.push(demand),
        none => *none = json!([demand]),
    }
}

#[derive(Default)]
struct Definitions {
    by_name: Map<String, Json>,
    names: FxHashMap<String, String>,
}

impl Definitions {
    /// A reference to `schema`, which is stored once.
    fn intern(&mut self, schema: Json) -> Json {
        let name = self.names.entry(schema.to_string()).or_insert_with(|| {
            let name = self.by_name.len().to_string();
            self.by_name.insert(name.clone(), schema);
            name
        });
        reference(name)
    }
}

struct Writer<'a> {
    schema: &'a Schema,
    /// Starts the names of this type's own definitions.
    prefix: String,
    definitions: &'a mut Definitions,
    written: FxHashMap<(*const SchemaMap, Form), Json>,
}

impl Writer<'_> {
    fn root(&mut self, meta_arguments: &[&str], makes_demands: bool) -> Json {
        let schema = self.schema;
        for (index, (_, node)) in schema.definitions.iter().enumerate() {
            let definition = self.literal(node, Form::Nested);
            self.definitions.by_name.insert(format!("{}{index}", self.prefix), definition);
        }
        // An environment variable may stand for any argument of a provider.
        let mut body = self.object(&schema.root, Form::Block, makes_demands);
        for name in meta_arguments.iter().filter(|name| schema.root.get(name).is_none()) {
            body["properties"][name] = true.into();
        }
        relations::from_root(&schema.root, makes_demands).into_iter().for_each(|relation| demand(&mut body, relation));
        annotate(&mut body, &schema.description, &schema.status);
        body
    }

    fn object(&mut self, map: &SchemaMap, form: Form, makes_demands: bool) -> Json {
        let mut object = json!({ "type": "object", "properties": {} });
        let mut required = Vec::new();
        for (name, attribute) in &map.attributes {
            let is_required = makes_demands && attribute.presence == Presence::Required;
            object["properties"][name.as_str()] = self.attribute(attribute, is_required && form != Form::Argument);
            if is_required && attribute.is_block() {
                demand(&mut object, relations::may_be_set(map, std::slice::from_ref(name)));
            } else if is_required {
                required.push(name.as_str());
            }
        }
        if !required.is_empty() {
            object["required"] = required.into();
        }
        let mut is_closed = form == Form::Block;
        for (pattern, node) in &map.patterned {
            match pattern::translate(pattern) {
                Some(pattern) => object["patternProperties"][pattern] = self.value(node, Form::Nested),
                None => is_closed = false,
            }
        }
        match &map.others {
            Some(node) => object["additionalProperties"] = self.value(node, Form::Nested),
            // Conversion drops what an object that is no block does not declare.
            None if is_closed => object["additionalProperties"] = false.into(),
            None => {}
        }
        for name in ["//", "dynamic"].into_iter().filter(|name| form == Form::Block && map.get(name).is_none()) {
            object["properties"][name] = true.into();
        }
        relations::among_siblings(map, makes_demands).into_iter().for_each(|relation| demand(&mut object, relation));
        object
    }

    fn attribute(&mut self, attribute: &Attribute, refuses_null: bool) -> Json {
        let mut schema = match attribute.presence {
            _ if attribute.is_block() => self.blocks(&attribute.node),
            Presence::Computed => json!({ "$ref": "#/$defs/open", "readOnly": true }),
            _ => self.value(&attribute.node, attribute.form),
        };
        if refuses_null && !attribute.is_block() {
            schema["not"] = json!({ "type": "null" });
        }
        if let (Presence::Default(value), false) = (&attribute.presence, attribute.is_secret()) {
            schema["default"] = to_json(value);
        }
        annotate(&mut schema, &attribute.description, &attribute.status);
        schema
    }

    fn blocks(&mut self, node: &Node) -> Json {
        let shape = &node.shape;
        let size = |rule: &Rule| if let Rule::Size { max, .. } = rule { *max } else { None };
        let body = shape.body().map_or(json!({}), |map| self.shared_object(map, Form::Block));
        let max = match shape {
            Shape::Map(_) => {
                return one_or_many(json!({ "type": "object", "additionalProperties": one_or_many(body) }));
            }
            Shape::List(_, count) => rules::errors(&node.rules).filter_map(size).chain(count.max.map(u64::from)).min(),
            Shape::Set(_, count) => count.max.map(u64::from),
            _ => Some(1),
        };
        let mut schema = one_or_many(body);
        if let Some(max) = max {
            schema["maxItems"] = max.into();
        }
        schema
    }

    fn shared_object(&mut self, map: &SchemaMap, form: Form) -> Json {
        if let Some(written) = self.written.get(&(std::ptr::from_ref(map), form)) {
            return written.clone();
        }
        let object = self.object(map, form, true);
        self.written.entry((map, form)).or_insert(self.definitions.intern(object)).clone()
    }

    /// A literal that fits, null, or an expression.
    fn value(&mut self, node: &Node, form: Form) -> Json {
        let schema = json!({ "anyOf": [self.literal(node, form), reference("open")] });
        self.definitions.intern(schema)
    }

    /// Terraform converts between strings and the other primitives.
    fn literal(&mut self, node: &Node, form: Form) -> Json {
        const NUMERIC: &str = r"^[+-]?(([0-9]+\.?[0-9]*|\.[0-9]+)([eEpP][+-]?[0-9]+)?|[Ii]nf)$";
        let mut schema = match &node.shape {
            Shape::Dynamic => json!({}),
            Shape::Bool => json!({ "enum": [true, false, "true", "false", "1", "0"] }),
            Shape::Int => json!({ "type": ["integer", "string"], "pattern": NUMERIC }),
            Shape::Float => json!({ "type": ["number", "string"], "pattern": NUMERIC }),
            Shape::String => json!({ "type": ["string", "number", "boolean"] }),
            Shape::List(element, _) | Shape::Set(element, _) => {
                json!({ "type": "array", "items": self.value(element, form) })
            }
            Shape::Map(element) => json!({ "type": "object", "additionalProperties": self.value(element, form) }),
            Shape::Tuple(elements) if elements.is_empty() => json!({ "const": [] }),
            Shape::Tuple(elements) => {
                let items = Json::from_iter(elements.iter().map(|element| self.value(element, form)));
                json!({ "type": "array", "prefixItems": items, "items": false, "minItems": elements.len() })
            }
            Shape::Object(map) => self.shared_object(map, form),
            Shape::AnyOf(nodes) => rules::any_of(nodes.iter().map(|node| self.literal(node, form))),
            Shape::Named(index) => reference(&format!("{}{index}", self.prefix)),
        };
        if let Shape::List(_, count) | Shape::Set(_, count) = node.shape
            && count != ItemCount::default()
        {
            demand(&mut schema, rules::size(count.min.into(), count.max.map(u64::from), &node.shape));
        }
        for rule in rules::errors(&node.rules).filter_map(|rule| rules::translate(rule, &node.shape)) {
            demand(&mut schema, rule);
        }
        schema
    }
}

fn annotate(schema: &mut Json, description: &Option<String>, status: &Status) {
    if let Some(description) = description {
        schema["description"] = description.as_str().into();
    }
    match status {
        Status::Supported => {}
        Status::Deprecated(_) => schema["deprecated"] = true.into(),
        Status::NotImplemented => demand(schema, reference("open")),
    }
}
