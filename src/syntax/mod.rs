//! HCL and JSON text to trees with spans. Knows no schemas.

pub(crate) mod codes;
pub(crate) mod hcl;
pub(crate) mod yaml;

#[cfg(any(test, feature = "internals"))]
pub mod internals;
