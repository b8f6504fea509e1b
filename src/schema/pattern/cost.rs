//! What a pattern may cost at worst, told from its text, so that a runaway one is stopped before it starts.
//!
//! The unit is the evaluator's step, about 10 ns.

/// Compiling stops at a limit on the program's size, which is reached within this.
const MAX_PROGRAM_COST: usize = 1_000_000;
const BASE_COST: usize = 5_000;
const BACKTRACKING_COST: usize = 100_000;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PatternCost {
    /// How many characters it can be waiting for at once, with counted repeats written out.
    pub(super) positions: usize,
    /// Looking up Unicode classes, and folding their case.
    pub(super) classes: usize,
    /// A Unicode class takes hundreds of states at each position.
    pub(super) has_large_class: bool,
    pub(super) needs_backtracking: bool,
    /// At each position, it may read the text to its end.
    pub(super) has_look_around: bool,
}

impl PatternCost {
    pub fn to_compile(self) -> usize {
        let program = self.positions.saturating_mul(if self.has_large_class { 30_000 } else { 200 });
        BASE_COST + self.classes + program.min(MAX_PROGRAM_COST)
    }

    pub fn to_search(self, text: &str) -> usize {
        let passes = if self.has_look_around { 1 + text.len() / 16 } else { 1 };
        let scans = text.len().saturating_mul(self.positions.max(2)).saturating_mul(passes);
        scans.saturating_add(if self.needs_backtracking { BACKTRACKING_COST } else { 0 })
    }
}

/// Counts positions as a pattern is read. Alternatives add up as parts in a row do.
#[derive(Default)]
pub(super) struct Positions {
    /// For each open group, what came before it.
    outer: Vec<usize>,
    before_latest: usize,
    /// Of the character, class or group that a repeat would apply to.
    latest: usize,
}

impl Positions {
    pub fn total(&self) -> usize {
        self.before_latest.saturating_add(self.latest)
    }

    pub fn add(&mut self, count: usize) {
        (self.before_latest, self.latest) = (self.total(), count);
    }

    pub fn repeat(&mut self, times: usize) {
        self.latest = self.latest.saturating_mul(times.max(1));
    }

    pub fn open(&mut self) {
        self.outer.push(self.total());
        (self.before_latest, self.latest) = (0, 0);
    }

    pub fn close(&mut self) {
        (self.before_latest, self.latest) = (self.outer.pop().unwrap_or(0), self.total());
    }
}
