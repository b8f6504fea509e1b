//! Conversion and unification, by Terraform's rules.

use super::{Type, Value};
use crate::diagnostic::AttributePath;

#[derive(Clone, Debug)]
pub(crate) struct ConversionError {
    /// Where in the value it failed.
    pub path: AttributePath,
    /// Such as "a number is required, not a list". It never quotes a sensitive value.
    pub reason: String,
}

pub(crate) fn convert(_value: &Value, _to: &Type) -> Result<Value, ConversionError> {
    todo!()
}

/// The type that all of `types` convert to, if there is one.
pub(crate) fn unify(_types: &[Type]) -> Option<Type> {
    todo!()
}
