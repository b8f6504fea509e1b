//! One block of a schema file, checked for names that do not belong in it.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use crate::diagnostic::{Diagnostic, Findings, nearest};
use crate::eval::constant;
use crate::provider::codes;
use crate::source::Span;
use crate::syntax::hcl::{Attribute, Block, Body, Ident};
use crate::value::Value;

/// Lists of names that may stand in a section.
pub(super) type Names<'a> = &'a [&'a [&'a str]];

const UNLABELLED: &[&str] = &["config", "element", "rule", "keys", "values", "all", "any", "relations", "additional"];

pub(super) fn invalid(message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(codes::INVALID_SCHEMA_FILE, message)
}

fn label_count(kind: &str) -> usize {
    usize::from(!UNLABELLED.contains(&kind))
}

pub(super) struct Section<'a> {
    body: Cow<'a, Body>,
    pub header: Span,
    /// Positions in `body` of the arguments and the blocks that belong here.
    arguments: Vec<usize>,
    blocks: Vec<usize>,
}

impl<'a> Section<'a> {
    pub fn of(block: &'a Block, arguments: Names, blocks: Names, findings: &mut Findings) -> Self {
        Self::new(&block.body, block.header, arguments, blocks, findings)
    }

    pub fn new(body: &'a Body, header: Span, arguments: Names, blocks: Names, findings: &mut Findings) -> Self {
        let has = |names: Names, name: &str| names.iter().any(|list| list.contains(&name));
        let body = body.structured(|name| has(blocks, name).then(|| label_count(name)), findings);
        let stray = |name: &Ident| match (has(arguments, &name.name), has(blocks, &name.name)) {
            (true, _) => invalid(format!("`{}` is an argument, and needs an equals sign", name.name)).at(name.span),
            (_, true) => invalid(format!("`{}` is a block, and takes no equals sign", name.name)).at(name.span),
            _ => invalid(format!("`{}` does not belong here", name.name))
                .at(name.span)
                .suggesting(nearest(&name.name, arguments.iter().chain(blocks).copied().flatten().copied()), None),
        };
        let (mut kept_arguments, mut kept_blocks) = (Vec::new(), Vec::new());
        for (position, Attribute { name, .. }) in body.attributes.iter().enumerate() {
            if has(arguments, &name.name) { kept_arguments.push(position) } else { findings.push(stray(name)) }
        }
        for (position, Block { kind, labels, header, .. }) in body.blocks.iter().enumerate() {
            if !has(blocks, &kind.name) {
                findings.push(stray(kind));
            } else if labels.len() != label_count(&kind.name) {
                let wanted = ["no label", "one label, its name"][label_count(&kind.name)];
                findings.push(invalid(format!("`{}` takes {wanted}", kind.name)).at(*header));
            } else {
                kept_blocks.push(position);
            }
        }
        Self { body, header, arguments: kept_arguments, blocks: kept_blocks }
    }

    pub fn arguments(&self) -> impl Iterator<Item = &Attribute> {
        self.arguments.iter().map(|&position| &self.body.attributes[position])
    }

    pub fn argument(&self, name: &str) -> Option<&Attribute> {
        self.arguments().find(|argument| argument.name.name == name)
    }

    /// The argument's place, or else the header.
    pub fn span_of(&self, name: &str) -> Span {
        self.argument(name).map_or(self.header, Attribute::span)
    }

    /// Each has as many labels as its kind takes.
    pub fn blocks_among(&self, kinds: &[&str]) -> impl Iterator<Item = &Block> {
        let blocks = self.blocks.iter().map(|&position| &self.body.blocks[position]);
        blocks.filter(|block| kinds.contains(&block.kind.name.as_str()))
    }

    /// The same, but a block with the label of an earlier one is reported and left out.
    pub fn distinct_blocks(&self, kinds: &[&str], findings: &mut Findings) -> Vec<&Block> {
        let mut seen = FxHashMap::default();
        let mut is_first = |block: &Block| {
            let name = &block.labels.first().unwrap_or(&block.kind).name;
            let Some(earlier) = seen.insert(name.clone(), block.header) else { return true };
            findings.push(
                invalid(format!("`{name}` is declared twice")).at(block.header).with_related(earlier, "also here"),
            );
            false
        };
        self.blocks_among(kinds).filter(|block| is_first(block)).collect()
    }

    /// An argument's value, as `convert` reads it. `wanted` says what that takes.
    pub fn value<T>(
        &self,
        name: &str,
        wanted: &str,
        findings: &mut Findings,
        convert: impl FnOnce(&Value) -> Option<T>,
    ) -> Option<T> {
        let expr = &self.argument(name)?.value;
        let value = Some(constant(expr, findings)).filter(Value::is_wholly_known)?;
        let converted = convert(&value);
        if converted.is_none() {
            findings.push(invalid(format!("`{name}` must be {wanted}")).at(expr.span));
        }
        converted
    }

    pub fn text(&self, name: &str, findings: &mut Findings) -> Option<String> {
        self.value(name, "a string", findings, text_of)
    }

    pub fn texts(&self, name: &str, findings: &mut Findings) -> Option<Vec<String>> {
        self.value(name, "a list of strings", findings, |value| value.as_slice()?.iter().map(text_of).collect())
    }

    pub fn flag(&self, name: &str, findings: &mut Findings) -> Option<bool> {
        self.value(name, "true or false", findings, Value::as_bool)
    }

    pub fn number(&self, name: &str, findings: &mut Findings) -> Option<f64> {
        self.value(name, "a number", findings, number_of)
    }

    pub fn count<T: TryFrom<i64>>(&self, name: &str, findings: &mut Findings) -> Option<T> {
        self.value(name, "a whole number, not negative and not too large", findings, |value| {
            value.as_i64()?.try_into().ok()
        })
    }

    /// One of a few words, as what it stands for.
    pub fn choice<T: Clone>(&self, name: &str, choices: &[(&str, T)], findings: &mut Findings) -> Option<T> {
        let word = self.text(name, findings)?;
        let chosen = choices.iter().find(|(known, _)| *known == word).map(|(_, meaning)| meaning.clone());
        if chosen.is_none() {
            let words: Vec<_> = choices.iter().map(|(known, _)| *known).collect();
            let finding = invalid(format!("`{name}` must be one of {}", words.join(", "))).at(self.span_of(name));
            findings.push(finding.suggesting(nearest(&word, words), None));
        }
        chosen
    }
}

pub(super) fn text_of(value: &Value) -> Option<String> {
    value.as_str().map(str::to_owned)
}

pub(super) fn number_of(value: &Value) -> Option<f64> {
    value.as_f64().filter(|number| number.is_finite())
}
