//! The regular expressions of a configuration, each compiled and paid for once.

use std::cell::RefCell;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use regex::Regex;
use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::Runtime;
use crate::schema::{Pattern, PatternCost, compile_go_pattern};

const MAX_SHARED: usize = 128;

pub(super) struct Compiled {
    pub regex: Regex,
    pub cost: PatternCost,
}

/// `None` for a pattern that we cannot run, or why Go refuses it.
type Compilation = Result<Option<Arc<Compiled>>, String>;

#[derive(Default)]
pub(super) struct Patterns(RefCell<FxHashMap<SmolStr, Compilation>>);

impl Runtime<'_> {
    /// `None` once the budget is spent.
    pub(super) fn pattern(&self, source: &str) -> Option<Compilation> {
        let mut paid = self.patterns.0.borrow_mut();
        if !paid.contains_key(source) {
            let cost = self.spend(source.len()).then(|| Pattern::new(source).general_cost())?;
            paid.insert(source.into(), self.spend(cost.to_compile()).then(|| shared(source, cost))?);
        }
        paid.get(source).cloned()
    }
}

/// Many root modules use the same few patterns, and compiling one costs as much as checking a small module.
fn shared(source: &str, cost: PatternCost) -> Compilation {
    static SHARED: LazyLock<Mutex<FxHashMap<SmolStr, Compilation>>> = LazyLock::new(Mutex::default);
    let lock = || SHARED.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(known) = lock().get(source) {
        return known.clone();
    }
    let compilation = compile_go_pattern(source).map(|regex| regex.map(|regex| Arc::new(Compiled { regex, cost })));
    let mut shared = lock();
    if shared.len() == MAX_SHARED {
        shared.clear();
    }
    shared.insert(source.into(), compilation.clone());
    compilation
}
