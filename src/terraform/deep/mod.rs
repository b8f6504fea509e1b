//! What a first plan would find: the module tree evaluated with real inputs, instance by instance.
//!
//! An unknown is marked `AFTER_APPLY` if Terraform cannot know it either, and `OPAQUE` if it may.

mod inputs;
mod instance;
mod planned;
mod reads;
mod record;
mod trace;

use std::cell::{Cell, RefCell};
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

pub use inputs::Inputs;
use inputs::Supplied;
use instance::Instance;
use record::Record;

use super::check::Run;
use super::load::leads_outside;
use super::module::Item;
use super::shallow::Checked;
use crate::diagnostic::Findings;
use crate::source::{ReadError, decode_with_bom};
use crate::value::{Marks, Value};

/// How many instances one block may have.
const MAX_BLOCK_INSTANCES: u64 = 10_000;
/// How many declarations may be evaluated in all, each instance counted.
const MAX_EVALUATIONS: u64 = 250_000;
/// How many declarations may wait for each other's values.
const MAX_WAITING: usize = 200;

struct Plan<'a> {
    run: Run<'a>,
    checked: &'a [Arc<Checked>],
    supplied: Supplied,
    workspace: String,
    /// An imported resource is read from its provider, so a plan knows its attributes.
    has_imports: bool,
    /// The first is the root module.
    instances: RefCell<Vec<Rc<Instance>>>,
    evaluations_left: Cell<u64>,
    waiting: Cell<usize>,
    record: RefCell<Record>,
}

/// Stands for what could not be computed here, and causes no further finding.
fn opaque() -> Value {
    Value::DYNAMIC.marked(Marks::OPAQUE)
}

pub(super) fn plan(
    run: Run,
    checked: &[Arc<Checked>],
    inputs: &Inputs,
    data_folder: &Path,
    findings: &mut Findings,
) -> Result<(), ReadError> {
    let supplied = Supplied::read(inputs, &run.tree.root().module, run.sources, findings)?;
    if supplied.is_broken || !checked.iter().all(|module| module.is_sound) {
        return Ok(());
    }
    let selected = || {
        let path =
            Some(data_folder.join("environment")).filter(|path| !leads_outside(path, &run.tree.root().module))?;
        let bytes = run.sources.read_bytes(&path).ok()?;
        Some(decode_with_bom(&bytes)?.trim().to_owned()).filter(|name| !name.is_empty())
    };
    let plan = Plan {
        run,
        checked,
        supplied,
        workspace: inputs.workspace.clone().or_else(selected).unwrap_or_else(|| "default".to_owned()),
        has_imports: run
            .tree
            .nodes
            .iter()
            .flat_map(|node| &node.module.items)
            .any(|item| matches!(item, Item::Import(_))),
        instances: RefCell::default(),
        evaluations_left: Cell::new(MAX_EVALUATIONS),
        waiting: Cell::new(0),
        record: RefCell::default(),
    };
    plan.evaluate_all(plan.instantiate(run.tree.root_id(), None));
    plan.record.into_inner().add_to(findings);
    Ok(())
}
