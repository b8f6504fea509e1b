//! Checks infrastructure configuration against typed provider schemas, offline.
//!
//! | To | Start at |
//! |---|---|
//! | Define a schema and validate configuration against it | [`schema::Schema`], [`config::Config`] |
//! | Check a Terraform or OpenTofu module | [`terraform::Validator`] |
//! | Check a CloudFormation template | [`cloudformation::Validator`] |
//! | Judge a saved plan | [`plan`] |
//! | Show what was found | [`diagnostic::Findings`], [`report::Report`] |
//!
//! The features `cli`, `packs` (the bundled schemas) and `plugin` (starting providers) are on by default.

// Several layers have private parts that only the command line or the tools call. The full build is linted for dead code.
#![cfg_attr(not(all(feature = "cli", feature = "internals")), allow(dead_code, unused_imports))]

pub mod authoring;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
pub mod cloudformation;
pub mod config;
pub mod diagnostic;
#[cfg(feature = "cli")]
mod editor;
mod eval;
#[cfg(feature = "cli")]
mod format;
mod graph;
pub mod plan;
#[cfg(feature = "plugin")]
mod plugin;
#[cfg(feature = "cli")]
mod project;
pub mod provider;
pub mod report;
mod rules;
pub mod schema;
#[cfg(feature = "cli")]
mod server;
pub mod source;
mod syntax;
pub mod terraform;
pub mod value;

/// Entry points for this repository's own tools, benchmarks and fuzz targets. They may change in any release.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    pub use crate::cloudformation::internals as cloudformation;
    pub use crate::eval::internals as eval;
    #[cfg(feature = "cli")]
    pub use crate::format::internals as format;
    pub use crate::plan::internals as plan;
    #[cfg(feature = "plugin")]
    pub use crate::plugin::internals as plugin;
    #[cfg(feature = "cli")]
    pub use crate::project::internals as project;
    pub use crate::provider::internals as provider;
    pub use crate::rules::internals as rules;
    #[cfg(feature = "cli")]
    pub use crate::server::internals as server;
    pub use crate::syntax::internals as syntax;
}
