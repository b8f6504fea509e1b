//! The core: schemas, the config reader and the one validator. Knows no HCL, YAML, files or provider by name.

mod callback;
pub(crate) mod codes;
mod function;
mod model;
mod reader;
mod rule;

pub use callback::*;
pub(crate) use function::{FunctionParameter, FunctionSignature};
pub use model::*;
pub use reader::*;
pub use rule::*;

use crate::diagnostic::Findings;

/// How values are coerced, and which checks run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Policy {
    /// The plugin SDK's weak decoding, for library users.
    Weak,
    /// Terraform's conversion, then the provider's checks. `deep` makes errors of the rules that the SDK defers.
    Terraform {
        deep: bool,
    },
    /// As `Terraform`, but the SDK refuses a null element at once, and not only in a plan.
    DataSource {
        deep: bool,
    },
    /// As `DataSource`, but a missing required argument only warns.
    ProviderBlock,
    CloudFormation {
        strict: bool,
    },
    /// A team's own rules alone, on configuration or on planned values. With `report_undecided`, a rule that meets
    /// an unknown value says so.
    HouseRules {
        report_undecided: bool,
    },
}

/// Checks one configuration. `subject` names it in messages, such as `aws_instance.web`.
pub(crate) fn validate(_schema: &Schema, _config: &Entry, _subject: &str, _policy: Policy, _findings: &mut Findings) {
    todo!()
}

/// Whether named conditions can have these values all at once.
pub(crate) type IsPossible<'a> = &'a dyn Fn(&[(smol_str::SmolStr, bool)]) -> bool;

/// As [`validate`], but passes over the [`Content::Alternatives`] that `is_possible` rules out.
pub(crate) fn validate_possible(
    _schema: &Schema,
    _config: &Entry,
    _subject: &str,
    _policy: Policy,
    _is_possible: IsPossible<'_>,
    _findings: &mut Findings,
) {
    todo!()
}
