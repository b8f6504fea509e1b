//! Runs the cloud rules on a template. They are written for Terraform's types, so each resource is translated first.

mod branches;
mod instances;
mod names;
mod translate;
mod vocabulary;

use rustc_hash::FxHashSet;

use super::checker::Checker;
use crate::diagnostic::Diagnostic;
use crate::rules::{Deployment, Rules};
use crate::schema::Entry;
use crate::value::Value;
use branches::Guard;
use instances::Translation;
pub(super) use names::Counterparts;
use names::Names;
#[cfg(feature = "internals")]
pub use names::mistakes_in_names;
use vocabulary::TemplateVocabulary;

/// What the limit on work is charged for each resource of the template, each time that the rules run on a branch.
const WORK_PER_RESOURCE: usize = 16;

impl<'t> Checker<'t> {
    /// The rules to run in this pass. A macro may rewrite anything, so under one they prove nothing.
    fn cloud_rules(&self) -> Option<&'t Rules> {
        self.validator.rules.as_deref().filter(|_| self.is_last_pass() && self.template.macros.is_empty())
    }

    /// Makes `value` remember that it is the `Ref`, or an attribute, of the resource at `position`.
    pub fn linked(&mut self, position: usize, attribute: &str, value: Value) -> Value {
        if self.cloud_rules().is_none() || !self.can_afford(self.template.resources.items[position].value.pairs().len())
        {
            return value;
        }
        let Some(name) = self.counterpart(position).and_then(|it| it.gives.get(attribute)) else { return value };
        let instance = self.lineages.of_instance(position, Value::object([(name, value.clone())]));
        instance.get(name).cloned().unwrap_or(value)
    }

    pub fn check_cloud_rules(&mut self, properties: &[Option<Entry>]) {
        let Some(rules) = self.cloud_rules() else { return };
        let translation = self.translation(properties);
        let mut found_by_rules = self.judge(rules, &translation, 0..translation.instances.len());
        self.judge_branches(rules, properties, translation, &mut found_by_rules);

        let errors = self.findings.diagnostics.iter().filter(|found| found.is_error());
        let refused: FxHashSet<_> = errors.filter_map(|found| found.span).collect();
        found_by_rules.retain(|found| found.span.is_none_or(|span| !refused.contains(&span)));
        // A rule's catalogue says more of an unknown name than the schema's list does.
        let judged: FxHashSet<_> = found_by_rules.iter().map(|found| found.span).collect();
        self.findings.diagnostics.retain(|found| !(found.is_softened_by_version && judged.contains(&found.span)));
        self.findings.diagnostics.extend(found_by_rules);
    }

    /// Runs the rules on the instances at `positions`.
    fn judge(
        &mut self,
        rules: &Rules,
        Translation { instances, readings }: &Translation,
        positions: impl IntoIterator<Item = usize>,
    ) -> Vec<Diagnostic> {
        let deployment = Deployment {
            instances,
            lineages: &self.lineages,
            sources: self.validator.sources,
            // What Terraform declares as a resource of its own is often a property here, so no list is whole.
            is_complete: false,
            vocabulary: Some(&TemplateVocabulary { instances, readings }),
        };
        let mut verdict = rules.verdict_on(&deployment, positions);
        self.findings.unchecked.extend(verdict.unchecked);
        verdict.findings.retain(|(_, finding)| !Names::get().not_for_templates.contains_key(finding.code.as_str()));
        let with_origin = |(position, finding): (usize, Diagnostic)| {
            finding.with_note(format!("the rule is written for Terraform's {}", instances[position].type_name))
        };
        verdict.findings.into_iter().map(with_origin).collect()
    }

    /// Runs the rules once more for each branch of `Fn::If`, on the resources that have it, and adds what is new.
    fn judge_branches(
        &mut self,
        rules: &Rules,
        properties: &[Option<Entry>],
        mut translation: Translation,
        found: &mut Vec<Diagnostic>,
    ) {
        let has_rules = |position: usize| self.counterpart(position).is_some() || !self.parts(position).is_empty();
        let written = properties.iter().enumerate().filter_map(|(position, it)| Some((position, it.as_ref()?)));
        let guards = branches::guards(written.filter(|(position, _)| has_rules(*position)));
        let mut known: FxHashSet<_> = found.iter().map(|finding| (finding.code, finding.span)).collect();
        for (guard, positions) in guards {
            let bytes = positions.iter().map(|it| self.template.resources.items[*it].value.span.range().len());
            if !self.can_afford(bytes.sum::<usize>() + properties.len() * WORK_PER_RESOURCE) {
                return;
            }
            let holders: Vec<_> = positions.into_iter().filter_map(|it| Some((it, properties[it].as_ref()?))).collect();
            translation.truncate(properties.len());
            for mut finding in self.judge_under(rules, &guard, &holders, &mut translation) {
                if known.insert((finding.code, finding.span)) {
                    // No deployment may ever take the branch.
                    finding.soften(format!("this holds only where {}", branches::described(&guard)));
                    found.push(finding);
                }
            }
        }
    }

    /// Judges some resources with the conditions of `guard` decided, and then puts their instances back.
    fn judge_under(
        &mut self,
        rules: &Rules,
        guard: &Guard,
        holders: &[(usize, &Entry)],
        translation: &mut Translation,
    ) -> Vec<Diagnostic> {
        if !self.can_hold(guard) {
            return Vec::new();
        }
        let (first_part, mut undecided) = (translation.instances.len(), Vec::new());
        self.assumptions.clone_from(guard);
        for &(position, properties) in holders {
            let instance = std::mem::replace(&mut translation.instances[position], self.placeholder(position));
            undecided.push((position, instance, translation.readings[position].take()));
            self.translate(position, &branches::decided(properties, guard), translation);
        }
        self.assumptions.clear();
        let positions = holders.iter().map(|(position, _)| *position).chain(first_part..translation.instances.len());
        let found = self.judge(rules, translation, positions);
        for (position, instance, reading) in undecided {
            (translation.instances[position], translation.readings[position]) = (instance, reading);
        }
        found
    }
}
