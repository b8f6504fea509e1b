//! Config readers over HCL text, `hcl::Body` and JSON. Knows no modules and no providers.

mod body;
pub(crate) mod codes;
mod dynamic;
mod expression;
mod library;
mod raw;
mod typed;
mod uses;

pub use crate::schema::Config;
pub(crate) use body::{Unexpanded, read_body};
pub(crate) use library::evaluate;
pub use library::{Error, Variables};
pub(crate) use raw::raw_body;
pub(crate) use uses::visit_body_uses;
