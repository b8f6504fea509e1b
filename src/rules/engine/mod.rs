//! Runs rules over the instances of a deployment.

mod clash;
mod fault;
pub(super) mod functions;
pub(super) mod grammar;
mod inspect;
mod interval;
pub(super) mod reach;
mod reuse;
mod term;
pub(super) mod text;
pub(super) mod walk;
mod wording;
mod world;

use std::sync::Arc;

use rustc_hash::FxHashSet;
use smol_str::SmolStr;

use clash::Claim;
use term::Term;
use walk::{MAX_STEPS, Walker};
use world::World;

use super::language::{Certainty, Rule, Subject, Test};
use super::{Deployment, Rules};
use crate::diagnostic::{Diagnostic, Unchecked, UncheckedKind};

/// What the rules say of a deployment.
#[derive(Default)]
pub(crate) struct Verdict {
    /// Each with the position of its instance.
    pub findings: Vec<(usize, Diagnostic)>,
    /// The rules that a limit has stopped, so that they may have missed something.
    pub unchecked: Vec<Unchecked>,
    /// The instances on which a rule has found something. The finding itself may be about one that they refer to.
    pub faulted: FxHashSet<usize>,
    /// The names of the rules that have looked among all instances, and not only at those that one refers to.
    pub searching_rules: FxHashSet<SmolStr>,
}

impl Rules {
    /// Runs every rule on every instance of its types.
    pub fn verdict(&self, deployment: &Deployment) -> Verdict {
        self.verdict_on(deployment, 0..deployment.instances.len())
    }

    /// Runs the rules on the instances at `positions`, which may read all the others.
    pub fn verdict_on(&self, deployment: &Deployment, positions: impl IntoIterator<Item = usize>) -> Verdict {
        let world = World::new(self, deployment);
        let mut run = Run { world: &world, verdict: Verdict::default(), claims: Vec::new() };
        let is_wanted =
            |rule: &Rule| self.only.as_ref().is_none_or(|only| only.iter().any(|code| code.as_str() == rule.name.name));
        for position in positions.into_iter().filter(|position| !world.profiles[*position].rules.is_empty()) {
            let own = world.instance(position);
            for (rule, subjects) in world.profiles[position].rules.iter().filter(|(rule, _)| is_wanted(rule)) {
                run.apply_all(rule, subjects, position, &own);
            }
        }
        run.finish()
    }

    /// As [`Rules::verdict`], but runs only what `choose` asks for. `choose` is given a function that runs one rule on
    /// one instance, both by their positions, and tells whether that found, claimed or left unchecked anything.
    pub fn judge_chosen(
        &self,
        deployment: &Deployment,
        choose: impl FnOnce(&mut dyn FnMut(usize, usize) -> bool),
    ) -> Verdict {
        let world = World::new(self, deployment);
        let mut run = Run { world: &world, verdict: Verdict::default(), claims: Vec::new() };
        let results = |run: &Run| run.verdict.findings.len() + run.verdict.unchecked.len() + run.claims.len();
        choose(&mut |position, number| {
            let (rule, subjects) = &world.profiles[position].rules[number];
            let earlier = results(&run);
            run.apply_all(rule, subjects, position, &world.instance(position));
            results(&run) > earlier
        });
        run.finish()
    }
}

struct Run<'w, 'a> {
    world: &'w World<'a>,
    verdict: Verdict,
    claims: Vec<Claim<'a>>,
}

impl<'a> Run<'_, 'a> {
    /// Runs a rule on the instance at `position`, once for each of the rule's `subjects` that its type falls under.
    fn apply_all(&mut self, rule: &Arc<Rule>, subjects: &[usize], position: usize, own: &Term<'a>) {
        let is_old = self.world.deployment.instances[position].is_new == Some(false);
        if !(is_old && rule.certainty == Certainty::NewResources) {
            subjects.iter().for_each(|subject| self.apply(rule, &rule.subjects[*subject], own));
        }
    }

    fn apply(&mut self, rule: &Arc<Rule>, subject: &Subject, own: &Term<'a>) {
        let mut walker = Walker::new(self.world, own, &rule.lets, &rule.preamble);
        let rounds = rule.each(subject).map_or_else(|| [own.clone()].into(), |each| walker.eval(each).flatten().terms);
        let (has_seen_secret, found_before) = (walker.has_seen_secret, self.verdict.findings.len());
        for it in rounds.iter() {
            // A part carries its own marks, but what is computed from a secret may have lost them.
            let is_hushed = has_seen_secret && it.part().is_none();
            walker.has_seen_secret = is_hushed;
            walker.reads.clear();
            walker.with("it", it.clone(), |walker| self.round(rule, walker, it, is_hushed));
        }
        if self.verdict.findings.len() > found_before {
            self.verdict.faulted.insert(walker.instance);
        }
        if self.world.has_searched.take() {
            self.verdict.searching_rules.insert(rule.name.name.clone());
        }
        if walker.is_cut_off {
            let instance = &self.world.deployment.instances[walker.instance];
            self.verdict.unchecked.push(Unchecked {
                kind: UncheckedKind::Value,
                subject: format!("the rule `{}` on {}", rule.name.name, instance.address),
                reason: format!("it takes more than {MAX_STEPS} steps, or nests too deeply"),
                span: instance.body.span,
                source: None,
            });
        }
    }

    fn round(&mut self, rule: &Arc<Rule>, walker: &mut Walker<'_, 'a>, it: &Term<'a>, is_hushed: bool) {
        if rule.when.as_ref().is_some_and(|when| !walker.is_surely(when, true)) {
            return;
        }
        // What a test reads comes before what the guard has read, so that the finding stands there.
        let guard_reads = std::mem::take(&mut walker.reads);
        let mut report = |walker: &mut Walker<'_, 'a>, fault, is_hushed| {
            walker.reads.extend(guard_reads.iter().cloned());
            self.verdict.findings.extend(walker.finding(rule, fault, is_hushed));
        };
        for (test, expr) in &rule.tests {
            walker.reads.clear();
            match test {
                Test::Value(_) => {}
                Test::Unique | Test::Disjoint => {
                    self.world.has_searched.set(true);
                    self.claims.extend(walker.claims(rule, *test, expr, it).into_iter().flatten())
                }
                _ => walker.faults(rule, *test, expr).into_iter().for_each(|fault| report(walker, fault, is_hushed)),
            }
        }
        let value_tests = || {
            rule.tests
                .iter()
                .filter_map(|(test, expr)| if let Test::Value(test) = test { Some((*test, expr)) } else { None })
        };
        if value_tests().next().is_none() {
            return;
        }
        walker.reads.clear();
        let values = rule.value.as_ref().map_or_else(|| it.clone(), |value| walker.eval(value)).flatten();
        let (value_reads, has_seen_secret) = (std::mem::take(&mut walker.reads), walker.has_seen_secret);
        for value in values.terms.iter() {
            walker.has_seen_secret = has_seen_secret;
            walker.reads.clone_from(&value_reads);
            walker.with("value", value.clone(), |walker| {
                let mut all = value_tests().map(|(test, expr)| walker.value_faults(rule, test, expr, value));
                for fault in all.find(|faults| !faults.is_empty()).unwrap_or_default() {
                    report(walker, fault, is_hushed || (has_seen_secret && value.part().is_none()));
                }
            });
        }
    }

    fn finish(mut self) -> Verdict {
        let world = self.world;
        for [claim, other] in clash::clashes(&mut self.claims, world) {
            let (rule, own) = (&claim.rule, world.instance(claim.instance));
            let mut walker = Walker::new(world, &own, &rule.lets, &rule.preamble);
            walker.bindings.push(("it".into(), claim.it.clone()));
            let Some((instance, mut finding)) = walker.finding(rule, claim.fault(), claim.has_secret) else { continue };
            let address = world.address(other.instance);
            let label = walker
                .statement(&other.place, other.has_secret)
                .map_or_else(|| format!("it clashes with {address}"), |statement| format!("in {address}, {statement}"));
            match other.place.part().and_then(|part| walker.spans(part).0) {
                Some(span) if Some(span) != finding.span => finding = finding.with_related(span, label),
                _ => finding.notes.insert(0, label),
            }
            self.verdict.findings.push((instance, finding));
        }
        self.verdict
    }
}
