//! Checks all targets, side by side, and gathers what they give.

use std::collections::hash_map::Entry;
use std::mem::ManuallyDrop;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::anyhow;
use rustc_hash::{FxHashMap, FxHashSet};

use super::targets::{Kind, Target};
use super::{Args, ignores, severity};
use crate::cli::settings::Settings;
use crate::cli::{Console, threads};
use crate::diagnostic::Findings;
use crate::provider::Catalog;
use crate::source::{Sources, normalize};
use crate::{cloudformation, terraform};

/// What to check, and how.
pub(super) struct Run<'a> {
    pub args: &'a Args,
    pub targets: &'a [Target],
    pub console: &'a Console,
}

#[derive(Default)]
pub(super) struct Outcome {
    /// After ignore comments and the settings' severities.
    pub findings: Findings,
    /// For each target, whether it has no error at all, ignored or not. `None` where the check could not be done.
    pub is_valid: Vec<Option<bool>>,
    pub failures: Vec<anyhow::Error>,
}

impl Run<'_> {
    pub fn check(&self, sources: &Sources) -> anyhow::Result<Outcome> {
        let mut catalogs = FxHashMap::default();
        for target in self.targets {
            if let Entry::Vacant(slot) = catalogs.entry(key(target)) {
                let catalog = self.args.catalog.with_settings(&target.settings).build(sources, &target.folder())?;
                slot.insert((&*target.settings, catalog));
            }
        }
        let checkers = catalogs
            .iter()
            .map(|(key, (settings, catalog))| Ok((*key, Checker::new(self.args, settings, sources, catalog)?)))
            .collect::<anyhow::Result<FxHashMap<_, _>>>()?;
        let called = self.called_modules(&checkers);
        let mut outcome =
            self.check_each(sources, |target| checkers[&key(target)].check(target, called.contains(&target.path)));
        for (settings, catalog) in catalogs.values() {
            let mut warnings = catalog.warnings();
            warnings.diagnostics.retain_mut(|found| severity::weigh(found, settings, self.args));
            outcome.findings.append(warnings);
        }
        outcome.findings.settle(sources);
        let mut corrupt: Vec<_> = catalogs.values().filter_map(|(_, catalog)| catalog.failure()).collect();
        corrupt.sort();
        corrupt.dedup();
        outcome.failures.extend(corrupt.into_iter().map(|failure| anyhow!(failure)));
        // Unless fixes call for another round, the process is about to end, and freeing would only cost time.
        if !self.args.repairs() {
            let _ = ManuallyDrop::new(checkers);
            let _ = ManuallyDrop::new(catalogs);
        }
        Ok(outcome)
    }

    fn check_each(&self, sources: &Sources, check: impl Fn(&Target) -> anyhow::Result<Findings> + Sync) -> Outcome {
        let progress = (self.targets.len() > 1).then(|| self.console.progress("Checking", self.targets.len()));
        let results = threads::map(self.targets, |target| {
            let result = threads::isolated(|| {
                let mut findings = check(target)?;
                let is_valid = !findings.has_errors();
                severity::adjust(&mut findings, target, self.args, sources);
                Ok((findings, is_valid))
            });
            progress.iter().for_each(|progress| progress.advance());
            result
        });
        let mut outcome = Outcome::default();
        for (target, result) in self.targets.iter().zip(results) {
            outcome.is_valid.push(result.as_ref().ok().map(|(_, is_valid)| *is_valid));
            match result {
                Ok((findings, _)) => outcome.findings.append(findings),
                Err(error) if error.is::<threads::Bug>() => {
                    outcome.failures.push(error.context(format!("cannot check {}", target.path.display())));
                }
                // Without its causes, which its own words already give.
                Err(error) => outcome.failures.push(anyhow!(error.to_string())),
            }
        }
        let checked =
            self.targets.iter().zip(&outcome.is_valid).filter_map(|(target, result)| result.and(Some(target)));
        ignores::apply(&mut outcome.findings, checked, self.args, sources);
        outcome
    }

    /// The modules that take their inputs from a caller, and so are no place for the inputs of a deep run.
    fn called_modules(&self, checkers: &FxHashMap<usize, Checker<'_>>) -> FxHashSet<PathBuf> {
        if !self.args.deep.is_on() || self.targets.len() < 2 {
            return FxHashSet::default();
        }
        let called = threads::map(self.targets, |target| match target.kind {
            Kind::Module => threads::isolated(|| Ok(checkers[&key(target)].modules.called_folders(&target.path))),
            Kind::Template => Ok(Vec::new()),
        });
        called.iter().flatten().flatten().map(|folder| normalize(folder)).collect()
    }
}

/// Targets with the same settings share their schemas and their parsed modules.
fn key(target: &Target) -> usize {
    Arc::as_ptr(&target.settings).addr()
}

struct Checker<'a> {
    modules: terraform::Validator<'a>,
    deep_modules: Option<terraform::Validator<'a>>,
    templates: cloudformation::Validator<'a>,
}

impl<'a> Checker<'a> {
    fn new(args: &Args, settings: &Settings, sources: &'a Sources, catalog: &'a Catalog) -> anyhow::Result<Self> {
        let for_modules = || {
            let data_folder = std::env::var_os("TF_DATA_DIR").filter(|folder| !folder.is_empty());
            data_folder.into_iter().fold(terraform::Validator::new(sources, catalog), terraform::Validator::data_folder)
        };
        let mut templates = cloudformation::Validator::new(sources, catalog).strict(args.templates.strict);
        if let Some(file) = &args.templates.parameters {
            templates = templates.parameters(cloudformation::Parameters::read(sources, file)?);
        }
        if !args.templates.inventory.is_empty() {
            let mut inventory = cloudformation::Inventory::default();
            args.templates.inventory.iter().try_for_each(|file| inventory.read(sources, file))?;
            templates = templates.inventory(inventory);
        }
        let deep_modules = args.deep.inputs(&settings.var_files)?.map(|inputs| for_modules().deep(inputs));
        Ok(Self { modules: for_modules(), deep_modules, templates })
    }

    fn check(&self, target: &Target, is_called: bool) -> anyhow::Result<Findings> {
        Ok(match (target.kind, &self.deep_modules) {
            (Kind::Template, _) => self.templates.validate(&target.path)?,
            (Kind::Module, Some(deep)) if !is_called => deep.validate_unfolded(&target.path)?,
            (Kind::Module, _) => self.modules.validate_unfolded(&target.path)?,
        })
    }
}

#[cfg(test)]
mod tests {
    use anstream::ColorChoice;
    use clap::Parser;

    use super::*;
    use crate::cli::Exit;
    use crate::cli::arguments::{Cli, Command};

    #[test]
    fn a_bug_in_one_module_costs_only_that_module_and_fails_the_run() {
        let Command::Validate(args) = Cli::parse_from(["terravet", "validate"]).command else { panic!("no validate") };
        let targets =
            ["a", "b", "c"].map(|path| Target { path: path.into(), kind: Kind::Module, settings: Arc::default() });
        let (sources, catalog, console) = (Sources::new(), Catalog::default(), Console::new(ColorChoice::Never));
        for target in &targets {
            sources.add(target.path.join("main.tf"), "output \"a\" { value = var.absent }");
        }
        let outcome = Run { args: &args, targets: &targets, console: &console }.check_each(&sources, |target| {
            assert_ne!(target.path, PathBuf::from("b"), "a stand-in for a bug");
            Ok(terraform::Validator::new(&sources, &catalog).validate(&target.path)?)
        });
        assert_eq!(outcome.is_valid, [Some(false), None, Some(false)]);
        assert_eq!(outcome.findings.diagnostics.len(), 2);
        assert_eq!(Vec::from_iter(outcome.failures.iter().map(ToString::to_string)), ["cannot check b"]);
        assert_eq!(super::super::conclude(&console, &outcome.findings, &outcome.failures), Exit::Failed);
    }
}
