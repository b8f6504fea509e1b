//! A diff as text, as JSON and as Markdown.

use std::fmt::Write;

use serde_json::json;

use super::{Change, Diff, Impact};
use crate::authoring::export::markdown::{code, escaped, escaped_around_code};

const NO_RULES: &str = "Validation rules and defaults were not compared, since they are not known for both sides.";

impl Impact {
    const ALL: [Self; 3] = [Self::Breaking, Self::Deprecating, Self::Additive];

    fn name(self) -> &'static str {
        match self {
            Self::Breaking => "breaking",
            Self::Deprecating => "deprecating",
            Self::Additive => "additive",
        }
    }

    fn heading(self) -> &'static str {
        match self {
            Self::Breaking => "Breaking changes",
            Self::Deprecating => "Deprecations",
            Self::Additive => "Additions",
        }
    }
}

impl Diff {
    fn with_impact(&self, impact: Impact) -> impl Iterator<Item = &Change> {
        self.changes.iter().filter(move |change| change.impact == impact)
    }

    fn groups(&self) -> impl Iterator<Item = &[Change]> {
        self.changes.chunk_by(|a, b| a.impact == b.impact)
    }

    /// One line for each change. A control character in a name or a message is escaped.
    pub fn to_text(&self) -> String {
        let mut text = String::new();
        for group in self.groups() {
            let _ = writeln!(text, "{}:", group[0].impact.heading());
            for Change { address, message, .. } in group {
                for c in ["  ", address, " ", message].into_iter().flat_map(str::chars) {
                    if c.is_control() { text.extend(c.escape_default()) } else { text.push(c) }
                }
                text.push('\n');
            }
            text.push('\n');
        }
        if !self.covers_rules {
            let _ = writeln!(text, "{NO_RULES}");
        }
        let counts = Impact::ALL.map(|impact| format!("{} {}", self.with_impact(impact).count(), impact.name()));
        text + &if self.changes.is_empty() {
            "No changes.".to_owned()
        } else {
            format!("Changes: {}.", counts.join(", "))
        } + "\n"
    }

    pub fn to_json(&self) -> String {
        let change = |Change { impact, address, kind, message }: &Change| json!({ "impact": impact.name(), "kind": kind, "address": address, "message": message });
        let mut report = json!({ "format_version": "1.0", "rules_compared": self.covers_rules });
        for impact in Impact::ALL {
            report[format!("{}_count", impact.name())] = self.with_impact(impact).count().into();
        }
        report["changes"] = self.changes.iter().map(change).collect();
        format!("{report:#}\n")
    }

    /// Sections to put under a version's heading in a changelog.
    pub fn to_markdown(&self) -> String {
        let mut sections = Vec::new();
        for group in self.groups() {
            let item =
                |change: &Change| format!("- {} {}\n", code(&change.address), escaped_around_code(&change.message));
            sections.push(format!(
                "### {}\n\n{}",
                group[0].impact.heading(),
                String::from_iter(group.iter().map(item))
            ));
        }
        if sections.is_empty() {
            sections.push("No changes.\n".to_owned());
        }
        if !self.covers_rules {
            sections.push(escaped(NO_RULES) + "\n");
        }
        sections.join("\n")
    }
}
