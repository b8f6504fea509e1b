//! Evaluation of single expressions, for tests, the differential tool, benchmarks and fuzzing.

use std::path::Path;
use std::sync::Arc;

use super::{Disk, Evaluator, Runtime, Scope, TypeConstraint, codes, functions};
use crate::diagnostic::{Diagnostic, Findings};
use crate::schema::FunctionSignature;
use crate::source::Sources;
use crate::syntax::hcl::{self, Expr, Ident, Reference, Step};
use crate::value::{Marks, Value};

/// The values of `var.NAME`.
#[derive(Clone, Debug, Default)]
pub struct Variables(Vec<(String, Value)>);

impl Variables {
    /// Declares an unknown of the type that `constraint` spells.
    pub fn declare(&mut self, name: &str, constraint: &str, is_sensitive: bool) {
        let parsed = Parsed::new(constraint);
        let ty = TypeConstraint::parse(&parsed.expr, &mut Findings::default()).ty.without_optional();
        self.set(name, Value::unknown(ty).marked(if is_sensitive { Marks::SENSITIVE } else { Marks::NONE }));
    }

    /// Gives a variable its value.
    pub fn set(&mut self, name: &str, value: Value) {
        self.0.push((name.into(), value));
    }
}

impl Scope for &Variables {
    fn resolve(&mut self, reference: &Reference, findings: &mut Findings) -> (Value, usize) {
        if let ("var", Some(Step::Attribute(name))) = (reference.root.name.as_str(), reference.steps.first())
            && let Some((_, value)) = self.0.iter().rfind(|(declared, _)| *declared == name.name)
        {
            return (value.clone(), 1);
        }
        findings.push(Diagnostic::error(codes::UNKNOWN_ATTRIBUTE, "no such variable").at(reference.root.span));
        (Value::DYNAMIC, 0)
    }

    fn provider_function(&mut self, _: &Ident, _: &mut Findings) -> Option<Arc<FunctionSignature>> {
        None
    }
}

/// An expression, ready to be evaluated any number of times.
pub struct Parsed {
    sources: Sources,
    expr: Expr,
    syntax_errors: Findings,
}

impl Parsed {
    /// Parses `text` as one expression.
    pub fn new(text: &str) -> Self {
        let (sources, mut syntax_errors) = (Sources::new(), Findings::default());
        let expr = hcl::parse_expression(&sources.add("<expression>", text), &mut syntax_errors);
        Self { sources, expr, syntax_errors }
    }

    /// The value and the findings, syntax errors included. File functions read within `folder` alone.
    pub fn evaluate(&self, variables: &Variables, folder: &Path) -> (Value, Findings) {
        let mut findings = self.syntax_errors.clone();
        let runtime = Runtime::new(&self.sources, Some(Disk::within(folder)));
        let value = Evaluator::new(&runtime, &mut { variables }, &mut findings).eval(&self.expr);
        (value, findings)
    }
}

/// The name of every built-in function.
pub fn function_names() -> impl Iterator<Item = &'static str> {
    functions::names()
}

/// The value as `jsonencode` writes it, if it is wholly known and finite.
pub fn to_json(value: &Value) -> Option<String> {
    functions::to_json(value).ok()
}

/// A fuzz target: evaluates `text` over a few typed unknowns, and as a type constraint.
pub fn fuzz(text: &str) {
    let mut variables = Variables::default();
    for (name, constraint) in [("s", "string"), ("d", "any"), ("l", "list(string)"), ("o", "object({a=set(number)})")] {
        variables.declare(name, constraint, name == "s");
    }
    let parsed = Parsed::new(text);
    let (value, mut findings) = parsed.evaluate(&variables, Path::new("no-such-folder"));
    drop(TypeConstraint::parse(&parsed.expr, &mut findings).apply(&value, parsed.expr.span, &mut findings));
}
