//! The CloudFormation front end. Knows no other front end and no terminal.

pub(crate) mod codes;

#[cfg(feature = "internals")]
pub mod internals {}
