//! Terms that many rules would otherwise build again and again.

use std::cell::RefCell;

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::term::{Items, Term};
use crate::syntax::hcl::{Expr, ExprKind};

#[derive(Default)]
pub(in crate::rules) struct Reuse<'a> {
    /// The position of the instance that was last read, and those of its arguments that were.
    arguments: RefCell<(usize, FxHashMap<SmolStr, Term<'a>>)>,
    /// The lists of literals in rules, by their addresses. The rules outlive a run, so no address is used twice.
    lists: RefCell<FxHashMap<*const Expr, Items<'a>>>,
}

impl<'a> Reuse<'a> {
    /// An argument or a block of `instance`, which stands at `position`. The rules of one instance run in a row.
    pub fn argument(&self, position: usize, instance: &Term<'a>, name: &SmolStr) -> Term<'a> {
        let (last, arguments) = &mut *self.arguments.borrow_mut();
        if std::mem::replace(last, position) != position {
            arguments.clear();
        }
        if let Some(known) = arguments.get(name) {
            return known.clone();
        }
        arguments.entry(name.clone()).or_insert(instance.member(name)).clone()
    }

    /// The items of `list`, if all are literals.
    pub fn literals(&self, list: &Expr, items: &[Expr]) -> Option<Items<'a>> {
        let literal = |item: &Expr| if let ExprKind::Literal(value) = &item.kind { Some(value.clone()) } else { None };
        if !items.iter().all(|item| matches!(item.kind, ExprKind::Literal(_))) {
            return None;
        }
        let build = || Items::new(items.iter().filter_map(literal).map(Term::Value), false);
        Some(self.lists.borrow_mut().entry(list).or_insert_with(build).clone())
    }
}
