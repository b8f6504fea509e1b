//! Words the findings of the cloud rules with the names that a template uses.

use std::sync::Arc;

use super::names::{Counterpart, HERE, Names, UNKNOWN, UNSET};
use super::translate::Translator;
use crate::cloudformation::pack::ResourceType;
use crate::rules::{Instance, Vocabulary};
use crate::schema::SchemaMap;

/// How many blocks deep a bare name in a rule's sentence is looked for.
const MAX_SEARCH_DEPTH: usize = 3;

/// How a resource, or a part of one, was read as an instance.
pub(super) struct Reading {
    pub counterpart: &'static Counterpart,
    pub resource_type: Arc<ResourceType>,
}

pub(super) struct TemplateVocabulary<'a> {
    pub instances: &'a [Instance],
    /// For each instance. A placeholder has none.
    pub readings: &'a [Option<Reading>],
}

impl Reading {
    pub fn translator(&self) -> Translator<'_> {
        Translator { counterpart: self.counterpart, definitions: &self.resource_type.schema.definitions }
    }

    /// The schema of the object that the instance is read from.
    pub fn properties(&self) -> Option<&SchemaMap> {
        self.translator().map_at(Some(&self.resource_type.schema.root), &self.counterpart.each.join("."))
    }

    /// The properties that lead to the argument at `path`, and how many of its steps they stand for.
    fn properties_of(&self, path: &[&str]) -> (Vec<&str>, usize) {
        let (translator, mut holder, mut names) = (self.translator(), self.properties(), Vec::new());
        for (depth, name) in path.iter().enumerate() {
            let choices = translator.path_of(&path[..=depth].join("."), name, holder);
            match choices.and_then(|choices| choices.split('|').next()) {
                None | Some(UNKNOWN | UNSET) => return (names, depth),
                Some(HERE) => {}
                Some(property) => {
                    names.extend(property.split('.').filter(|step| !step.contains('=')));
                    holder = translator.map_at(holder, property);
                }
            }
        }
        (names, path.len())
    }
}

impl TemplateVocabulary<'_> {
    /// The template's name for a word of a rule's sentence, if that is the name of a type or of an argument.
    fn word(&self, instance: usize, word: &str) -> Option<String> {
        if let Some(name) = type_or_attribute(word) {
            return Some(name);
        }
        if word.contains('.') {
            return self.argument(instance, word);
        }
        let mut path = path_to(word, &self.instances[instance].schema.as_ref()?.root, MAX_SEARCH_DEPTH)?;
        path.reverse();
        let reading = self.readings[instance].as_ref()?;
        let (names, depth) = reading.properties_of(&path);
        // The sentence leaves out the blocks around the argument, so the properties that they stand for go too.
        let (around, _) = reading.properties_of(&path[..path.len() - 1]);
        (depth == path.len() && names.len() > around.len()).then(|| names[around.len()..].join("."))
    }
}

impl Vocabulary for TemplateVocabulary<'_> {
    fn argument(&self, instance: usize, path: &str) -> Option<String> {
        let steps: Vec<&str> = path.split('.').collect();
        let (mut names, depth) = self.readings[instance].as_ref()?.properties_of(&steps);
        if names.is_empty() {
            return None;
        }
        // What is left are the keys of a document, which are the same in both languages.
        names.extend(&steps[depth..]);
        Some(names.join("."))
    }

    fn reference(&self, instance: usize, attribute: &str) -> Option<String> {
        let id = &self.instances[instance].address;
        Some(match given_as(self.readings[instance].as_ref()?.counterpart, attribute)? {
            "Ref" => format!("!Ref {id}"),
            name => format!("!GetAtt {id}.{name}"),
        })
    }

    fn sentence(&self, instance: usize, text: &str) -> String {
        let is_in_word = |letter: char| letter.is_ascii_alphanumeric() || "_.".contains(letter);
        let mut sentence = String::new();
        for piece in text.split_inclusive(|letter| !is_in_word(letter)) {
            let word = piece.trim_end_matches(|letter| !is_in_word(letter) || letter == '.');
            // A name without an underscore, such as `role`, reads as well as the property's would.
            let name = word.contains('_').then(|| self.word(instance, word)).flatten();
            sentence.push_str(name.as_deref().unwrap_or(word));
            sentence.push_str(&piece[word.len()..]);
        }
        sentence
    }
}

/// `Ref`, or else the attribute of `Fn::GetAtt`, that stands for an attribute of the counterpart.
fn given_as<'c>(counterpart: &'c Counterpart, attribute: &str) -> Option<&'c str> {
    let names = counterpart.gives.iter().filter(|(_, given)| *given == attribute).map(|(name, _)| name.as_str());
    names.min_by_key(|name| *name != "Ref")
}

/// The template's words for a type of the provider, or for `TYPE.attribute`.
fn type_or_attribute(word: &str) -> Option<String> {
    let (type_name, attribute) = word.split_once('.').unwrap_or((word, ""));
    let (name, counterpart) = Names::get().types.iter().find(|(_, it)| it.type_name == type_name)?;
    if attribute.is_empty() {
        return Some(name.to_string());
    }
    Some(format!("the {} of an {name}", given_as(counterpart, attribute).unwrap_or(attribute)))
}

/// The steps to an argument of this name, the last one first. One of the block itself goes before those within it.
fn path_to<'s>(name: &'s str, block: &'s SchemaMap, depth: usize) -> Option<Vec<&'s str>> {
    if block.get(name).is_some() {
        return Some(vec![name]);
    }
    let inner_depth = depth.checked_sub(1)?;
    block.attributes.iter().find_map(|(holder, attribute)| {
        let mut path = path_to(name, attribute.node.shape.body()?, inner_depth)?;
        path.push(holder);
        Some(path)
    })
}
