//! Finds modules and templates, and checks them under their settings. Knows no arguments and no terminal.
//!
//! A [`Project`] lives as long as its caller likes. Tell it of each change to a file, and check again: it reads and
//! checks anew only what the change can affect, and keeps nothing of the old text.

pub(crate) mod baseline;
pub(crate) mod catalog;
mod check;
pub(crate) mod codes;
mod discovery;
pub(crate) mod fix;
mod ignores;
#[cfg(feature = "internals")]
pub mod internals;
mod modules;
mod options;
pub(crate) mod registry;
mod rejected;
pub(crate) mod settings;
mod severity;
#[cfg(test)]
mod tests;
pub(crate) mod threads;
mod view;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use check::live::{Snapshot, Workspace};
pub(crate) use check::{Outcome, load_rules};
pub(crate) use discovery::{Kind, Selection, Target};
pub(crate) use ignores::comment_to_ignore;
pub(crate) use options::{Depth, InputOptions, ModuleOptions, Options, TemplateOptions, Variables};
pub(crate) use rejected::Rejected;
pub(crate) use view::View;

use crate::source::{Sources, normalize};
use check::Groups;
use settings::Finder;

/// The files, settings, catalogs and modules that checks have needed so far.
///
/// Name each file in one way throughout: always from the working folder, or always by its absolute path.
pub(crate) struct Project {
    options: Options,
    /// A change replaces this with a copy, so the spans of an earlier [`Outcome`] still point into the right text.
    sources: Arc<Sources>,
    finder: Finder,
    groups: Groups,
    /// The text that stands in for what is on disk.
    unsaved: BTreeMap<PathBuf, String>,
    /// The paths that have changed since the last search or check.
    changed: Vec<PathBuf>,
}

impl Project {
    /// Reads nothing yet.
    pub fn new(options: Options) -> anyhow::Result<Self> {
        let finder = Finder::new(options.settings.clone())?;
        Ok(Self::with_finder(options, finder))
    }

    fn with_finder(options: Options, finder: Finder) -> Self {
        let (sources, groups, unsaved, changed) = Default::default();
        Self { options, sources, finder, groups, unsaved, changed }
    }

    /// From now on, `text` stands in for the file at `path`, which need not exist.
    pub fn supply(&mut self, path: &Path, text: String) {
        let path = normalize(path);
        if self.unsaved.get(&path) != Some(&text) {
            self.unsaved.insert(path.clone(), text);
            self.changed.push(path);
        }
    }

    /// Drops any text that was supplied for `path`, and reads the file or folder again when it is next needed.
    pub fn reload(&mut self, path: &Path) {
        let path = normalize(path);
        self.unsaved.remove(&path);
        self.changed.push(path);
    }

    /// The targets, sorted and each once. A path that yields none adds to `failures`; faulty settings are an `Err`.
    ///
    /// A target carries its settings, so search again after they have changed.
    pub fn find(&mut self, selection: &Selection, failures: &mut Vec<anyhow::Error>) -> anyhow::Result<Vec<Target>> {
        self.take_in_changes();
        discovery::find(selection, &self.options, &self.sources, &mut self.finder, failures)
    }

    /// Checks the targets side by side, and calls `on_done` after each.
    pub fn check(&mut self, targets: &[Target], on_done: &(dyn Fn() + Sync)) -> Outcome {
        self.take_in_changes();
        let run = check::Run { options: &self.options, sources: &self.sources, targets, on_done };
        run.check(&mut self.groups).unwrap_or_else(|error| Outcome {
            sources: Arc::clone(&self.sources),
            failures: vec![error],
            ..Outcome::default()
        })
    }

    /// True if everything was forgotten. Earlier targets and spans then mean nothing any more.
    fn take_in_changes(&mut self) -> bool {
        let changed = std::mem::take(&mut self.changed);
        if changed.is_empty() {
            return false;
        }
        let is_setup = |path: &PathBuf| self.finder.depends_on(path) || self.groups.depend_on(path);
        let forgets_all = changed.iter().any(is_setup);
        if forgets_all {
            // Settings and schemas bear on everything, and change seldom.
            self.finder.forget();
            self.groups = Groups::default();
            self.sources = Arc::default();
        } else {
            self.groups.forget(&changed);
            self.sources = Arc::new(self.sources.without(&changed));
        }
        for (path, text) in &self.unsaved {
            if !self.sources.is_supplied(path) {
                self.sources.add(path, text);
            }
        }
        forgets_all
    }
}
