//! The checks of called modules, kept for other root modules that call them in the same circumstances.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::Checked;
use crate::eval::{Anchor, Disk};
use crate::provider::Provider;
use crate::terraform::check::Run;
use crate::terraform::tree::Node;

#[derive(Debug, Default)]
pub(in crate::terraform) struct Cache(Mutex<FxHashMap<Circumstances, Vec<Kept>>>);

#[derive(Debug, PartialEq, Eq, Hash)]
struct Circumstances {
    folder: PathBuf,
    providers: Vec<Option<Provider>>,
    /// By address. The cache keeps them alive, so an address is never used twice.
    children: Vec<Option<usize>>,
    /// The value of `path.module`, if the module reads it.
    path: Option<PathBuf>,
}

#[derive(Clone, Debug)]
struct Kept {
    /// Set if the module reads files, since what a relative path names depends on the root module.
    anchor: Option<Arc<Anchor>>,
    checked: Arc<Checked>,
}

impl Cache {
    /// The result for a module whose children are all kept here, and whether it is kept too.
    pub(super) fn get_or_check(
        &self,
        run: Run,
        node: &Node,
        done: &[Arc<Checked>],
        check: impl FnOnce() -> Checked,
    ) -> (Arc<Checked>, bool) {
        let (key, disk) = (Circumstances::of(run, node, done), run.runtime.disk());
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = lock().get(&key).cloned().unwrap_or_default();
        let holds_here = |kept: &Kept| kept.anchor.as_ref().is_none_or(|it| disk.is_some_and(|disk| disk.has(it)));
        if let Some(kept) = known.into_iter().find(holds_here) {
            return (kept.checked, true);
        }
        // What other modules read is no concern of this one.
        disk.and_then(Disk::take_anchor);
        let checked = Arc::new(check());
        let anchor = disk.and_then(Disk::take_anchor).map(Arc::new);
        if anchor.as_ref().is_some_and(|anchor| !anchor.is_shareable()) {
            return (checked, false);
        }
        let mut all = lock();
        let variants = all.entry(key).or_default();
        // Of two threads that checked it at once the first counts, so that its callers are shared too.
        let first = variants.iter().find(|kept| kept.anchor == anchor).map(|kept| Arc::clone(&kept.checked));
        (first.unwrap_or_else(|| Arc::clone(&variants.push_mut(Kept { anchor, checked }).checked)), true)
    }
}

impl Circumstances {
    fn of(run: Run, node: &Node, done: &[Arc<Checked>]) -> Self {
        let address = |(id, _)| node.children.get(&id).map(|child| Arc::as_ptr(&done[*child]).addr());
        Self {
            folder: node.module.folder.clone(),
            providers: run.providers.used_by(&node.module),
            children: node.module.calls().map(address).collect(),
            path: node.module.reads_own_path().then(|| node.path.clone()),
        }
    }
}
