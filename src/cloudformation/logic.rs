//! Decides which conditions can hold together.

use std::cell::Cell;

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

/// The work that all questions about one template may take.
const MAX_STEPS: usize = 10_000_000;
/// How deep conditions may nest in each other, and how many subjects one question may involve.
const MAX_DEPTH: usize = 500;

#[derive(Clone, Debug)]
pub(super) enum Formula {
    Constant(bool),
    /// An unknown value equals the one at this position among those that it is compared with.
    Is {
        subject: usize,
        value: usize,
    },
    /// The condition at this position of its section.
    Named(usize),
    Not(Box<Formula>),
    All(Vec<Formula>),
    Any(Vec<Formula>),
}

/// An unknown value that conditions compare with known ones.
#[derive(Debug, Default)]
struct Subject {
    values: FxHashMap<SmolStr, usize>,
    /// It cannot have any other value.
    is_closed: bool,
}

#[derive(Debug, Default)]
pub(super) struct Logic {
    pub conditions: Vec<Formula>,
    /// What the template's rules demand of every deployment.
    pub assertions: Vec<Formula>,
    subjects: Vec<Subject>,
    positions: FxHashMap<String, usize>,
    steps: Cell<usize>,
}

/// A formula's value once some subjects have theirs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Known(bool),
    Awaits(usize),
    GaveUp,
}

impl Logic {
    /// `subject` equals `value`. If `allowed` lists any values, the subject has one of them.
    pub fn equals<'a>(&mut self, subject: String, value: &str, allowed: impl Iterator<Item = &'a str>) -> Formula {
        let position = *self.positions.entry(subject).or_insert(self.subjects.len());
        if position == self.subjects.len() {
            let mut values = FxHashMap::default();
            for value in allowed {
                let next = values.len();
                values.entry(SmolStr::new(value)).or_insert(next);
            }
            self.subjects.push(Subject { is_closed: !values.is_empty(), values });
        }
        let Subject { values, is_closed } = &mut self.subjects[position];
        if *is_closed && !values.contains_key(value) {
            return Formula::Constant(false);
        }
        let next = values.len();
        Formula::Is { subject: position, value: *values.entry(value.into()).or_insert(next) }
    }

    /// A formula that may be true or false, whatever the others are.
    pub fn anything(&mut self) -> Formula {
        self.subjects.push(Subject { values: FxHashMap::from_iter([(SmolStr::default(), 0)]), is_closed: false });
        Formula::Is { subject: self.subjects.len() - 1, value: 0 }
    }

    /// Whether some deployment gives each formula its value. Past the limit on work, the answer is no, since findings
    /// are reported only for what can happen.
    pub fn is_possible(&self, wanted: &[(Formula, bool)]) -> bool {
        self.search(wanted, &mut Vec::new())
    }

    pub fn is_exhausted(&self) -> bool {
        self.steps.get() > MAX_STEPS
    }

    fn search(&self, wanted: &[(Formula, bool)], chosen: &mut Vec<(usize, usize)>) -> bool {
        let mut awaited = None;
        let asserted = self.assertions.iter().map(|formula| (formula, true));
        for (index, (formula, value)) in
            wanted.iter().map(|(formula, value)| (formula, *value)).chain(asserted).enumerate()
        {
            match self.evaluate(formula, chosen, 0) {
                Outcome::Known(found) if found == value => {}
                Outcome::Awaits(subject) if index < wanted.len() => awaited = awaited.or(Some(subject)),
                Outcome::Awaits(_) => {}
                Outcome::Known(_) | Outcome::GaveUp => return false,
            }
        }
        let Some(subject) = awaited else { return true };
        let Subject { values, is_closed } = &self.subjects[subject];
        chosen.len() < MAX_DEPTH
            && (0..values.len() + usize::from(!is_closed)).take_while(|_| !self.is_exhausted()).any(|value| {
                chosen.push((subject, value));
                let is_found = self.search(wanted, chosen);
                chosen.pop();
                is_found
            })
    }

    fn evaluate(&self, formula: &Formula, chosen: &[(usize, usize)], depth: usize) -> Outcome {
        self.steps.set(self.steps.get() + 1 + chosen.len() / 16);
        if depth > MAX_DEPTH || self.is_exhausted() {
            return Outcome::GaveUp;
        }
        let evaluate = |inner| self.evaluate(inner, chosen, depth + 1);
        match formula {
            Formula::Constant(value) => Outcome::Known(*value),
            Formula::Is { subject, value } => match chosen.iter().find(|(known, _)| known == subject) {
                Some((_, has)) => Outcome::Known(has == value),
                None => Outcome::Awaits(*subject),
            },
            Formula::Named(position) => self.conditions.get(*position).map_or(Outcome::GaveUp, evaluate),
            Formula::Not(inner) => match evaluate(inner) {
                Outcome::Known(value) => Outcome::Known(!value),
                other => other,
            },
            Formula::All(operands) | Formula::Any(operands) => {
                let deciding = matches!(formula, Formula::Any(_));
                let mut outcome = Outcome::Known(!deciding);
                for operand in operands {
                    match evaluate(operand) {
                        Outcome::Known(value) if value != deciding => {}
                        Outcome::Awaits(_) if outcome != Outcome::Known(!deciding) => {}
                        awaits @ Outcome::Awaits(_) => outcome = awaits,
                        decided => return decided,
                    }
                }
                outcome
            }
        }
    }
}
