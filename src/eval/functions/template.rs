//! `templatefile` and `templatestring`.

use std::sync::Arc;

use super::{Failure, Invocation, Outcome, file};
use crate::diagnostic::{Diagnostic, Findings, nearest};
use crate::eval::mistakes::Mode;
use crate::eval::runtime::{Limit, MAX_TEMPLATE_DEPTH};
use crate::eval::{Evaluator, Scope, Use, codes, visit_uses};
use crate::schema::FunctionSignature;
use crate::source::{SourceFile, Sources};
use crate::syntax::hcl::{self, Expr, Ident, Reference};
use crate::value::{Marks, Value};

pub(super) fn templatefile(call: &mut Invocation) -> Outcome {
    let file = file::source(call)?;
    render(call, &file, !call[0].marks.has(Marks::SECRET))
}

pub(super) fn templatestring(call: &mut Invocation) -> Outcome {
    let file = Sources::new().add("", call.text(0)?);
    render(call, &file, false)
}

/// `is_showable` says that findings may point into `file`.
fn render(call: &mut Invocation, file: &SourceFile, is_showable: bool) -> Outcome {
    let variables = call[1].clone();
    if variables.as_fields().is_none() {
        return Err(call.wrong_type(1, "a map or object"));
    }
    if call.evaluator.template_depth == MAX_TEMPLATE_DEPTH {
        return Err(Failure::Limit(Limit::TemplateDepth));
    }
    call.charge(file.text().len() / 4)?;
    let mut findings = Findings::default();
    let template = hcl::parse_template(file, &mut findings);
    let is_hushed = !call.may_quote;
    if !findings.has_errors() {
        check_variables(&template, &variables, &mut findings);
    }
    let mut value = Value::DYNAMIC;
    if !findings.has_errors() {
        let outer = &mut *call.evaluator;
        let mut scope = Variables { values: &variables, outer: outer.scope.as_deref_mut() };
        let mut evaluator = Evaluator::new(outer.runtime, &mut scope, &mut findings);
        (evaluator.is_hushed, evaluator.is_repeating) = (is_hushed, true);
        evaluator.template_depth = outer.template_depth + 1;
        value = evaluator.eval(&template);
    }
    let error = findings.diagnostics.iter().find(|found| found.is_error()).cloned();
    let keeps_warnings = is_showable && call.evaluator.mode != Mode::Muted;
    findings.diagnostics.retain(|found| keeps_warnings && !found.is_error());
    if !is_showable {
        findings.secrets.clear();
        findings.unchecked.iter_mut().for_each(|item| item.span = Some(call.span));
    }
    call.evaluator.findings.append(findings);
    match error {
        Some(error) => {
            Err(Failure::InTemplate(Box::new(Diagnostic { span: error.span.filter(|_| is_showable), ..error })))
        }
        None => Ok(value),
    }
}

/// Every name must be given, whether or not the part that uses it is rendered.
fn check_variables(template: &Expr, variables: &Value, findings: &mut Findings) {
    visit_uses(template, &mut |found| {
        if let Use::Reference(Reference { root, .. }, _) = found
            && variables.get(&root.name).is_none()
            && findings.diagnostics.is_empty()
        {
            let message = format!("the template uses `{}`, which the call does not give it", root.name);
            let error = Diagnostic::error(codes::INVALID_CALL, message).at(root.span);
            let error = error
                .with_help(format!("add it to the second argument, or write `$${{{}}}` for plain text", root.name));
            findings.push(error.suggesting(nearest(&root.name, variables.entries().map(|(name, _)| name)), None));
        }
    });
}

struct Variables<'v, 'a> {
    values: &'v Value,
    outer: Option<&'v mut (dyn Scope + 'a)>,
}

impl Scope for Variables<'_, '_> {
    fn resolve(&mut self, reference: &Reference, _: &mut Findings) -> (Value, usize) {
        (self.values.get(&reference.root.name).cloned().unwrap_or(Value::DYNAMIC), 0)
    }

    fn provider_function(&mut self, name: &Ident, findings: &mut Findings) -> Option<Arc<FunctionSignature>> {
        self.outer.as_mut()?.provider_function(name, findings)
    }
}
