//! The rule language and its engine. Knows no front end, and no provider by name.

pub(crate) mod codes;
mod engine;
mod examples;
mod index;
#[cfg(feature = "internals")]
pub mod internals;
mod language;
mod library;
mod load;
mod model;
mod offers;
mod placeholder;
mod schemas;
mod shelf;
mod typecheck;

pub(crate) use crate::eval::Lineages;
pub(crate) use engine::Verdict;
pub(crate) use engine::reach::Reach;
pub(crate) use library::Rules;
pub(crate) use model::{Deployment, Existence, Instance, Vocabulary};
pub(crate) use offers::Offers;
pub(crate) use placeholder::is_placeholder;
