//! `for` expressions, and the loop that they share with templates.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use smol_str::SmolStr;

use super::conditional::branch_mode;
use super::mistakes::{Mode, Proof};
use super::runtime::{Limit, MAX_WEIGHT, STEP_COST, weight};
use super::{Evaluator, codes, inherited, inherited_from_bounds};
use crate::diagnostic::Diagnostic;
use crate::syntax::hcl::{Expr, For, ForClause};
use crate::value::{Kind, Marks, Number, Type, Value};

/// What a loop has built so far.
#[derive(Default)]
struct Collected {
    items: Vec<Value>,
    groups: BTreeMap<SmolStr, Vec<Value>>,
    weight: usize,
    marks: Marks,
    is_unknown: bool,
}

impl Evaluator<'_> {
    pub(super) fn comprehension(&mut self, expr: &For) -> Value {
        let Some(collection) = self.collection(&expr.clause) else { return Value::DYNAMIC };
        if is_idle(&collection) {
            // Of a loop that does not run, the real tools check the condition alone, and without types.
            if let Some(condition) = expr.condition.as_ref().filter(|_| !collection.is_untyped()) {
                let check = |this: &mut Self| this.over(&Value::DYNAMIC, |this| this.filter(condition));
                if self.bind(&expr.clause, Value::DYNAMIC, Value::DYNAMIC, check).is_none() {
                    return Value::DYNAMIC;
                }
            }
            self.rehearse(&expr.clause, &collection, |this| _ = this.collect(expr, &mut Collected::default()));
        }
        let mut collected = Collected::default();
        let is_complete = self.repeat(&expr.clause, &collection, |this| this.collect(expr, &mut collected));
        let marks = collected.marks | inherited_from_bounds(&collection);
        if collection.is_untyped() {
            Value::DYNAMIC.marked(marks.only(Marks::ORIGIN))
        } else if collection.is_unknown() || collected.is_unknown {
            Value::DYNAMIC.marked(marks)
        } else if !is_complete {
            Value::DYNAMIC.marked(marks | Marks::OPAQUE)
        } else if expr.key.is_none() {
            Value::tuple(collected.items).marked(marks)
        } else {
            let member = |mut group: Vec<Value>| if expr.groups { Value::tuple(group) } else { group.swap_remove(0) };
            let fields = collected.groups.into_iter().map(|(key, group)| (key, member(group)));
            Value::from(Kind::Object(fields.collect())).marked(marks)
        }
    }

    /// What a `for` runs over; `None` after a mistake.
    pub(super) fn collection(&mut self, clause: &ForClause) -> Option<Value> {
        let collection = self.checked(|this| this.eval(&clause.collection))?;
        let proof = match &collection.kind {
            Kind::Null(_) => Proof::Values,
            Kind::Bool(_) | Kind::Number(_) | Kind::String(_) => Proof::Types,
            Kind::Unknown(ty) if ty.is_primitive() => Proof::Types,
            _ => return Some(collection),
        };
        self.fail(proof, || {
            let message = format!("`for` needs a list, set, tuple, map or object, not {}", collection.describe());
            Diagnostic::error(codes::NOT_ITERABLE, message).at(clause.collection.span)
        });
        None
    }

    /// Runs `body` for each known member. `false` if a mistake or a limit stopped it.
    pub(super) fn repeat(
        &mut self,
        clause: &ForClause,
        collection: &Value,
        mut body: impl FnMut(&mut Self) -> ControlFlow<()>,
    ) -> bool {
        let is_set = matches!(collection.kind, Kind::Set(..));
        let items = collection.as_slice().unwrap_or_default().iter().enumerate();
        let items =
            items.map(|(index, item)| (if is_set { item.clone() } else { Number::count(index as i64).into() }, item));
        let fields = collection.as_fields().into_iter().flat_map(|fields| fields.iter());
        let mut members = items.chain(fields.map(|(name, item)| (Kind::String(name.clone()).into(), item)));

        self.over(collection, |this| {
            members.all(|(key, item)| {
                let round = |this: &mut Self| this.bind(clause, key, item.clone(), &mut body);
                this.afford(STEP_COST, clause.collection.span)
                    && this.checked(round).is_some_and(|flow| flow.is_continue())
            })
        })
    }

    /// Runs `work` on the members of `collection`: each step costs, and the members of a secret are not quoted.
    pub(super) fn over<T>(&mut self, collection: &Value, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (self.is_hushed, self.is_repeating);
        self.is_hushed |= collection.marks.has(Marks::SECRET);
        self.is_repeating = true;
        let result = work(self);
        (self.is_hushed, self.is_repeating) = outer;
        result
    }

    /// Runs the body of a loop that has no known member once, for the mistakes that any member would meet.
    pub(super) fn rehearse(&mut self, clause: &ForClause, collection: &Value, body: impl FnOnce(&mut Self)) {
        let (key, item) = match collection.ty() {
            Type::List(element) => (Type::Number, Type::clone(&element)),
            Type::Set(element) => (Type::clone(&element), Type::clone(&element)),
            Type::Map(element) => (Type::String, Type::clone(&element)),
            _ => (Type::Dynamic, Type::Dynamic),
        };
        self.in_mode(Mode::Tentative, |this| this.bind(clause, Value::unknown(key), Value::unknown(item), body));
    }

    fn bind<T>(&mut self, clause: &ForClause, key: Value, item: Value, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.bindings.len();
        self.bindings.extend(clause.key_name.as_ref().map(|name| (name.name.clone(), key)));
        self.bindings.push((clause.value_name.name.clone(), item));
        let result = work(self);
        self.bindings.truncate(outer);
        result
    }

    fn filter(&mut self, condition: &Expr) -> Option<Value> {
        self.checked(|this| {
            let value = this.eval(condition);
            this.require(&value, &Type::Bool, codes::INVALID_CONDITION, "the `if` clause", condition.span)
        })
    }

    fn collect(&mut self, expr: &For, collected: &mut Collected) -> ControlFlow<()> {
        if let Some(condition) = &expr.condition {
            let Some(flag) = self.filter(condition) else { return ControlFlow::Break(()) };
            collected.marks |= inherited(&flag);
            if flag.is_unknown() {
                collected.is_unknown = true;
                let ignored = &mut Collected::default();
                let _ = self.in_mode(branch_mode(&flag, true), |this| this.collect_member(expr, ignored));
            }
            if flag.as_bool() != Some(true) {
                return ControlFlow::Continue(());
            }
        }
        self.collect_member(expr, collected)
    }

    fn collect_member(&mut self, expr: &For, collected: &mut Collected) -> ControlFlow<()> {
        let key = expr.key.as_ref().map(|key_expr| {
            let key = self.eval(key_expr);
            (self.require(&key, &Type::String, codes::INVALID_KEY, "an object key", key_expr.span), key_expr.span)
        });
        let is_placed = key.as_ref().is_none_or(|(key, _)| !key.is_unknown());
        let value = self.in_mode(if is_placed { Mode::Strict } else { Mode::Tentative }, |this| this.eval(&expr.value));
        collected.weight += weight(&value) + key.as_ref().map_or(0, |(key, _)| weight(key));
        if collected.weight > MAX_WEIGHT {
            self.cut_off(Limit::Size, expr.value.span);
            return ControlFlow::Break(());
        }
        let Some((key, span)) = key else {
            collected.items.push(value);
            return ControlFlow::Continue(());
        };
        collected.marks |= inherited(&key);
        let Kind::String(name) = &key.kind else {
            collected.is_unknown = true;
            return ControlFlow::Continue(());
        };
        let group = collected.groups.entry(name.clone()).or_default();
        if !group.is_empty() && !expr.groups {
            let may_quote = self.may_quote(&key) && !collected.marks.has(Marks::SECRET);
            self.fail(Proof::Values, || {
                let key = if may_quote { format!("the key {name:?}") } else { "the same key".into() };
                Diagnostic::error(codes::DUPLICATE_KEY, format!("two elements give {key}"))
                    .at(span)
                    .with_help("make the keys distinct, or put `...` after the value to group by key")
            });
        }
        group.push(value);
        ControlFlow::Continue(())
    }
}

/// Whether a loop over `collection` has no member to run for.
pub(super) fn is_idle(collection: &Value) -> bool {
    collection.as_slice().is_none_or(<[Value]>::is_empty) && collection.entries().next().is_none()
}
