//! The core: schemas, the config reader and the one validator. Knows no HCL, YAML, files or provider by name.

mod callback;
pub(crate) mod codes;
mod config;
pub(crate) mod format;
mod function;
mod model;
mod outcome;
mod pattern;
mod phrase;
mod reader;
mod rule;
mod validate;

pub use callback::*;
pub use config::Config;
pub(crate) use function::{FunctionParameter, FunctionSignature};
pub use model::*;
pub(crate) use outcome::Outcome;
pub use pattern::Pattern;
pub(crate) use pattern::{Dialect, compile_go_pattern};
pub(crate) use reader::*;
pub use rule::*;
pub(crate) use validate::{Policy, UNEVALUATED, UNREACHED, validate, validate_node};
