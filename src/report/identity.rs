//! What makes a finding the same one after lines have moved. Baselines store it, so it must never change.

use rustc_hash::FxHashMap;
use sha2::{Digest, Sha256};

use super::Report;
use crate::diagnostic::Diagnostic;

impl Report<'_> {
    /// For each finding, a digest of its code, top-level block, attribute path and the first line of its text.
    ///
    /// Spacing, the file's name and the message's wording play no part, and neither does any secret.
    pub(crate) fn fingerprints(&self) -> Vec<String> {
        self.map(&self.findings.diagnostics, |found| self.fingerprint(found))
    }

    pub(super) fn fingerprint(&self, found: &Diagnostic) -> String {
        let Some(place) = self.files.place(found.span) else { return digest(&[found.code.as_str(), &found.message]) };
        let marked = place.file.text()[place.excerpt().highlight].lines().next().unwrap_or_default();
        let marked: String = marked.split_whitespace().collect();
        digest(&[found.code.as_str(), place.block_header().unwrap_or_default(), &found.path.to_string(), &marked])
    }
}

/// Makes fingerprints unique within a report, as code review tools demand.
#[derive(Default)]
pub(super) struct UniqueIds(FxHashMap<String, usize>);

impl UniqueIds {
    pub fn next(&mut self, file: &str, fingerprint: &str) -> String {
        let seen = self.0.entry(format!("{file}\0{fingerprint}")).or_default();
        *seen += 1;
        digest(&[file, fingerprint, &seen.to_string()])
    }
}

fn digest(parts: &[&str]) -> String {
    let hash = Sha256::digest(parts.join("\0"));
    format!("{:032x}", hash[..16].iter().fold(0, |number, &byte| number << 8 | u128::from(byte)))
}
