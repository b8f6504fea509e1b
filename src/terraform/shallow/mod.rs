//! What `terraform validate` checks: each module once, with its variables unknown.
//!
//! Both tools know less during validation than can be known. So a module is first evaluated with every type that can
//! be derived. Only if that finds errors is it evaluated again with what both tools know, and the errors that do not
//! come back are warnings.

mod cache;
mod pass;
mod values;

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::check::{Facts, ONLY_IN_PLAN, Run};
use super::graph::Graph;
use super::module::ItemId;
use super::references::References;
use super::tree::Node;
use super::wiring::Wiring;
use crate::diagnostic::{Diagnostic, Findings};
use crate::source::Span;
use crate::value::{Marks, Value};
pub(super) use cache::Cache;
use pass::Pass;
use values::Knowledge;

/// One module after its checks.
#[derive(Debug)]
pub(super) struct Checked {
    pub facts: Facts,
    /// Each item after those that it reads.
    pub order: Vec<ItemId>,
    /// There is no cycle and no syntax error, so a plan can be followed through it.
    pub is_sound: bool,
    /// Of variables and locals; and of outputs as a caller sees them, which is unknown.
    values: Vec<Value>,
    graph: Arc<Graph>,
    wiring: Wiring,
    findings: Findings,
}

impl Checked {
    /// Whether any declaration refers to this item.
    pub fn is_read(&self, id: ItemId) -> bool {
        self.graph.is_read(id)
    }

    fn has_error_at(&self, span: Option<Span>) -> bool {
        self.findings.diagnostics.iter().any(|finding| finding.is_error() && finding.span == span)
    }
}

/// Checks every module of the tree, and returns them in the tree's order.
pub(super) fn check_tree(run: Run, cache: &Cache, findings: &mut Findings) -> Vec<Arc<Checked>> {
    let mut done: Vec<Arc<Checked>> = Vec::with_capacity(run.tree.nodes.len());
    let mut is_shared = Vec::with_capacity(run.tree.nodes.len());
    for node in &run.tree.nodes {
        let can_share = !node.is_root && node.children.values().all(|child| is_shared[*child]);
        let check = || check_module(run, node, &done);
        let (checked, is_kept) =
            if can_share { cache.get_or_check(run, node, &done, check) } else { (Arc::new(check()), false) };
        is_shared.push(is_kept);

        let mut found = checked.findings.clone();
        found.append(node.module.findings.clone());
        // The user cannot mend someone else's module, and needs to hear only of what stops Terraform.
        found.diagnostics.retain(|finding| finding.is_error() || !node.is_installed);
        findings.append(found);
        done.push(checked);
    }
    done
}

fn check_module(run: Run, node: &Node, done: &[Arc<Checked>]) -> Checked {
    let module = &node.module;
    let child = |id| node.children.get(&id).map(|child| (&*run.tree.nodes[*child].module, &*done[*child]));
    let mut findings = Findings::default();
    for mut finding in module.plan_errors.iter().cloned() {
        finding.soften(ONLY_IN_PLAN);
        findings.push(finding);
    }
    let bindings = run.providers.bind(module, &mut findings);
    let child_wiring = |id| child(id).map(|(module, checked)| (module, &checked.wiring));
    let wiring = Wiring::of(module, node.is_root, child_wiring, &mut findings);
    let mut graph = Graph::new(Arc::clone(module), |id| child(id).map(|(_, checked)| Arc::clone(&checked.graph)));
    let references =
        References { module, bindings: &bindings, wiring: &wiring, graph: &mut graph, findings: &mut findings };
    let latent = references.check();
    let (order, is_acyclic) = graph.order(&mut findings);
    let facts = Facts { bindings, latent, used_providers: wiring.used_blocks.clone() };

    let evaluate = |knowledge| Pass::new(run, node, &facts, done, knowledge).evaluate(&order);
    let (mut values, mut evaluated) = evaluate(Knowledge::Derivable);
    for (id, _) in module.outputs().filter(|_| !node.is_root) {
        values[id] = Value::unknown(values[id].ty()).marked(values[id].marks.only(Marks::SENSITIVE));
    }
    if evaluated.has_errors() {
        let (_, certain) = evaluate(Knowledge::Common);
        let (doubtful, warnings): (Vec<_>, Vec<_>) = evaluated.diagnostics.into_iter().partition(Diagnostic::is_error);
        evaluated.diagnostics = certain.diagnostics.into_iter().filter(Diagnostic::is_error).chain(warnings).collect();
        add_doubtful(doubtful, &mut evaluated, &findings);
    }
    findings.append(evaluated);
    drop_shadowed_warnings(&mut findings);
    findings.diagnostics.retain(|finding| finding.span.is_none_or(|span| !module.broken_files.contains(&span.file)));
    let is_sound = is_acyclic && !module.is_broken();
    Checked { facts, order, is_sound, values, graph: Arc::new(graph), wiring, findings }
}

fn add_doubtful(doubtful: Vec<Diagnostic>, evaluated: &mut Findings, earlier: &Findings) {
    let errors = evaluated.diagnostics.iter().filter(|finding| finding.is_error());
    let reported: FxHashSet<_> = errors.chain(&earlier.diagnostics).map(|finding| finding.span).collect();
    for mut finding in doubtful.into_iter().filter(|finding| !reported.contains(&finding.span)) {
        finding.soften(ONLY_IN_PLAN);
        evaluated.push(finding);
    }
}

/// Drops each warning that an error of the same code and place has proved.
pub(super) fn drop_shadowed_warnings(findings: &mut Findings) {
    let errors = findings.diagnostics.iter().filter(|finding| finding.is_error());
    let proved: FxHashSet<_> = errors.map(|error| (error.span, error.code)).collect();
    findings.diagnostics.retain(|finding| finding.is_error() || !proved.contains(&(finding.span, finding.code)));
}
