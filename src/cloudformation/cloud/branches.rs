//! The branches of `Fn::If` in a resource's properties, so that the cloud rules can look at each in turn.

use std::collections::{BTreeMap, BTreeSet};

use smol_str::SmolStr;

use super::translate::with_content;
use crate::schema::{Content, Entry, Member};

/// The values that conditions must have for a branch to be taken, the outermost first.
pub(super) type Guard = Vec<(SmolStr, bool)>;

/// Each guard in some resources' properties, with the positions of the resources that have it.
pub(super) fn guards<'e>(resources: impl Iterator<Item = (usize, &'e Entry)>) -> BTreeMap<Guard, BTreeSet<usize>> {
    let mut holders: BTreeMap<Guard, BTreeSet<usize>> = BTreeMap::new();
    for (position, properties) in resources {
        visit_guards(properties, &mut Vec::new(), &mut |guard| {
            holders.entry(guard.clone()).or_default().insert(position);
        });
    }
    holders
}

fn visit_guards(entry: &Entry, guard: &mut Guard, found: &mut dyn FnMut(&Guard)) {
    match &entry.content {
        Content::List(items) => items.iter().for_each(|item| visit_guards(item, guard, found)),
        Content::Object(members) => members.iter().for_each(|member| visit_guards(&member.entry, guard, found)),
        Content::Alternatives { condition, branches } => {
            for (branch, value) in branches.iter().zip([true, false]) {
                guard.push((condition.clone(), value));
                found(guard);
                visit_guards(branch, guard, found);
                guard.pop();
            }
        }
        _ => {}
    }
}

/// The entry as it is under `guard`. What other conditions choose stays open.
pub(super) fn decided(entry: &Entry, guard: &Guard) -> Entry {
    let content = match &entry.content {
        Content::List(items) => Content::List(items.iter().map(|item| decided(item, guard)).collect()),
        Content::Object(members) => {
            let member = |it: &Member| Member {
                name: it.name.clone(),
                name_span: it.name_span,
                entry: decided(&it.entry, guard),
            };
            Content::Object(members.iter().map(member).collect())
        }
        Content::Alternatives { condition, branches } => match guard.iter().find(|(name, _)| name == condition) {
            Some((_, value)) => return decided(&branches[usize::from(!value)], guard),
            None => return entry.clone(),
        },
        _ => return entry.clone(),
    };
    with_content(entry, content)
}

/// Such as `IsProduction is true and HasKey is false`.
pub(super) fn described(guard: &Guard) -> String {
    let parts: Vec<_> = guard.iter().map(|(condition, value)| format!("{condition} is {value}")).collect();
    parts.join(" and ")
}
