//! Packs and schema files: read, write, import, and choose by version. Knows no modules.

pub(crate) mod codes;
pub(crate) mod learned;

#[cfg(feature = "internals")]
pub mod internals {}

use std::path::Path;
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Findings};
use crate::schema::{FunctionSignature, Schema};
use crate::source::{Sources, Span};

/// What sort of block a schema is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum TypeKind {
    /// The `provider` block. Its type name is empty.
    Provider,
    /// `resource`.
    Resource,
    /// `data`.
    Data,
    /// `ephemeral`.
    Ephemeral,
    /// `action`.
    Action,
    /// `list`.
    List,
}

/// A provider's address. The two public registries count as one host.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct ProviderSource {
    /// `None` for the public registries.
    pub host: Option<String>,
    pub namespace: String,
    pub name: String,
}

impl ProviderSource {
    /// The error says what is wrong with the text.
    pub fn parse(_text: &str) -> Result<Self, String> {
        todo!()
    }

    /// The provider that a local name stands for when `required_providers` does not say. `terraform` is the built-in.
    pub fn implied(_local_name: &str) -> Self {
        todo!()
    }
}

impl std::fmt::Display for ProviderSource {
    fn fmt(&self, _f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        todo!()
    }
}

/// A version constraint such as `>= 5.0, < 7`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct VersionConstraint {}

impl VersionConstraint {
    pub fn parse(_text: &str) -> Result<Self, String> {
        todo!()
    }
}

/// The versions in a `.terraform.lock.hcl`.
#[derive(Debug, Default)]
pub(crate) struct LockFile {}

impl LockFile {
    /// Empty if the folder has none. A malformed one is reported.
    pub fn read(_sources: &Sources, _folder: &Path, _findings: &mut Findings) -> Self {
        todo!()
    }
}

/// Every provider schema that a run can use. Threads share it.
#[derive(Debug, Default)]
pub struct Catalog {}

impl Catalog {
    /// The providers built into this program.
    pub fn bundled() -> Self {
        todo!()
    }

    /// Picks the version for one module tree, and reports constraints that contradict each other or the lock file.
    /// `None` if there is no schema for the provider.
    pub(crate) fn choose(
        &self,
        _source: &ProviderSource,
        _constraints: &[(VersionConstraint, Span)],
        _lock: &LockFile,
        _findings: &mut Findings,
    ) -> Option<Provider> {
        todo!()
    }

    /// The rules that schema files add to a type, for [`Policy::HouseRules`](crate::schema::Policy::HouseRules).
    pub(crate) fn house_rules(&self, _source: &ProviderSource, _kind: TypeKind, _name: &str) -> Vec<Arc<Schema>> {
        todo!()
    }
}

/// One provider at the version chosen for a module tree. Cloning is cheap.
#[derive(Clone, Debug)]
pub(crate) struct Provider {}

impl Provider {
    /// Decoded on first use and cached for the run, learned rules included.
    pub fn schema(&self, _kind: TypeKind, _name: &str) -> Option<Arc<Schema>> {
        todo!()
    }

    pub fn type_names(&self, _kind: TypeKind) -> Vec<&str> {
        todo!()
    }

    pub fn function(&self, _name: &str) -> Option<Arc<FunctionSignature>> {
        todo!()
    }

    pub fn function_names(&self) -> Vec<&str> {
        todo!()
    }

    /// False where the warning rule applies: the user may run a version whose schema is not this one.
    pub fn is_certain(&self) -> bool {
        todo!()
    }

    /// Adds what the history knows to a finding about a type, and makes it a warning where the warning rule says so.
    ///
    /// The finding is one of the validator's, or says that the type, or the attribute at its `path`, does not exist.
    pub fn qualify(&self, _kind: TypeKind, _name: &str, _finding: &mut Diagnostic) {
        todo!()
    }

    /// The same for a finding that a function does not exist.
    pub fn qualify_function(&self, _name: &str, _finding: &mut Diagnostic) {
        todo!()
    }
}
