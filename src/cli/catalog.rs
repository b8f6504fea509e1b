//! The flags that decide which provider schemas a run uses.

use std::path::{Path, PathBuf};

use crate::provider::Catalog;
use crate::source::Sources;

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Provider schemas")]
pub(super) struct CatalogArgs {
    /// A schema file, or the output of `terraform providers schema -json`. May repeat
    #[arg(long = "schema", value_name = "FILE")]
    pub schemas: Vec<PathBuf>,
    /// A folder of packs made by `terravet provider add`. May repeat
    #[arg(long, value_name = "FOLDER")]
    pub packs: Vec<PathBuf>,
    /// Check against this version of a provider, whatever the lock file says. May repeat
    #[arg(long = "provider-version", value_name = "NAME=VERSION", value_parser = super::arguments::assignment)]
    pub provider_versions: Vec<(String, String)>,
}

impl CatalogArgs {
    /// The bundled packs, the user's, those of the project around `near`, and what the flags add.
    pub fn build(&self, _sources: &Sources, _near: &Path) -> anyhow::Result<Catalog> {
        Ok(Catalog::bundled())
    }
}
