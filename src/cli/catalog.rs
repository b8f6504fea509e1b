//! The flags that decide which provider schemas a run uses.

use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail};

use super::Rejected;
use super::settings::Settings;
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
    /// Adds what the settings name, ahead of the flags, which therefore win.
    pub fn with_settings(&self, settings: &Settings) -> Self {
        Self {
            schemas: [&*settings.schemas, &self.schemas].concat(),
            packs: [&*settings.packs, &self.packs].concat(),
            provider_versions: self.provider_versions.clone(),
        }
    }

    /// The bundled packs, the user's, those of the project around `near`, and what the flags add.
    pub fn build(&self, sources: &Sources, near: &Path) -> anyhow::Result<Catalog> {
        if let Some(missing) = self.packs.iter().find(|folder| !folder.is_dir()) {
            bail!("there is no folder of packs at {}", missing.display());
        }
        let folders = super::provider::pack_folders(near).into_iter().chain(self.packs.iter().cloned());
        let mut catalog = folders.fold(Catalog::bundled(), Catalog::with_pack_folder);
        for file in &self.schemas {
            catalog = catalog.with_schema(sources, file).map_err(|error| match error.findings() {
                Some(findings) => Rejected::new(sources, findings.clone()).into(),
                None => anyhow!(error.to_string()),
            })?;
        }
        for (name, version) in &self.provider_versions {
            catalog = catalog.with_version(name, version)?;
        }
        Ok(catalog)
    }
}
