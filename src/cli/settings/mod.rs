//! `.terravet.hcl`: which one applies, and what it says.

mod read;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;
use ignore::gitignore::Gitignore;
use rustc_hash::FxHashMap;

use crate::diagnostic::{Code, Severity};
use crate::source::{Sources, normalize, repository};

pub(super) const FILE_NAME: &str = ".terravet.hcl";

/// Every path in it lies inside the repository.
#[derive(Debug, Default)]
pub(super) struct Settings {
    exclusions: Option<Exclusions>,
    /// `None` switches a code off.
    pub severities: FxHashMap<Code, Option<Severity>>,
    pub schemas: Vec<PathBuf>,
    pub packs: Vec<PathBuf>,
    pub var_files: Vec<PathBuf>,
    pub policies: Vec<PathBuf>,
    pub baseline: Option<PathBuf>,
}

#[derive(Debug)]
struct Exclusions {
    patterns: Gitignore,
    /// Where the patterns start. It is absolute.
    folder: PathBuf,
    working_folder: PathBuf,
}

impl Settings {
    /// As [`excludes`](Self::excludes), but a folder also counts if a pattern such as `a/**` takes all its files.
    pub fn excludes_all_of(&self, path: &Path, is_folder: bool) -> bool {
        self.excludes(path, is_folder)
            || is_folder && self.exclusions.is_some() && self.excludes(&path.join("*.tf"), false)
    }

    pub fn excludes(&self, path: &Path, is_folder: bool) -> bool {
        self.exclusions.as_ref().is_some_and(|Exclusions { patterns, folder, working_folder }| {
            normalize(&working_folder.join(path)).strip_prefix(folder).is_ok_and(|inside| {
                !inside.as_os_str().is_empty() && patterns.matched_path_or_any_parents(inside, is_folder).is_ignore()
            })
        })
    }
}

#[derive(clap::Args)]
pub(super) struct SettingsArgs {
    /// Use these settings, not the nearest .terravet.hcl
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,
    /// Read no .terravet.hcl
    #[arg(long, conflicts_with = "settings")]
    no_settings: bool,
}

impl SettingsArgs {
    pub fn finder<'a>(&self, sources: &'a Sources) -> anyhow::Result<Finder<'a>> {
        let working_folder = std::env::current_dir().context("cannot read the working folder")?;
        let fixed = match &self.settings {
            Some(file) => Some(Arc::new(read::settings(sources, &working_folder, file)?)),
            None => self.no_settings.then(Arc::default),
        };
        Ok(Finder { sources, working_folder, fixed, by_folder: FxHashMap::default(), defaults: Arc::default() })
    }
}

/// Finds the settings of many folders, and reads each file once.
pub(super) struct Finder<'a> {
    sources: &'a Sources,
    working_folder: PathBuf,
    fixed: Option<Arc<Settings>>,
    by_folder: FxHashMap<PathBuf, Arc<Settings>>,
    defaults: Arc<Settings>,
}

impl Finder<'_> {
    /// The settings in `folder` or nearest above it, up to the root of the repository.
    pub fn nearest(&mut self, folder: &Path) -> anyhow::Result<Arc<Settings>> {
        match &self.fixed {
            Some(settings) => Ok(Arc::clone(settings)),
            None => self.search(&normalize(&self.working_folder.join(folder))),
        }
    }

    pub fn working_folder(&self) -> &Path {
        &self.working_folder
    }

    fn search(&mut self, folder: &Path) -> anyhow::Result<Arc<Settings>> {
        if let Some(settings) = self.by_folder.get(folder) {
            return Ok(Arc::clone(settings));
        }
        let file = folder.join(FILE_NAME);
        let settings = if file.symlink_metadata().is_ok() {
            let file = crate::report::relative_to(&self.working_folder, &file);
            anyhow::ensure!(
                repository::leads_into(&read::bounds(folder), &file),
                "{} is a link that leads to no file of the repository",
                file.display()
            );
            Arc::new(read::settings(self.sources, &self.working_folder, &file)?)
        } else {
            match folder.parent().filter(|_| !repository::is_root(folder)) {
                Some(parent) => self.search(parent)?,
                None => Arc::clone(&self.defaults),
            }
        };
        self.by_folder.insert(folder.to_owned(), Arc::clone(&settings));
        Ok(settings)
    }
}
