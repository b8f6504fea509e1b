//! The CloudFormation front end. Knows no other front end and no terminal.

pub(crate) mod codes;
mod detect;

use std::path::{Path, PathBuf};

pub use detect::{has_template_extension, has_template_section, is_template};

use crate::diagnostic::Findings;
use crate::provider::Catalog;
use crate::source::{ReadError, Sources};

/// Why a template could not be checked at all.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file cannot be read.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// A parameters file or an inventory does not have one of the forms that terravet reads.
    #[error("{}:{line}: {reason}", path.display())]
    #[non_exhaustive]
    Malformed {
        /// The file.
        path: PathBuf,
        /// The line, counted from 1.
        line: usize,
        /// What is wrong there.
        reason: String,
    },
}

/// Values for a template's parameters.
#[derive(Clone, Debug, Default)]
pub struct Parameters {}

impl Parameters {
    /// Reads the AWS CLI's form or CodePipeline's.
    pub fn read(_sources: &Sources, _path: impl AsRef<Path>) -> Result<Self, Error> {
        todo!()
    }
}

/// What exists in the account.
#[derive(Clone, Debug, Default)]
pub struct Inventory {}

impl Inventory {
    /// Adds what a file lists.
    pub fn read(&mut self, _sources: &Sources, _path: impl AsRef<Path>) -> Result<(), Error> {
        todo!()
    }
}

/// Checks templates. Threads can share one.
#[derive(Debug)]
pub struct Validator<'a> {
    sources: &'a Sources,
    catalog: &'a Catalog,
}

impl<'a> Validator<'a> {
    /// Checks against the bundled resource schemas and the schema files of `catalog`.
    pub fn new(sources: &'a Sources, catalog: &'a Catalog) -> Self {
        Self { sources, catalog }
    }

    /// Warns of risky coercions, and refuses an object where a list belongs.
    pub fn strict(self, _strict: bool) -> Self {
        self
    }

    /// Checks these values, and lets them flow into properties.
    pub fn parameters(self, _parameters: Parameters) -> Self {
        self
    }

    /// Looks up the names and ids that a template uses.
    pub fn inventory(self, _inventory: Inventory) -> Self {
        self
    }

    /// Checks one template.
    pub fn validate(&self, _path: impl AsRef<Path>) -> Result<Findings, Error> {
        todo!()
    }
}

#[cfg(feature = "internals")]
pub mod internals {}
