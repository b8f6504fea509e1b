//! The condition of a rule, and the names that it can use.

use std::sync::Arc;

use smol_str::SmolStr;

use super::action::Actions;
use super::codes;
use super::subject::{Side, Subject, facts_type};
use crate::diagnostic::{Code, Diagnostic, Findings, nearest};
use crate::eval::{Evaluator, Runtime, Scope, visit_uses};
use crate::schema::FunctionSignature;
use crate::source::Span;
use crate::syntax::hcl::{Expr, ExprKind, Ident, Reference, Step};
use crate::value::{Marks, Type, Value, convert};

#[derive(Debug)]
pub(super) struct Condition {
    pub expr: Expr,
    /// The `local` object of the policy file.
    pub locals: Value,
    /// The top-level attributes that it reads from `before` and `after`.
    pub attributes: Vec<SmolStr>,
    /// For each side: whether it reads an attribute of it, and whether it names it whole, as in `before == null`.
    uses: [(bool, bool); 2],
}

pub(super) enum Outcome {
    Holds,
    DoesNotHold,
    /// It rests on a value that is known only after apply.
    Undecided,
    /// The code and place of an evaluation error. Its words are dropped, since they may quote a planned value.
    Fails(Code, Option<Span>),
}

impl Condition {
    pub fn new(expr: Expr, locals: Value) -> Self {
        let (mut attributes, mut uses) = (Vec::new(), [(false, false); 2]);
        visit_uses(&expr, &mut |reference, _| {
            let Some(side) = Side::named(&reference.root.name) else { return };
            attributes.extend(first_name(reference).map(SmolStr::new));
            let (reads_part, names_whole) = &mut uses[side as usize];
            *(if reference.steps.is_empty() { names_whole } else { reads_part }) = true;
        });
        attributes.sort_unstable();
        attributes.dedup();
        Self { expr, locals, attributes, uses }
    }

    pub fn reads_values(&self) -> bool {
        self.uses != [(false, false); 2]
    }

    /// The actions that lack a side from which it reads attributes, unless it looks at that side as a whole too.
    pub fn unfit_actions(&self) -> Actions {
        let lacking =
            |side: Side, actions| if self.uses[side as usize] == (true, false) { actions } else { Actions::NONE };
        lacking(Side::Before, Actions::CREATE) | lacking(Side::After, Actions::DELETE | Actions::FORGET)
    }

    pub fn test(&self, subject: &Subject<'_>, runtime: &Runtime<'_>) -> Outcome {
        let mut findings = Findings::default();
        let mut names = Names { locals: &self.locals, change: Change::Planned(subject) };
        let value = Evaluator::new(runtime, &mut names, &mut findings).eval(&self.expr);
        if let Some(error) = findings.diagnostics.iter().find(|found| found.is_error()) {
            return Outcome::Fails(error.code, error.span);
        }
        match convert(&value, &Type::Bool) {
            Ok(value) if value.is_unknown() => Outcome::Undecided,
            Ok(value) if value.as_bool() == Some(true) => Outcome::Holds,
            Ok(_) => Outcome::DoesNotHold,
            Err(_) => Outcome::Fails(crate::schema::codes::WRONG_TYPE, Some(self.expr.span)),
        }
    }
}

/// What `before`, `after` and `resource` stand for.
pub(super) enum Change<'a, 'p> {
    /// They mean nothing outside a condition.
    None,
    /// Any change to a resource with this type of value.
    Typed(&'a Type),
    Planned(&'a Subject<'p>),
}

pub(super) struct Names<'a, 'p> {
    pub locals: &'a Value,
    pub change: Change<'a, 'p>,
}

impl Scope for Names<'_, '_> {
    fn resolve(&mut self, reference: &Reference, findings: &mut Findings) -> (Value, usize) {
        let root = reference.root.name.as_str();
        match (&self.change, root, Side::named(root)) {
            (_, "local", _) => (self.locals.clone(), 0),
            (Change::Typed(ty), _, Some(_)) => (Value::unknown(Type::clone(ty)), 0),
            (Change::Typed(_), "resource", _) => (Value::unknown(facts_type()), 0),
            (Change::Planned(subject), _, Some(side)) => {
                match first_name(reference).and_then(|name| subject.attribute(side, name)) {
                    Some(attribute) => (attribute, 1),
                    None => (subject.whole(side, Marks::NONE), 0),
                }
            }
            (Change::Planned(subject), "resource", _) => {
                match first_name(reference).and_then(|name| subject.fact(name)) {
                    Some(fact) => (fact, 1),
                    None => (all_facts(subject), 0),
                }
            }
            _ => {
                findings.push(self.unknown_name(&reference.root));
                (Value::DYNAMIC, reference.steps.len())
            }
        }
    }

    fn provider_function(&mut self, name: &Ident, findings: &mut Findings) -> Option<Arc<FunctionSignature>> {
        findings
            .push(Diagnostic::error(codes::INVALID_POLICY, "a policy cannot call a provider's function").at(name.span));
        None
    }
}

impl Names<'_, '_> {
    fn unknown_name(&self, name: &Ident) -> Diagnostic {
        let (known, help): (&[&str], _) = match self.change {
            Change::None => (&["local"], "outside a condition, a policy has only `local`"),
            _ => {
                (&["before", "after", "resource", "local"], "a condition has `before`, `after`, `resource` and `local`")
            }
        };
        Diagnostic::error(codes::INVALID_POLICY, format!("there is no `{}` here", name.name))
            .at(name.span)
            .with_help(help)
            .suggesting(nearest(&name.name, known.iter().copied()), name.span)
    }
}

fn all_facts(subject: &Subject<'_>) -> Value {
    let Type::Object(facts) = facts_type() else { return Value::DYNAMIC };
    Value::object(facts.names().filter_map(|name| Some((name, subject.fact(name)?))))
}

fn first_name(reference: &Reference) -> Option<&str> {
    match reference.steps.first()? {
        Step::Attribute(name) => Some(&name.name),
        Step::Index(Expr { kind: ExprKind::Literal(key), .. }, _) => key.as_str(),
        _ => None,
    }
}
