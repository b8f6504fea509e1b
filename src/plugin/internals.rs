//! What this repository's tools and tests need of the client and the learner.

use std::error::Error;
use std::path::Path;

use super::Plugin;
use super::learn::Job;
pub use super::learn::Learned;
#[cfg(unix)]
pub use super::mock::MockProvider;
pub use super::process::Protocol;
use crate::provider::Version;

/// Whatever went wrong, for a tool to print.
pub type Failure = Box<dyn Error + Send + Sync>;

/// Learns the types whose names pass `is_wanted`. The journal is kept, and may be shared by a provider's releases.
pub fn learn_release(
    binary: &Path,
    version: &str,
    rules_file: &Path,
    journal: &Path,
    is_wanted: &dyn Fn(&str) -> bool,
    progress: &dyn Fn(usize, usize),
) -> Result<Learned, Failure> {
    let mut plugin = Plugin::start(binary)?;
    let mut schema = plugin.schema()?;
    schema.types.retain(|(_, name), _| is_wanted(name));
    Ok(Job { binary, version: &Version::parse(version)?, rules_file, journal }.run(&mut plugin, &schema, progress)?)
}
