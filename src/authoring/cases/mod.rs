//! Tests of a schema: configurations in which comments mark the findings to expect.

mod coverage;
mod file;
#[cfg(feature = "plugin")]
mod live;
mod marks;
mod results;
mod run;
mod update;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

pub use results::{CaseResult, Results};

use crate::provider::{Catalog, ProviderSource, Role, SchemaSet, TypeKind};
use crate::schema::{Environment, Schema, on_large_stack};
use crate::source::{ReadError, SourceFile, Sources};

/// Why the cases could not be run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A case file cannot be read.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// A case file has a syntax error or a malformed mark.
    #[error(transparent)]
    Malformed(crate::config::Error),
    /// The files hold no case.
    #[error("found no case: a case is a resource, data, ephemeral or provider block")]
    NoCases,
    /// The provider binary does not start, or gives no schema.
    #[error("{0}")]
    Provider(String),
}

/// Schemas, and the means to run cases against them.
///
/// Each `resource`, `data`, `ephemeral` or `provider` block of a case file is one case, which is checked as Terraform
/// would check it, callbacks included. A comment `# error[CODE]: TEXT` or `# warning[CODE]: TEXT` expects a finding on
/// its line, or on the next if it stands alone. The code and the text, a part of the message, are optional. A finding
/// that is missing fails the case, and so does one that is not marked.
///
/// ```
/// use terravet::authoring::Suite;
/// use terravet::schema::{Attribute, Rule, Schema, Shape};
///
/// let disk = Schema::new().attribute("size", Attribute::required(Shape::Int).rule(Rule::at_least(1)));
/// Suite::new().resource("shop_disk", disk).assert(
///     r#"
///     resource "shop_disk" "too_small" {
///       size = 0 # error[invalid-value]: at least 1
///     }
///     "#,
/// );
/// ```
#[derive(Debug, Default)]
pub struct Suite {
    types: BTreeMap<(TypeKind, String), Arc<Schema>>,
    house_rules: Option<HouseRules>,
    environment: Environment,
    #[cfg(feature = "plugin")]
    live: Option<live::Live>,
}

/// The house rules of a schema file, and the catalog that holds them and the types that they add to.
#[derive(Debug)]
struct HouseRules {
    catalog: Catalog,
    providers: Vec<ProviderSource>,
    declared: Vec<(String, Arc<Schema>)>,
}

impl Suite {
    /// A suite with no schemas.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a resource type.
    #[must_use]
    pub fn resource(self, name: &str, schema: impl Into<Arc<Schema>>) -> Self {
        self.with(TypeKind::Resource, name, schema)
    }

    /// Adds a type of any kind. For [`TypeKind::Provider`], the name is the block's label.
    #[must_use]
    pub fn with(mut self, kind: TypeKind, name: &str, schema: impl Into<Arc<Schema>>) -> Self {
        self.types.insert((kind, name.to_owned()), schema.into());
        self
    }

    /// Sets what the schemas' [callbacks](Schema::callback) get.
    #[must_use]
    pub fn environment(mut self, environment: Environment) -> Self {
        self.environment = environment;
        self
    }

    /// Runs each case on a provider binary too. It is asked to validate, and is never configured.
    #[cfg(feature = "plugin")]
    #[must_use]
    pub fn against(mut self, binary: impl AsRef<Path>) -> Self {
        self.live = Some(live::Live { binary: binary.as_ref().into(), is_sole_judge: false });
        self
    }

    /// Runs the cases in one text.
    pub fn run_text(&self, text: &str) -> Result<Results, Error> {
        let sources = Arc::new(Sources::new());
        let files = [sources.add("cases.tf", text)];
        on_large_stack(|| self.run(&sources, &files))
    }

    /// Runs the cases in some files.
    pub fn run_files(&self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Results, Error> {
        let sources = Arc::new(Sources::new());
        let files: Vec<Arc<SourceFile>> = paths.into_iter().map(|path| sources.read(path)).collect::<Result<_, _>>()?;
        on_large_stack(|| self.run(&sources, &files))
    }

    /// Runs the cases in one text, for use in a test.
    ///
    /// # Panics
    ///
    /// If a case fails, or the text is malformed or holds no case.
    #[track_caller]
    pub fn assert(&self, text: &str) {
        match self.run_text(text) {
            Ok(results) => assert!(results.is_success(), "{results}"),
            Err(error) => panic!("{error}"),
        }
    }

    /// Lets the provider alone judge the cases, since its schema does not hold its rules.
    #[cfg(feature = "plugin")]
    pub(crate) fn only_against(mut self, binary: &Path) -> Self {
        self.live = Some(live::Live { binary: binary.into(), is_sole_judge: true });
        self
    }

    pub(crate) fn of_set(set: SchemaSet, catalog: Catalog) -> Self {
        let mut suite = Self::new();
        let (mut providers, mut declared) = (Vec::new(), Vec::new());
        for item in &set.declared {
            match &item.role {
                Role::Provider(source) => {
                    let name = if item.kind == TypeKind::Provider { &source.name } else { &item.name };
                    suite = suite.with(item.kind, name, Arc::clone(&item.schema));
                }
                Role::HouseRules(source) => {
                    providers.extend(Some(source.clone()).filter(|source| !providers.contains(source)));
                    declared.push((item.kind.address(&item.name), Arc::clone(&item.schema)));
                }
                Role::CloudFormation => {}
            }
        }
        if !providers.is_empty() {
            suite.house_rules = Some(HouseRules { catalog: catalog.with_set(set), providers, declared });
        }
        suite
    }
}
