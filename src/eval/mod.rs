//! Expressions and built-in functions. Knows no modules and no resources.

pub(crate) mod codes;

#[cfg(feature = "internals")]
pub mod internals {}

use std::path::Path;
use std::sync::Arc;

use smol_str::SmolStr;

use crate::diagnostic::Findings;
use crate::schema::FunctionSignature;
use crate::source::{Sources, Span};
use crate::syntax::hcl::{Expr, Ident, Reference, Step};
use crate::value::{ConversionError, Type, Value};

/// What gives meaning to the names that an expression does not bind itself.
pub(crate) trait Scope {
    /// The value of a reference's root and of its first steps, and how many steps that used up. The evaluator
    /// applies the rest. What is reported here is dropped by `try` and in an untaken branch, like any other error.
    fn resolve(&mut self, reference: &Reference, findings: &mut Findings) -> (Value, usize);

    /// The signature of `provider::PROVIDER::NAME`. `None` makes the result unknown; the scope reports why.
    fn provider_function(&mut self, name: &Ident, findings: &mut Findings) -> Option<Arc<FunctionSignature>>;
}

/// What all evaluation for one root module shares: files, the work budget and caches.
pub(crate) struct Runtime<'a> {
    sources: &'a Sources,
}

impl<'a> Runtime<'a> {
    /// Relative paths in `file()` and its kin start at `working_folder`. What lies outside `repository` is not read.
    pub fn new(sources: &'a Sources, _working_folder: &Path, _repository: &Path) -> Self {
        Self { sources }
    }
}

/// Evaluates expressions in one scope. A failed expression is reported once and becomes [`Value::DYNAMIC`].
pub(crate) struct Evaluator<'a> {
    runtime: &'a Runtime<'a>,
    scope: &'a mut dyn Scope,
    pub findings: &'a mut Findings,
}

impl<'a> Evaluator<'a> {
    pub fn new(runtime: &'a Runtime<'a>, scope: &'a mut dyn Scope, findings: &'a mut Findings) -> Self {
        Self { runtime, scope, findings }
    }

    pub fn eval(&mut self, _expr: &Expr) -> Value {
        todo!()
    }

    /// Runs `work` with one more name bound, as a `dynamic` block binds its iterator.
    pub fn with_binding<T>(&mut self, _name: SmolStr, _value: Value, _work: impl FnOnce(&mut Self) -> T) -> T {
        todo!()
    }
}

/// Evaluates where neither references nor function calls are allowed. JSON strings are plain text here.
pub(crate) fn constant(_expr: &Expr, _findings: &mut Findings) -> Value {
    todo!()
}

/// Applies attribute, index and splat steps to a value, as evaluation would. Keys that are no literals are unknown.
pub(crate) fn traverse(_value: Value, _steps: &[Step], _findings: &mut Findings) -> Value {
    todo!()
}

/// Something outside an expression that it names.
pub(crate) enum Use<'e> {
    /// A reference whose root no enclosing `for` binds, and its span.
    Reference(&'e Reference, Span),
    /// A call of `provider::PROVIDER::NAME`.
    ProviderFunction(&'e Ident),
}

/// Visits every use in an expression, evaluated or not, in source order.
pub(crate) fn visit_uses<'e>(_expr: &'e Expr, _visit: &mut dyn FnMut(Use<'e>)) {
    todo!()
}

/// A `type = ...` argument: the type, and the defaults of its optional attributes.
#[derive(Clone, Debug)]
pub(crate) struct TypeConstraint {
    pub ty: Type,
}

impl TypeConstraint {
    pub const ANY: TypeConstraint = TypeConstraint { ty: Type::Dynamic };

    /// A faulty one is reported and becomes `any`. It takes JSON strings too.
    pub fn parse(_expr: &Expr, _findings: &mut Findings) -> Self {
        todo!()
    }

    /// Fills in the defaults, then converts.
    pub fn apply(&self, _value: &Value) -> Result<Value, ConversionError> {
        todo!()
    }
}
