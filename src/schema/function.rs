//! The signature of a function that a provider defines.

use smol_str::SmolStr;

use crate::value::Type;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FunctionSignature {
    pub parameters: Vec<FunctionParameter>,
    pub variadic: Option<FunctionParameter>,
    pub result: Type,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FunctionParameter {
    pub name: SmolStr,
    pub ty: Type,
    pub allows_null: bool,
}
