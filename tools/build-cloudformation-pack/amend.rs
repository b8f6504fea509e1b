//! Edits the JSON Schemas before they are translated.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::strings;

/// The content of `amendments.json`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Amendments {
    /// A property whose name ends in one of these holds a secret.
    pub secret_endings: Vec<String>,
    pub formats: BTreeMap<String, Format>,
    amendments: Vec<Amendment>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Format {
    pub pattern: Option<String>,
    pub why: Option<String>,
    pub listing: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Amendment {
    at: Vec<String>,
    set: Map<String, Value>,
}

impl Amendments {
    pub fn apply(&self, schemas: &mut BTreeMap<String, Value>) -> Result<()> {
        for amendment in &self.amendments {
            for place in &amendment.at {
                amendment.apply(place, schemas).with_context(|| format!("there is no {place} to amend"))?;
            }
        }
        schemas.values_mut().for_each(mark_properties);
        Ok(())
    }

    pub fn format_of(&self, schema: &Value) -> Option<&Format> {
        self.formats.get(schema["format"].as_str()?)
    }
}

impl Amendment {
    fn apply(&self, place: &str, schemas: &mut BTreeMap<String, Value>) -> Option<()> {
        let mut steps = place.split('/');
        let root = schemas.get_mut(steps.next()?)?;
        let mut pointer = locate(root, steps)?;
        if self.set.contains_key("when") {
            pointer = follow(root, pointer)?;
        }
        let target = root.pointer_mut(&pointer)?.as_object_mut()?;
        for (keyword, value) in &self.set {
            match (target.get_mut(keyword), value) {
                (_, Value::Null) => drop(target.remove(keyword)),
                (Some(Value::Object(old)), Value::Object(new)) => old.extend(new.clone()),
                _ => drop(target.insert(keyword.clone(), value.clone())),
            }
        }
        Some(())
    }
}

/// Puts what the top of a schema says about its properties on the properties themselves.
fn mark_properties(root: &mut Value) {
    let mut marks = Vec::new();
    for path in strings(&root["deprecatedProperties"]) {
        marks.push((locate(root, path.split('/').skip(2)), "deprecated", json!(true)));
    }
    // A nested type may be read-only in one place and writable in another, so only the top level is marked.
    for path in strings(&root["readOnlyProperties"]).filter(|path| path.matches('/').count() == 2) {
        marks.push((Some(path.to_owned()), "readOnly", json!(true)));
    }
    let tags = locate(root, ["Tags"]).and_then(|tags| follow(root, tags));
    if root["tagging"]["taggable"] == true && locate(root, ["Tags", "*", "Key"]).is_some() {
        marks.push((tags, "uniqueKeys", json!(["Key"])));
    }
    for (pointer, keyword, value) in marks {
        if let Some(Value::Object(target)) = pointer.and_then(|pointer| root.pointer_mut(&pointer)) {
            target.insert(keyword.into(), value);
        }
    }
}

/// The JSON pointer of the schema at a path of property names and `*`.
pub fn locate<'a>(root: &Value, steps: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let step_into = |pointer, step: &str| {
        let pointer = follow(root, pointer)?;
        Some(if step == "*" { format!("{pointer}/items") } else { format!("{pointer}/properties/{step}") })
    };
    steps.into_iter().try_fold(String::new(), step_into).filter(|pointer| root.pointer(pointer).is_some())
}

/// Where the references that start at `pointer` end.
pub fn follow(root: &Value, mut pointer: String) -> Option<String> {
    while let Some(target) = root.pointer(&pointer)?["$ref"].as_str() {
        pointer = target.trim_start_matches('#').to_owned();
    }
    Some(pointer)
}
