//! Checks infrastructure configuration against typed provider schemas, offline.

pub mod authoring;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
pub mod cloudformation;
pub mod config;
pub mod diagnostic;
mod eval;
pub mod plan;
#[cfg(feature = "plugin")]
mod plugin;
pub mod provider;
pub mod report;
pub mod schema;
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
    pub use crate::plan::internals as plan;
    #[cfg(feature = "plugin")]
    pub use crate::plugin::internals as plugin;
    pub use crate::provider::internals as provider;
    pub use crate::syntax::internals as syntax;
}
