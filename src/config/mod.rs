//! Config readers over HCL text, `hcl::Body` and JSON. Knows no modules and no providers.

mod body;
pub(crate) mod codes;
mod dynamic;
mod expression;
mod typed;
mod uses;

pub(crate) use body::{Unexpanded, read_body};
pub(crate) use uses::visit_body_uses;
