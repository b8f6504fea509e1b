//! Lists the instances of a plan for the cloud rules, and records what those find.

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::Plan;
use super::instance::Position;
use crate::diagnostic::{Diagnostic, PathStep, Stage};
use crate::provider::TypeKind;
use crate::rules::{self, Deployment, Existence, Rules};
use crate::schema::{Content, Entry, Origin};
use crate::source::Span;
use crate::terraform::check::Repetition;
use crate::terraform::module::{Item, ItemId, ProviderAddress};
use crate::value::Marks;

/// The instances of resources, data sources and provider blocks, in the order of their evaluation.
#[derive(Default)]
pub(super) struct Listing {
    instances: Vec<rules::Instance>,
    positions: Vec<Position>,
    /// The number of each provider block that has one instance, by its module instance and item.
    providers: FxHashMap<(usize, ItemId), usize>,
    /// Some block or module could not be evaluated.
    pub has_gaps: bool,
}

enum Configuration {
    /// The module instance and the item of a `provider` block: a module's own, or a caller's.
    Block(usize, ItemId),
    /// The root module's default, which has no block.
    Implied,
    Unknown,
}

fn unknown_provider(address: &ProviderAddress) -> rules::Instance {
    rules::Instance {
        kind: TypeKind::Provider,
        type_name: address.local_name.clone(),
        address: format!("provider.{address}"),
        body: Entry { content: Content::Object(Vec::new()), span: None, origin: Origin::Interpolated },
        schema: None,
        existence: Existence::Maybe,
        provider: None,
        is_new: None,
    }
}

impl Plan<'_> {
    /// Adds an instance, and gives its number.
    pub(super) fn list(&self, position: &Position, kind: TypeKind, type_name: &SmolStr, body: Entry) -> usize {
        let binding = &self.checked[self.instance(position.instance).node].facts.bindings[position.item];
        let instance = rules::Instance {
            kind,
            type_name: type_name.clone(),
            address: self.address(position),
            body,
            schema: binding.schema.as_ref().map(|(schema, _)| schema.clone()),
            existence: if position.is_stand_in { Existence::Maybe } else { Existence::Sure },
            provider: None,
            is_new: None,
        };
        let listing = &mut *self.listing.borrow_mut();
        let number = listing.instances.len();
        if kind == TypeKind::Provider && matches!(position.repetition, Repetition::Single) {
            listing.providers.insert((position.instance, position.item), number);
        }
        listing.instances.push(instance);
        listing.positions.push(position.clone());
        number
    }

    /// Lists the stand-ins too, and runs the rules on all instances.
    pub(super) fn judge(&self, rules: &Rules) {
        let Some(lineages) = self.run.runtime.lineages() else { return };
        self.evaluate_stand_ins();
        let Listing { mut instances, mut positions, providers, has_gaps } = self.listing.take();
        for number in 0..instances.len() {
            let position = positions[number].clone();
            let Item::Resource(resource) = &self.module(position.instance).items[position.item] else { continue };
            let listed = match self.configuration(position.instance, &resource.provider) {
                Configuration::Implied => continue,
                Configuration::Block(instance, item) => providers.get(&(instance, item)).copied(),
                Configuration::Unknown => None,
            };
            // It may be for any region or account, so it must not count as the same as any other.
            instances[number].provider = Some(listed.unwrap_or(instances.len()));
            if listed.is_none() {
                instances.push(unknown_provider(&resource.provider));
                positions.push(position);
            }
        }
        let has_gaps = has_gaps || self.run.tree.nodes.iter().any(|node| node.module.is_broken());
        let sources = self.run.sources;
        let deployment =
            Deployment { instances: &instances, lineages, sources, is_complete: !has_gaps, vocabulary: None };
        let verdict = rules.verdict(&deployment);
        if self.focus.is_some_and(|focus| !focus.lists_all) && !verdict.searching_rules.is_empty() {
            self.is_focus_too_narrow.set(true);
        }
        self.record.borrow_mut().add_verdict(&verdict, |number| self.source(&positions[number]));
        for (number, mut finding) in verdict.findings {
            if finding.stage == Stage::Apply && finding.is_error() && self.is_ignored(&positions[number], &finding) {
                finding.soften("this stops a new resource; for one that exists, `ignore_changes` holds the value back");
            }
            let written = self.written_at(&instances[number].body, &finding);
            self.record_finding(&positions[number], finding, written);
        }
    }

    /// Whether `ignore_changes` covers the argument that a finding is about, or a part of it.
    fn is_ignored(&self, position: &Position, finding: &Diagnostic) -> bool {
        let Item::Resource(resource) = &self.module(position.instance).items[position.item] else { return false };
        let mut ignored = resource.lifecycle.ignored.iter().filter_map(|steps| steps.first()?.as_path_step());
        resource.lifecycle.ignores_all || ignored.any(|step| finding.path.steps().first() == Some(&step))
    }

    /// What configures a provider in one instance of a module.
    fn configuration(&self, instance: usize, address: &ProviderAddress) -> Configuration {
        let module = self.module(instance);
        if let Some(&id) = module.names.get(&address.name())
            && matches!(&module.items[id], Item::Provider(block) if !block.is_empty())
        {
            return Configuration::Block(instance, id);
        }
        let Some(caller) = self.instance(instance).caller.clone() else {
            return if address.alias.is_empty() { Configuration::Implied } else { Configuration::Unknown };
        };
        let parent = self.module(caller.instance);
        let Item::Call(call) = &parent.items[caller.item] else { return Configuration::Unknown };
        if let Some((_, passed)) = call.providers.iter().find(|(inside, _)| inside.name() == address.name()) {
            return self.configuration(caller.instance, passed);
        }
        let is_inherited =
            address.alias.is_empty() && parent.source_of(&address.local_name) == module.source_of(&address.local_name);
        if is_inherited { self.configuration(caller.instance, address) } else { Configuration::Unknown }
    }

    /// Where the value that a finding is about was written, unless it is a secret.
    fn written_at(&self, body: &Entry, finding: &Diagnostic) -> Option<Span> {
        let (entry, rest) = body.descend(finding.path.steps());
        let whole = entry.untyped();
        if finding.path.is_empty() || whole.deep_marks().has(Marks::SECRET) {
            return None;
        }
        let value = rest.iter().try_fold(&whole, |value, step| match step {
            PathStep::Index(index) => value.as_slice()?.get(*index),
            PathStep::Attribute(name) | PathStep::Key(name) => value.get(name),
        });
        self.run.runtime.lineages()?.span(value.unwrap_or(&whole))
    }
}
