//! Arguments and blocks, and their two syntaxes.

use std::fmt::Write;

use serde_json::{Map, Value as Json, json};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Argument {
    Value(Json),
    /// Bare in the native syntax, and a string in JSON.
    Type(String),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Body {
    pub arguments: Vec<(&'static str, Argument)>,
    pub blocks: Vec<Block>,
    /// Stands for members that are put in later: their position in a table.
    pub members: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Block {
    pub kind: &'static str,
    pub label: Option<String>,
    pub body: Body,
}

impl Body {
    pub fn set(&mut self, name: &'static str, value: impl Into<Json>) {
        self.arguments.push((name, Argument::Value(value.into())));
    }

    pub fn set_some(&mut self, name: &'static str, value: Option<impl Into<Json>>) {
        value.into_iter().for_each(|value| self.set(name, value));
    }

    pub fn flag(&mut self, name: &'static str, is_set: bool) {
        self.set_some(name, is_set.then_some(true));
    }

    pub fn add(&mut self, kind: &'static str, label: Option<&str>, body: Body) {
        self.blocks.push(Block { kind, label: label.map(str::to_owned), body });
    }

    pub fn to_hcl(&self) -> String {
        let mut text = String::new();
        self.write_hcl(&mut text, 0);
        text
    }

    fn write_hcl(&self, out: &mut String, depth: usize) {
        let indent = "  ".repeat(depth);
        let width = self.arguments.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
        for (name, argument) in &self.arguments {
            let text = match argument {
                Argument::Value(value) => literal(value),
                Argument::Type(text) => text.clone(),
            };
            let _ = writeln!(out, "{indent}{name:width$} = {text}");
        }
        for (position, Block { kind, label, body }) in self.blocks.iter().enumerate() {
            let is_set_apart = if position == 0 { !self.arguments.is_empty() } else { depth < 2 };
            let label = label.as_deref().map(|label| quoted(label) + " ").unwrap_or_default();
            let _ = write!(out, "{}{indent}{kind} {label}{{", if is_set_apart { "\n" } else { "" });
            if *body != Body::default() {
                out.push('\n');
                body.write_hcl(out, depth + 1);
                out.push_str(&indent);
            }
            out.push_str("}\n");
        }
    }

    pub fn to_json(&self) -> Json {
        let mut object = Map::new();
        for (name, argument) in &self.arguments {
            let value = match argument {
                Argument::Value(value) => value.clone(),
                Argument::Type(text) => text.as_str().into(),
            };
            object.insert((*name).to_owned(), value);
        }
        for first in &self.blocks {
            if !object.contains_key(first.kind) {
                let blocks: Vec<_> = self.blocks.iter().filter(|block| block.kind == first.kind).collect();
                object.insert(first.kind.to_owned(), blocks_json(&blocks));
            }
        }
        object.into()
    }
}

/// An object by label, unless a label is missing or repeats.
fn blocks_json(blocks: &[&Block]) -> Json {
    let labels: std::collections::BTreeSet<_> = blocks.iter().filter_map(|block| block.label.as_deref()).collect();
    if labels.len() == blocks.len() {
        return blocks.iter().filter_map(|block| Some((block.label.clone()?, block.body.to_json()))).collect();
    }
    let one = |block: &&Block| match &block.label {
        Some(label) => json!({ label: block.body.to_json() }),
        None => block.body.to_json(),
    };
    blocks.iter().map(one).collect()
}

fn literal(value: &Json) -> String {
    match value {
        Json::String(text) => quoted(text),
        Json::Array(items) => format!("[{}]", items.iter().map(literal).collect::<Vec<_>>().join(", ")),
        Json::Object(members) => object(members.iter().map(|(name, value)| (name.as_str(), literal(value)))),
        _ => value.to_string(),
    }
}

/// `{ name = text, ... }`.
pub(super) fn object<'a>(members: impl Iterator<Item = (&'a str, String)>) -> String {
    let member = |(name, text): (&str, String)| {
        let is_bare = name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
            && !["for", "null", "true", "false"].contains(&name);
        format!("{} = {text}", if is_bare { name.to_owned() } else { quoted(name) })
    };
    let members: Vec<_> = members.map(member).collect();
    if members.is_empty() { "{}".to_owned() } else { format!("{{ {} }}", members.join(", ")) }
}

fn quoted(text: &str) -> String {
    let mut out = String::from('"');
    for (at, c) in text.char_indices() {
        match c {
            '"' | '\\' => out.extend(['\\', c]),
            '\n' => out.push_str("\\n"),
            '$' | '%' if text[at + 1..].starts_with('{') => out.extend([c, c]),
            _ if c.is_control() => drop(write!(out, "\\u{:04x}", c as u32)),
            _ => out.push(c),
        }
    }
    out + "\""
}
