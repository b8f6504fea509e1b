//! Functions of sets.

use rustc_hash::FxHashSet;

use super::collection::element_type;
use super::{Failure, Invocation, Outcome};
use crate::eval::runtime::weight;
use crate::value::{Kind, Marks, Type, Value, unify};

pub(super) fn setunion(call: &mut Invocation) -> Outcome {
    combine(call, true, |mut all, more| {
        all.extend_from_slice(more);
        all
    })
}

pub(super) fn setintersection(call: &mut Invocation) -> Outcome {
    combine(call, false, |all, other| filtered(all, other, true))
}

pub(super) fn setsubtract(call: &mut Invocation) -> Outcome {
    combine(call, false, |all, other| filtered(all, other, false))
}

fn filtered(mut items: Vec<Value>, other: &[Value], keeps_shared: bool) -> Vec<Value> {
    let other: FxHashSet<_> = other.iter().map(Value::identity).collect();
    items.retain(|item| other.contains(&item.identity()) == keeps_shared);
    items
}

fn combine(call: &Invocation, allows_unknown_elements: bool, step: fn(Vec<Value>, &[Value]) -> Vec<Value>) -> Outcome {
    let is_blank = |set: &&Value| matches!(&set.kind, Kind::Set(Type::Dynamic, items) if items.is_empty());
    let elements: Vec<_> = call.arguments.iter().filter(|set| !is_blank(set)).map(element_type).collect();
    let element = if elements.is_empty() { Some(Type::Dynamic) } else { unify(&elements) };
    let element = element.ok_or_else(|| Failure::WrongType(None, "the sets have no element type in common".into()))?;
    let ty = Type::set(element.clone());
    if call.has_unknown() || !(allows_unknown_elements || call.arguments.iter().all(Value::is_wholly_known)) {
        let is_open = elements.iter().any(Type::is_dynamic) && element != Type::String;
        return Ok(Value::unknown(if is_open { Type::set(Type::Dynamic) } else { ty }));
    }
    let mut combined = None;
    for index in 0..call.arguments.len() {
        let set = call.converted(index, &ty)?;
        let items = set.as_slice().filter(|_| element_type(&set) == element).ok_or(Failure::NotComputed)?;
        combined = Some(combined.map_or_else(|| items.to_vec(), |all| step(all, items)));
    }
    Ok(Value::set(element, combined.unwrap_or_default()))
}

pub(super) fn setproduct(call: &mut Invocation) -> Outcome {
    if call.arguments.iter().any(Value::is_untyped) {
        return Err(Failure::Unknown);
    }
    let factors = (0..call.arguments.len()).map(|index| factor(call, index)).collect::<Outcome<Vec<_>>>()?;
    let element = Type::tuple(factors.iter().map(element_type));
    let is_set = factors.iter().any(|factor| matches!(factor.ty(), Type::Set(_)));
    if factors.iter().any(|factor| factor.is_unknown() || factor.is_set_of_unknown_length()) {
        let is_empty = factors.iter().any(|factor| factor.as_slice().is_some_and(<[Value]>::is_empty));
        let unknown = Value::unknown(if is_set { Type::set(element) } else { Type::list(element) });
        return Ok(unknown.marked(if is_empty { Marks::OPAQUE } else { Marks::NONE }));
    }
    let lists: Vec<_> = factors.iter().filter_map(Value::as_slice).collect();
    let count = lists.iter().fold(1_usize, |count, list| count.saturating_mul(list.len()));
    let row_weight: usize = factors.iter().zip(&lists).map(|(factor, list)| weight(factor) / list.len().max(1)).sum();
    call.reserve(count.saturating_mul(row_weight + 1))?;
    let rows = (0..count).map(|row| {
        let mut stride = count;
        Value::tuple(lists.iter().map(|list| {
            stride /= list.len();
            list[row / stride % list.len()].clone()
        }))
    });
    Ok(if is_set { Value::set(element, rows.collect()) } else { Value::list(element, rows) })
}

/// An argument of `setproduct` as a list or a set.
fn factor(call: &Invocation, index: usize) -> Outcome {
    match call[index].ty() {
        Type::List(_) | Type::Set(_) => Ok(call[index].clone()),
        ty @ Type::Tuple(_) => {
            let list = call.converted(index, &Type::list(Type::Dynamic));
            list.map_err(|failure| if ty.shape().has_dynamic { Failure::NotComputed } else { failure })
        }
        _ => Err(call.wrong_type(index, "a list, set or tuple")),
    }
}
