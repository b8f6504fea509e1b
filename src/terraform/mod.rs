//! The Terraform and OpenTofu front end: loads a module tree, resolves references, and hands each resource to the
//! core. Knows no other front end and no terminal.

pub(crate) mod codes;

use std::path::{Path, PathBuf};

use crate::diagnostic::Findings;
use crate::provider::Catalog;
use crate::source::{ReadError, Sources};

/// Why a module could not be checked at all.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The folder, or a var file, cannot be read.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The folder holds no configuration.
    #[error("{} holds no .tf, .tf.json or .tofu file", .0.display())]
    NoConfiguration(PathBuf),
}

/// The inputs of a plan, for [`Validator::deep`].
#[derive(Clone, Debug, Default)]
pub struct Inputs {}

impl Inputs {
    /// Takes the `TF_VAR_` entries of an environment.
    pub fn environment(self, _variables: impl IntoIterator<Item = (String, String)>) -> Self {
        self
    }

    /// As `-var-file`. Of files and single values, the later wins.
    pub fn var_file(self, _path: impl Into<PathBuf>) -> Self {
        self
    }

    /// As `-var NAME=VALUE`.
    pub fn var(self, _name: impl Into<String>, _value: impl Into<String>) -> Self {
        self
    }

    /// The value of `terraform.workspace`.
    pub fn workspace(self, _name: impl Into<String>) -> Self {
        self
    }
}

/// Checks modules. Threads can share one, and then read a shared module once.
#[derive(Debug)]
pub struct Validator<'a> {
    sources: &'a Sources,
    catalog: &'a Catalog,
}

impl<'a> Validator<'a> {
    /// Checks as `terraform validate` does.
    pub fn new(sources: &'a Sources, catalog: &'a Catalog) -> Self {
        Self { sources, catalog }
    }

    /// Evaluates with real inputs, as a first plan does.
    pub fn deep(self, _inputs: Inputs) -> Self {
        self
    }

    /// Where installed modules are, as `TF_DATA_DIR` says. A relative path starts at the module.
    pub fn data_folder(self, _folder: impl Into<PathBuf>) -> Self {
        self
    }

    /// Checks the module in `folder` and the modules that it calls.
    pub fn validate(&self, _folder: impl AsRef<Path>) -> Result<Findings, Error> {
        todo!()
    }

    /// The folders of all modules that the one in `folder` calls, directly or not.
    pub(crate) fn called_folders(&self, _folder: &Path) -> Vec<PathBuf> {
        todo!()
    }
}

/// Whether Terraform or OpenTofu loads a file of this name as part of a module.
pub(crate) fn is_configuration_file(_path: &Path) -> bool {
    todo!()
}
