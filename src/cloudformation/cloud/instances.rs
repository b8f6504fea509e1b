//! Turns a template's resources into the instances that the rules read.

use std::sync::Arc;

use super::names::{Counterpart, Names};
use super::vocabulary::Reading;
use crate::cloudformation::checker::Checker;
use crate::cloudformation::entries::{self, computed};
use crate::cloudformation::resources::Class;
use crate::cloudformation::template;
use crate::provider::TypeKind;
use crate::rules::{Existence, Instance};
use crate::schema::{Content, Entry};
use crate::syntax::yaml::{Node, Pair};
use crate::value::Value;

/// A template as the rules read it: each resource at its own position, and then the parts of resources.
#[derive(Default)]
pub(super) struct Translation {
    pub instances: Vec<Instance>,
    pub readings: Vec<Option<Reading>>,
}

impl Translation {
    fn push(&mut self, instance: Instance, reading: Option<Reading>) {
        self.instances.push(instance);
        self.readings.push(reading);
    }

    pub fn truncate(&mut self, count: usize) {
        self.instances.truncate(count);
        self.readings.truncate(count);
    }
}

impl Checker<'_> {
    pub(super) fn counterpart(&self, position: usize) -> Option<&'static Counterpart> {
        let resource = &self.template.resources.items[position].value;
        let counterpart = Names::get().types.get(resource.get("Type")?.text()?)?;
        let exception = counterpart.unless.as_ref().and_then(|name| resource.get("Properties")?.get(name));
        exception.is_none().then_some(counterpart)
    }

    pub(super) fn parts(&self, position: usize) -> &'static [Counterpart] {
        let type_name = self.template.resources.items[position].value.get("Type").and_then(Node::text);
        type_name.and_then(|name| Names::get().parts.get(name)).map_or(&[], Vec::as_slice)
    }

    pub(super) fn translation(&self, properties: &[Option<Entry>]) -> Translation {
        let mut translation = Translation::default();
        (0..properties.len()).for_each(|position| translation.push(self.placeholder(position), None));
        for (position, properties) in properties.iter().enumerate() {
            if let Some(properties) = properties {
                self.translate(position, properties, &mut translation);
            }
        }
        translation
    }

    /// Puts the resource's counterpart at its position among the instances, and those of its parts at their end.
    pub(super) fn translate(&self, position: usize, properties: &Entry, translation: &mut Translation) {
        let item = self.template.resources.items[position];
        let (Class::Typed(known) | Class::Serverless(known)) = &self.classes[position] else { return };
        let Some(existence) = self.existence(item) else { return };
        let is_written_out = |object: &Entry| matches!(object.content, Content::Object(_));
        let read = |counterpart: &'static Counterpart, object: &Entry| {
            let schema = self.validator.counterparts.schema(&counterpart.type_name)?;
            let reading = Reading { counterpart, resource_type: Arc::clone(known) };
            let span = if counterpart.each.is_empty() { Some(item.key_span) } else { object.span };
            let instance = Instance {
                kind: TypeKind::Resource,
                type_name: counterpart.type_name.clone(),
                body: Entry { span, ..reading.translator().body("", &schema.root, object, reading.properties()) },
                schema: Some(schema),
                existence: existence.clone(),
                ..self.placeholder(position)
            };
            Some((instance, Some(reading)))
        };
        let counterpart = self.counterpart(position).filter(|_| is_written_out(properties));
        if let Some(whole) = counterpart.and_then(|counterpart| read(counterpart, properties)) {
            (translation.instances[position], translation.readings[position]) = whole;
        }
        for part in self.parts(position) {
            entries::visit(properties, &part.each, &mut |object, is_conditional| {
                let is_there = part.needs.as_ref().is_none_or(|name| entries::member_value(object, name).is_some());
                if is_there
                    && is_written_out(object)
                    && !is_conditional
                    && let Some((instance, reading)) = read(part, object)
                {
                    translation.push(instance, reading);
                }
            });
        }
    }

    /// `None` for a resource that is never created, or that a macro may rewrite.
    fn existence(&self, item: &Pair) -> Option<Existence> {
        if template::is_open(&item.value) || self.template.is_switched_off(&item.value) {
            return None;
        }
        match item.value.get("Condition").and_then(Node::text) {
            None => Some(Existence::Sure),
            Some(name) => self.can_hold(&[(name.into(), true)]).then(|| Existence::Under(name.into())),
        }
    }

    /// Keeps a resource's position among the instances. No rule is about it.
    pub(super) fn placeholder(&self, position: usize) -> Instance {
        let item = self.template.resources.items[position];
        Instance {
            kind: TypeKind::Data,
            type_name: "".into(),
            address: item.key.to_string(),
            body: computed(Value::DYNAMIC, item.key_span),
            schema: None,
            existence: Existence::Maybe,
            provider: None,
            is_new: None,
        }
    }
}
