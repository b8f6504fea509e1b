//! `condition ? then : otherwise`.

use super::mistakes::{Mode, Proof};
use super::runtime::{STEP_COST, weight};
use super::{Evaluator, codes, derived, inherited, opaque};
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::syntax::hcl::Expr;
use crate::value::{Kind, Marks, Type, Value, converted_type, unify};

impl Evaluator<'_> {
    pub(super) fn conditional(&mut self, [condition, then, otherwise]: &[Expr; 3], span: Span) -> Value {
        let Some(condition) = self.condition(condition) else { return opaque(Type::Dynamic) };
        let failures = self.failures;
        let branches = [(true, then), (false, otherwise)]
            .map(|(when, branch)| self.in_mode(branch_mode(&condition, when), |this| this.eval(branch)));
        if self.failures > failures && self.mode == Mode::Strict {
            return Value::DYNAMIC;
        }
        if !self.afford(branches.iter().map(typing_cost).sum(), span) {
            return opaque(Type::Dynamic);
        }
        let Some(ty) = result_type(&branches) else {
            return self.fail(Proof::Types, || inconsistent(&branches, then.span, otherwise.span));
        };
        let secret = (condition.marks | branches[0].marks | branches[1].marks).only(Marks::SECRET);
        let Some(flag) = condition.as_bool() else { return undecided(&condition, &branches, ty).marked(secret) };
        let (chosen, other) = (&branches[usize::from(!flag)], &branches[usize::from(flag)]);
        if is_conversion_unsure(chosen, other, &ty) {
            return opaque(Type::Dynamic).marked(secret | chosen.deep_marks().only(Marks::ORIGIN));
        }
        match self.convert(chosen, &ty) {
            // Its type is the other branch's, which the real tools may know.
            Ok(result) if result.is_untyped() && result.is_null() => {
                result.marked(secret | other.marks.only(Marks::OPAQUE))
            }
            Ok(result) => result.marked(secret),
            Err(_) if ty.shape().has_dynamic => opaque(Type::Dynamic).marked(secret),
            Err(_) => self.fail(Proof::Values, || inconsistent(&branches, then.span, otherwise.span)),
        }
    }

    /// A bool or an unknown; `None` after a mistake.
    pub(super) fn condition(&mut self, expr: &Expr) -> Option<Value> {
        self.checked(|this| {
            let value = this.eval(expr);
            match &value.kind {
                Kind::Unknown(ty) => {
                    if let Err(error) = converted_type(ty, &Type::Bool) {
                        let message = || format!("the condition has the wrong type: {error}");
                        this.foresee(|| Diagnostic::error(codes::INVALID_CONDITION, message()).at(expr.span));
                    }
                    value
                }
                _ => this.require(&value, &Type::Bool, codes::INVALID_CONDITION, "the condition", expr.span),
            }
        })
    }
}

/// How to evaluate the branch that runs if `condition` is `when`.
pub(super) fn branch_mode(condition: &Value, when: bool) -> Mode {
    match condition.as_bool() {
        Some(flag) if flag == when => Mode::Strict,
        Some(_) => Mode::Muted,
        None => Mode::Tentative,
    }
}

/// Whether the real tools may convert the chosen value to something else than we would, or fail to.
fn is_conversion_unsure(chosen: &Value, other: &Value, ty: &Type) -> bool {
    match (&chosen.kind, &other.kind) {
        // They may know the other type.
        (_, Kind::Unknown(other_type)) if other_type.shape().has_dynamic && other.marks.has(Marks::OPAQUE) => {
            !is_final(chosen)
        }
        // Beside a map of no particular type, they do not bring an object's members to one type.
        (Kind::Object(fields), Kind::Map(..)) if ty.element().is_some_and(Type::is_dynamic) => {
            fields.windows(2).any(|pair| pair[0].1.ty() != pair[1].1.ty())
        }
        _ => false,
    }
}

/// Whether unifying with any other type leaves the value as it is, for all that a check could tell.
fn is_final(value: &Value) -> bool {
    value.is_null() || matches!(value.kind, Kind::String(_) | Kind::Unknown(Type::String | Type::Dynamic))
}

fn typing_cost(value: &Value) -> usize {
    if matches!(value.kind, Kind::Tuple(_) | Kind::Object(_)) { weight(value) * STEP_COST } else { weight(value) }
}

fn result_type(branches: &[Value; 2]) -> Option<Type> {
    match branches {
        [null, other] | [other, null] if null.is_null() && null.is_untyped() && !null.marks.has(Marks::SECRET) => {
            Some(other.ty())
        }
        _ if branches.iter().any(Value::is_untyped) => Some(Type::Dynamic),
        [then, otherwise] => unify(&[then.ty(), otherwise.ty()]),
    }
}

fn undecided(condition: &Value, branches: &[Value; 2], ty: Type) -> Value {
    let [then, otherwise] = branches;
    if then.is_null() && otherwise.is_null() {
        return Value::null(ty);
    }
    if let Some(number) = then.as_number().filter(|number| Some(*number) == otherwise.as_number()) {
        return number.clone().into();
    }
    let length = |value: &Value| value.as_slice().map(<[Value]>::len).or(value.as_fields().map(|fields| fields.len()));
    let is_collection = ty.element().is_some();
    let refinement = if branches.iter().any(Value::is_null) {
        Marks::NONE
    } else if is_collection && length(then).is_some() && length(then) == length(otherwise) {
        // The real tools make a known collection of one whose length they know.
        Marks::OPAQUE
    } else if is_collection || ty == Type::Number {
        Marks::NOT_NULL | Marks::BOUNDED
    } else {
        Marks::NOT_NULL
    };
    // They also know the result if they find both branches to be the same number.
    let unsure = (then.deep_marks() | otherwise.deep_marks()).only(Marks::OPAQUE);
    derived(ty, inherited(condition) | unsure, refinement)
}

fn inconsistent([then, otherwise]: &[Value; 2], then_span: Span, otherwise_span: Span) -> Diagnostic {
    let (first, second) = (then.describe(), otherwise.describe());
    let detail = if first == second {
        "their members have no type in common".into()
    } else {
        format!("one is {first} and the other is {second}")
    };
    Diagnostic::error(
        codes::INCONSISTENT_BRANCHES,
        format!("the two results of this conditional do not match: {detail}"),
    )
    .at(then_span.to(otherwise_span))
    .with_help("give both results the same shape, or use `null` for one of them")
}
