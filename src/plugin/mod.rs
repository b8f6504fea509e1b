//! The plugin protocol client and the rule learner. Knows no modules.

#[cfg(feature = "internals")]
pub mod internals {}
