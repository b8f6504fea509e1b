//! What evaluation shares across a root module: the files it may read, its budget and its caches.

use std::cell::{Cell, RefCell};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use regex::Regex;
use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::{Disk, Evaluator, opaque};
use crate::diagnostic::{Findings, UncheckedKind};
use crate::schema::compile_go_pattern;
use crate::source::{Sources, Span};
use crate::value::{Summary, Type, Value};

pub(super) const MAX_WEIGHT: usize = 1 << 20;
pub(super) const MAX_STRING_BYTES: usize = MAX_WEIGHT * Summary::BYTES_PER_WEIGHT;
pub(super) const MAX_DEPTH: usize = 256;
pub(super) const MAX_TEMPLATE_DEPTH: usize = 8;

/// The budget. Its unit is a look at one value.
const MAX_WORK: usize = 24_000_000;
/// What it costs to evaluate one expression in a loop, or to build one value.
pub(super) const STEP_COST: usize = 6;
/// Outside loops, work up to this is free: it is linear in the input, and goes on after the budget is spent.
const FREE_WORK: usize = 512;
/// Compiling a pattern costs this for each 16 bytes of it.
const PATTERN_COST: usize = 2_000;
const MAX_SHARED_PATTERNS: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Limit {
    Size,
    Depth,
    Work,
    TemplateDepth,
}

impl Limit {
    pub fn passed_by(value: &Value) -> Option<Limit> {
        let summary = value.summary();
        if summary.weight as usize > MAX_WEIGHT {
            Some(Self::Size)
        } else {
            (usize::from(summary.depth) > MAX_DEPTH).then_some(Self::Depth)
        }
    }

    pub fn list(self, span: Span, findings: &mut Findings) {
        findings.skip(UncheckedKind::Value, "the value of an expression", self.reason(), span);
    }

    fn reason(self) -> String {
        match self {
            Self::Size => {
                format!("it is past the size limit of {MAX_WEIGHT} elements or {} MiB of text", MAX_STRING_BYTES >> 20)
            }
            Self::Depth => format!("it is nested past the limit of {MAX_DEPTH} levels"),
            Self::Work => format!("evaluation is past the work limit of {MAX_WORK} steps for one root module"),
            Self::TemplateDepth => format!("templates are nested past the limit of {MAX_TEMPLATE_DEPTH} levels"),
        }
    }
}

/// A compiled pattern, `None` for one that we cannot run, or why Go refuses it.
pub(super) type Pattern = Result<Option<Arc<Regex>>, String>;

/// What all evaluation for one root module shares: files, the work budget and caches.
pub(crate) struct Runtime<'a> {
    pub(super) sources: &'a Sources,
    /// `None` for text that has no place on disk: `file()` and its kin then give unknowns.
    disk: Option<Disk>,
    work: Cell<usize>,
    /// The spent budget is listed once, not for each expression after it.
    has_told_of_work: Cell<bool>,
    patterns: RefCell<FxHashMap<SmolStr, Pattern>>,
}

impl<'a> Runtime<'a> {
    pub fn new(sources: &'a Sources, disk: Option<Disk>) -> Self {
        Self { sources, disk, work: Cell::new(0), has_told_of_work: Cell::new(false), patterns: RefCell::default() }
    }

    /// Starts the work budget afresh, for a caller that evaluates many unrelated inputs.
    pub fn renew_budget(&self) {
        self.work.set(0);
        self.has_told_of_work.set(false);
    }

    pub fn disk(&self) -> Option<&Disk> {
        self.disk.as_ref()
    }

    /// Whether the budget covers `cost`.
    pub(super) fn spend(&self, cost: usize) -> bool {
        self.work.set(self.work.get().saturating_add(cost));
        self.work.get() <= MAX_WORK
    }

    /// `None` once the budget is spent.
    pub(super) fn pattern(&self, source: &str) -> Option<Pattern> {
        let mut patterns = self.patterns.borrow_mut();
        if !patterns.contains_key(source) {
            if !self.spend(PATTERN_COST * (1 + source.len() / 16)) {
                return None;
            }
            patterns.insert(source.into(), compiled(source));
        }
        patterns.get(source).cloned()
    }
}

/// Many root modules use the same few patterns, and compiling one costs as much as checking a small module.
fn compiled(source: &str) -> Pattern {
    static SHARED: LazyLock<Mutex<FxHashMap<SmolStr, Pattern>>> = LazyLock::new(Mutex::default);
    let shared = || SHARED.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(known) = shared().get(source) {
        return known.clone();
    }
    let pattern = compile_go_pattern(source).map(|compiled| compiled.map(Arc::new));
    let mut shared = shared();
    if shared.len() == MAX_SHARED_PATTERNS {
        shared.clear();
    }
    shared.insert(source.into(), pattern.clone());
    pattern
}

impl<'a> Evaluator<'a> {
    pub fn sources(&self) -> &'a Sources {
        self.runtime.sources
    }

    /// Charges `cost`. If the budget does not cover it, says so and gives `false`.
    pub(super) fn afford(&mut self, cost: usize, span: Span) -> bool {
        (cost <= FREE_WORK && !self.is_repeating) || self.afford_repeat(cost, span)
    }

    /// Charges one round of a loop, which is never free. If the budget does not cover it, says so and gives `false`.
    pub fn afford_repeat(&mut self, cost: usize, span: Span) -> bool {
        let is_covered = self.runtime.spend(cost);
        if !is_covered {
            self.cut_off(Limit::Work, span);
        }
        is_covered
    }

    pub(super) fn cut_off(&mut self, limit: Limit, span: Span) -> Value {
        if limit != Limit::Work || !self.runtime.has_told_of_work.replace(true) {
            limit.list(span, self.findings);
        }
        opaque(Type::Dynamic)
    }
}

pub(super) fn weight(value: &Value) -> usize {
    value.summary().weight as usize
}
