//! Runs the cloud rules on planned values.
//!
//! A large plan has many instances of few blocks, and they differ in few arguments. So a rule runs only where it could
//! find something that is about to be sent, and not again on the same arguments.

mod agenda;
mod batch;
mod outline;
mod written;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::action::Actions;
use super::context::Plan;
use super::document::ResourceChange;
use super::json::{self, Members, Raw};
use super::subject::{Side, Subject};
use super::{Gate, parallel};
use crate::diagnostic::{Diagnostic, Findings, PathStep, Stage, Unchecked, UncheckedKind};
use crate::eval::Lineages;
use crate::provider::{LockFile, TypeKind};
use crate::rules::{Deployment, Existence, Instance, Reach};
use crate::schema::{Content, Entry, Origin, Schema};
use crate::value::{Marks, Value};
use batch::Batch;
use outline::Matchers;

type Change<'a> = &'a ResourceChange<'a>;

/// A type that has rules and a schema.
struct Ruled {
    schema: Arc<Schema>,
    /// One for each of its rules.
    reaches: Vec<Reach>,
    matchers: Matchers,
}

/// Each finding with the position of its change, in the plan's order.
pub(super) fn judge(gate: &Gate<'_>, plan: &Plan<'_>, findings: &mut Findings) -> Vec<(usize, Diagnostic)> {
    let changes = plan.document.changes();
    if !changes.iter().any(|change| change.actions().meets(Actions::WRITE)) {
        return Vec::new();
    }
    let types = ruled_types(gate, changes);
    let planned = changes.iter().filter(|change| change.is_planned());
    let mut ruled: Vec<_> = planned.filter_map(|change| Some((change, types.get(&type_key(change))?))).collect();
    if !ruled.iter().any(|(change, _)| change.actions().meets(Actions::WRITE)) {
        return Vec::new();
    }
    if plan.document.configuration.is_none() {
        findings.skip(UncheckedKind::Value, "the cloud rules", "the plan does not hold its configuration", None);
        return Vec::new();
    }
    // Of two instances that clash the later is blamed, and that must be the one that the plan changes.
    ruled.sort_by_cached_key(|(change, _)| (is_new(change), change.actions().meets(Actions::UPDATE)));

    let mut batches = parallel::map_batches(&ruled, |changes| Batch::prepare(plan, changes));
    let instances = join(gate, plan, &mut batches);
    let judged: Vec<_> = batches.iter().flat_map(|batch| &batch.entries).map(|entry| entry.change).collect();
    let (found, mut unchecked) = run(gate, &instances, &batches);
    parallel::discard(instances);
    unchecked.iter_mut().for_each(|item| item.subject = plan.secrets.hide_in_keys(&item.subject));
    unchecked.sort_by(|a, b| a.subject.cmp(&b.subject));
    findings.unchecked.extend(unchecked);
    let found = found.into_iter();
    let found = found.filter_map(|(instance, finding)| Some((changes.element_offset(judged.get(instance)?)?, finding)));
    let mut found: Vec<_> = found.filter(|(at, finding)| is_about_to_be_sent(&changes[*at], finding)).collect();
    found.sort_by_key(|(at, finding)| (*at, finding.code.as_str()));
    found
}

fn type_key<'a>(change: Change<'a>) -> (&'a str, &'a str) {
    (&change.type_name, &change.provider_name)
}

fn is_new(change: &ResourceChange<'_>) -> bool {
    change.actions().meets(Actions::CREATE | Actions::REPLACE)
}

fn ruled_types<'a>(gate: &Gate<'_>, changes: &'a [ResourceChange<'a>]) -> FxHashMap<(&'a str, &'a str), Ruled> {
    let mut samples = FxHashMap::default();
    for change in changes.iter().filter(|change| change.is_planned()) {
        samples.insert(type_key(change), change);
    }
    let ruled = |change: &Change<'a>| {
        let reaches = Some(gate.rules.reaches(&change.type_name)).filter(|reaches| !reaches.is_empty())?;
        let (source, lock) = (change.provider_source(), LockFile::default());
        let schema = gate.catalog.schemas_for_plan(&source, TypeKind::Resource, &change.type_name, &lock).next()?;
        Some((type_key(change), Ruled { schema, matchers: Matchers::new(&reaches), reaches }))
    };
    parallel::map(&Vec::from_iter(samples.into_values()), ruled).into_iter().flatten().collect()
}

/// Takes the instances out of the batches, and adds those of their providers.
fn join(gate: &Gate<'_>, plan: &Plan<'_>, batches: &mut [Batch<'_>]) -> Vec<Instance> {
    let count: usize = batches.iter().map(|batch| batch.entries.len()).sum();
    let (mut instances, mut providers, mut positions) =
        (Vec::with_capacity(count + 1), Vec::new(), FxHashMap::default());
    for batch in batches {
        batch.start = instances.len();
        for (instance, entry) in std::mem::take(&mut batch.instances).into_iter().zip(&batch.entries) {
            let provider = *positions.entry(entry.provider_key).or_insert_with(|| {
                let block = json::member(plan.configuration.providers, entry.provider_key);
                providers.push(provider_instance(gate, entry.change, block));
                count + providers.len() - 1
            });
            instances.push(Instance { provider: Some(provider), ..instance });
        }
    }
    instances.append(&mut providers);
    instances
}

/// The first job is the rules that compare instances, since those must see all. Each batch is one more.
fn run(gate: &Gate<'_>, instances: &[Instance], batches: &[Batch<'_>]) -> (Vec<(usize, Diagnostic)>, Vec<Unchecked>) {
    let verdicts = parallel::workers(batches.len() + 1, |queue| {
        // Without the references, no rule can know that nothing points at an instance.
        let lineages = &Lineages::default();
        let deployment =
            Deployment { instances, lineages, sources: gate.sources, is_complete: false, vocabulary: None };
        gate.rules.judge_chosen(&deployment, |run_rule| {
            while let Some(job) = queue.take() {
                match job.checked_sub(1) {
                    None => batches.iter().for_each(|batch| batch.run(true, run_rule)),
                    Some(number) => batches[number].run(false, run_rule),
                }
            }
        })
    });
    let (mut found, mut unchecked) = (Vec::new(), Vec::new());
    for verdict in verdicts {
        found.extend(verdict.findings);
        unchecked.extend(verdict.unchecked);
    }
    (found, unchecked)
}

/// The cloud has accepted whatever the plan leaves as it is. A team's own rule holds for all that is changed.
fn is_about_to_be_sent(change: &ResourceChange<'_>, finding: &Diagnostic) -> bool {
    let subject = Subject::new(change);
    match finding.path.steps().first() {
        _ if is_new(change) => true,
        _ if !change.actions().meets(Actions::UPDATE) => false,
        _ if finding.stage == Stage::Style => true,
        Some(PathStep::Attribute(name)) => {
            subject.attribute(Side::Before, name) != subject.attribute(Side::After, name)
        }
        _ => false,
    }
}

fn instance(kind: TypeKind, type_name: &str, address: String, body: Value, schema: Option<Arc<Schema>>) -> Instance {
    let body = Entry { content: Content::Value(body), span: None, origin: Origin::Interpolated };
    let existence = Existence::Sure;
    Instance { kind, type_name: type_name.into(), address, body, schema, existence, provider: None, is_new: None }
}

/// Only the constants of a provider's block are known.
fn provider_instance(gate: &Gate<'_>, user: &ResourceChange<'_>, block: Option<Raw<'_>>) -> Instance {
    let (source, kind) = (user.provider_source(), TypeKind::Provider);
    let expressions = Members::of(json::member(block, "expressions"));
    let arguments = expressions.0.iter().map(|(name, expression)| {
        let constant = json::member(Some(*expression), "constant_value");
        (&**name, constant.map_or(Value::DYNAMIC, |raw| json::value(Some(raw), None, Marks::SENSITIVE)))
    });
    let schema = gate.catalog.schemas_for_plan(&source, kind, "", &LockFile::default()).next();
    instance(kind, &source.name, kind.address(&source.name), Value::object(arguments), schema)
}
