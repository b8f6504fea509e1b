//! An entry point for fuzz targets.

use std::path::PathBuf;

use super::{Depth, Options, Project, Selection};
use crate::report::{Format, Report};

/// A project that is checked through every stage after each edit, as an editor's is.
pub struct Repository {
    folder: PathBuf,
    project: Project,
}

impl Repository {
    /// `folder` must exist. Nothing is written to it.
    pub fn new(folder: PathBuf) -> anyhow::Result<Self> {
        let options = Options { depth: Depth::Everything, will_repeat: true, ..Options::default() };
        Ok(Self { folder, project: Project::new(options)? })
    }

    /// From now on the file `name` holds `text`.
    pub fn edit(&mut self, name: &str, text: &str) {
        self.project.supply(&self.folder.join(name), text.to_owned());
    }

    /// The report on the module or template at `path`, or why there is none.
    pub fn check(&mut self, path: &str) -> anyhow::Result<String> {
        let selection = Selection { paths: vec![self.folder.join(path)], ..Selection::default() };
        let mut failures = Vec::new();
        let targets = self.project.find(&selection, &mut failures)?;
        let outcome = self.project.check(&targets, &|| ());
        if let Some(failure) = failures.into_iter().chain(outcome.failures).next() {
            return Err(failure);
        }
        let mut report = Vec::new();
        Report::new(&outcome.sources, &outcome.findings).write(Format::Text, &mut report)?;
        Ok(String::from_utf8(report)?)
    }
}
