//! Keeps one finding for each mistake, however many instances it hits.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Plan;
use super::instance::Position;
use crate::diagnostic::{Code, Diagnostic, Findings};
use crate::source::Span;
use crate::terraform::check::Repetition;
use crate::terraform::codes;
use crate::terraform::module::Item;
use crate::terraform::shallow::drop_shadowed_warnings;

#[derive(Default)]
pub(super) struct Record {
    pub findings: Findings,
    /// By place, code and the source of the value: the finding's index.
    mistakes: FxHashMap<(Option<Span>, Code, Option<Span>), usize>,
    /// For each finding, the first instance that it hit and the number of them.
    hits: Vec<(String, usize)>,
    secrets: FxHashSet<Span>,
}

impl Record {
    /// For mistakes of a module as a whole, which have no instance and no trace.
    pub fn add_once(&mut self, errors: &[Diagnostic]) {
        for error in errors {
            if let Entry::Vacant(slot) = self.mistakes.entry((error.span, error.code, None)) {
                slot.insert(self.hits.len());
                self.hits.push((String::new(), 1));
                self.findings.push(error.clone());
            }
        }
    }

    /// Adds what validation has not found already.
    pub fn add_to(mut self, findings: &mut Findings) {
        let known: FxHashMap<_, _> =
            findings.diagnostics.iter().map(|found| ((found.span, found.code), found.severity)).collect();
        for (mut finding, (address, count)) in std::mem::take(&mut self.findings.diagnostics).into_iter().zip(self.hits)
        {
            match count {
                _ if known.get(&(finding.span, finding.code)).is_some_and(|severity| *severity <= finding.severity) => {
                    continue;
                }
                1 if address.contains('[') || address.starts_with("module.") => {
                    finding.notes.push(format!("in {address}"))
                }
                1 => {}
                _ => finding.notes.push(format!("in {count} instances, the first of which is {address}")),
            }
            findings.push(finding);
        }
        findings.secrets.extend(self.secrets);
        findings.append(self.findings);
        drop_shadowed_warnings(findings);
    }
}

impl Plan<'_> {
    pub(super) fn record(&self, position: &Position, found: Findings) {
        let is_installed = self.run.tree.nodes[self.instance(position.instance).node].is_installed;
        for mut finding in found.diagnostics.into_iter().filter(|finding| finding.is_error() || !is_installed) {
            let trail = self.trace(position, &finding);
            let source = trail.links.last().map(|link| link.span);
            // One computed attribute may hold up many blocks.
            let is_shared = finding.code == codes::UNKNOWN_INSTANCES && source.is_some();
            let key = (finding.span.filter(|_| !is_shared), finding.code, source);
            let record = &mut *self.record.borrow_mut();
            match record.mistakes.entry(key) {
                Entry::Occupied(known) => record.hits[*known.get()].1 += 1,
                Entry::Vacant(slot) => {
                    slot.insert(record.hits.len());
                    record.hits.push((self.address(position), 1));
                    record.secrets.extend(trail.secrets);
                    finding.related.extend(trail.links);
                    record.findings.push(finding);
                }
            }
        }
        if !found.secrets.is_empty() || !found.unchecked.is_empty() {
            let record = &mut *self.record.borrow_mut();
            record.secrets.extend(found.secrets);
            record.findings.unchecked.extend(found.unchecked);
        }
    }

    fn address(&self, position: &Position) -> String {
        let caller = self.instance(position.instance).caller.as_ref().map(|caller| self.address(caller) + ".");
        let item: &Item = &self.module(position.instance).items[position.item];
        let key = match &position.repetition {
            Repetition::Index(key) | Repetition::Each(key, _) if !key.is_sensitive() => {
                key.as_str().map(|key| format!("[{key:?}]")).or_else(|| key.as_i64().map(|index| format!("[{index}]")))
            }
            _ => None,
        };
        format!("{}{}{}", caller.unwrap_or_default(), item.describe(), key.unwrap_or_default())
    }
}
