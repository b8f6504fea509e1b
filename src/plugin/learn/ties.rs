//! The relations found so far, and sets of attributes that break none of them.

use std::collections::BTreeSet;

use super::complaint::Bond;
use super::layout::{FieldId, Layout};

/// A relation, on the attribute that reports it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Tie {
    pub owner: FieldId,
    pub bond: Bond,
    /// Sorted, and without the owner.
    pub others: Vec<FieldId>,
}

impl Tie {
    pub fn is_broken(&self, is_set: &[bool]) -> bool {
        let is_owner_set = is_set[self.owner];
        let others = self.others.iter().filter(|&&other| is_set[other]).count();
        match self.bond {
            Bond::Conflicts => is_owner_set && others > 0,
            Bond::ExactlyOne => others + usize::from(is_owner_set) != 1,
            Bond::AtLeastOne | Bond::Required => !is_owner_set && others == 0,
            Bond::Requires => is_owner_set && others < self.others.len(),
        }
    }
}

pub(super) struct Ties {
    pub all: BTreeSet<Tie>,
    /// For each field, those that may not be set with it.
    pub excluded: Vec<Vec<FieldId>>,
    needed: Vec<Vec<FieldId>>,
    pub is_unusable: Vec<bool>,
}

impl Ties {
    pub fn new(layout: &Layout<'_>) -> Self {
        Self {
            all: BTreeSet::new(),
            excluded: vec![Vec::new(); layout.fields.len()],
            needed: layout.fields.iter().map(|field| Vec::from_iter(field.parent)).collect(),
            is_unusable: layout.fields.iter().map(|field| !field.is_settable()).collect(),
        }
    }

    /// Whether it changes which attributes can be set together.
    pub fn insert(&mut self, tie: &Tie) -> bool {
        if self.all.contains(tie) {
            return false;
        }
        self.all.insert(tie.clone());
        let mut is_new = false;
        let mut link = |list: &mut Vec<FieldId>, field| {
            if !list.contains(&field) {
                list.push(field);
                is_new = true;
            }
        };
        for &other in &tie.others {
            match tie.bond {
                Bond::Conflicts | Bond::ExactlyOne => {
                    link(&mut self.excluded[tie.owner], other);
                    link(&mut self.excluded[other], tie.owner);
                }
                Bond::Requires => link(&mut self.needed[tie.owner], other),
                Bond::AtLeastOne | Bond::Required => {}
            }
        }
        is_new
    }

    /// Sets a field and all that it needs, unless that breaks a relation.
    pub fn try_set(&self, is_set: &mut [bool], field: FieldId) -> bool {
        let (mut added, mut pending) = (Vec::new(), vec![field]);
        while let Some(next) = pending.pop() {
            if is_set[next] {
                continue;
            }
            if self.is_unusable[next] || self.excluded[next].iter().any(|&other| is_set[other]) {
                added.into_iter().for_each(|field: FieldId| is_set[field] = false);
                return false;
            }
            is_set[next] = true;
            added.push(next);
            pending.extend(&self.needed[next]);
        }
        true
    }
}
