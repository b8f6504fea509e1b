//! Alternatives, in the configuration and in the schema. Branches under one condition go together.

use smol_str::SmolStr;

use super::cursor::{Cursor, Item};
use super::{CanHold, Layout, Walk};
use crate::diagnostic::{Diagnostic, UncheckedKind};
use crate::schema::phrase::listed;
use crate::schema::{Node, codes};

/// One check looks at the combinations of this many conditions at most, and otherwise says nothing.
const MAX_JOINT_CONDITIONS: usize = 6;
/// How many times one configuration's values may be checked anew, for another shape or another scenario.
const MAX_RETRIES: usize = 200_000;

pub(super) struct Scenarios<'a> {
    can_hold: CanHold<'a>,
    assumed: Vec<(SmolStr, bool)>,
    /// A condition that the running check met and could not decide.
    wanted: Option<&'a SmolStr>,
    retries: usize,
}

impl<'a> Scenarios<'a> {
    pub fn new(can_hold: CanHold<'a>) -> Self {
        Self { can_hold, assumed: Vec::new(), wanted: None, retries: 0 }
    }

    pub fn describe(&self) -> Option<String> {
        let clauses = self.assumed.iter().map(|(condition, holds)| format!("{condition} is {holds}"));
        (!self.assumed.is_empty()).then(|| format!("when {}", listed(clauses, "and")))
    }

    /// Follows the alternatives whose conditions are assumed.
    pub fn follow(&self, mut cursor: Cursor<'a>) -> Cursor<'a> {
        while let Item::Alternatives { condition, branches } = cursor.item
            && let Some((_, holds)) = self.assumed.iter().find(|(assumed, _)| assumed == condition)
        {
            cursor = (&branches[usize::from(!holds)]).into();
        }
        cursor
    }

    /// As `follow`, and if a condition is left, asks [`Walk::each_scenario`] to run the check again for each side.
    pub fn decide(&mut self, cursor: Cursor<'a>) -> Cursor<'a> {
        let cursor = self.follow(cursor);
        if let Item::Alternatives { condition, .. } = cursor.item {
            self.wanted.get_or_insert(condition);
        }
        cursor
    }

    fn decide_all(&mut self, cursor: Cursor<'a>) {
        let cursor = self.decide(cursor);
        if self.wanted.is_none() && cursor.value().is_none() {
            cursor.children().for_each(|child| self.decide_all(child));
        }
    }
}

impl<'a> Walk<'a> {
    fn each_side(&mut self, condition: &SmolStr, work: &mut dyn FnMut(&mut Self)) {
        for holds in [true, false] {
            self.scenarios.assumed.push((condition.clone(), holds));
            if (self.scenarios.can_hold)(&self.scenarios.assumed) {
                work(self);
            }
            self.scenarios.assumed.pop();
        }
    }

    /// Runs `work` on each value that can stand here.
    pub(super) fn each_branch(&mut self, cursor: Cursor<'a>, work: &mut dyn FnMut(&mut Self, Cursor<'a>)) {
        let cursor = self.scenarios.follow(cursor);
        match cursor.item {
            Item::Absent => {}
            Item::Alternatives { condition, .. } => {
                self.each_side(condition, &mut |walk| walk.each_branch(cursor, work))
            }
            _ => work(self, cursor),
        }
    }

    /// Runs `check` under each combination of the conditions that it asks about.
    pub(super) fn each_scenario(&mut self, check: &mut dyn FnMut(&mut Self)) {
        self.fork(MAX_JOINT_CONDITIONS, check);
    }

    fn fork(&mut self, room: usize, check: &mut dyn FnMut(&mut Self)) {
        let (mark, outer) = (self.found.len(), self.scenarios.wanted.take());
        check(self);
        if let Some(condition) = std::mem::replace(&mut self.scenarios.wanted, outer) {
            self.found.truncate(mark);
            if room > 0 && self.may_retry() {
                self.each_side(condition, &mut |walk| walk.fork(room - 1, check));
            }
        }
    }

    fn may_retry(&mut self) -> bool {
        self.scenarios.retries += 1;
        if self.scenarios.retries == MAX_RETRIES {
            let reason = format!("checking it would take more than the limit of {MAX_RETRIES} alternatives");
            self.findings.skip(UncheckedKind::Value, self.subject, reason, self.root.span);
        }
        self.scenarios.retries < MAX_RETRIES
    }

    /// Checks a value that must fit one of several shapes. If none fits, the nearest miss is reported.
    pub(super) fn any_of(&mut self, options: &'a [Node], cursor: Cursor<'a>, layout: Layout) {
        let misfits = self.misfits;
        let mut fits = true;
        self.each_scenario(&mut |walk| {
            let mut best: Option<((bool, bool, usize), Vec<Diagnostic>)> = None;
            for option in options {
                if !walk.may_retry() {
                    return;
                }
                let mark = walk.found.len();
                walk.value(option, cursor, layout);
                let found = walk.found.split_off(mark);
                let distance = walk.distance(&found);
                if found.is_empty() {
                    return;
                } else if best.as_ref().is_none_or(|(nearest, _)| distance < *nearest) {
                    best = Some((distance, found));
                }
            }
            if let Some(((has_errors, ..), found)) = best {
                if has_errors {
                    // The sides of a condition within the value may each fit another shape.
                    walk.scenarios.decide_all(cursor);
                    fits = false;
                }
                walk.found.extend(found);
            }
        });
        self.misfits = misfits + usize::from(!fits);
    }

    /// How far a value is from a shape. One of the wrong kind altogether is the furthest.
    fn distance(&self, found: &[Diagnostic]) -> (bool, bool, usize) {
        let is_wrong_kind = |finding: &Diagnostic| {
            finding.path.steps().len() == self.path.len()
                && [codes::WRONG_TYPE, codes::SINGLE_VALUE, codes::OBJECT_FOR_LIST].contains(&finding.code)
        };
        (found.iter().any(Diagnostic::is_error), found.iter().any(is_wrong_kind), found.len())
    }
}
