//! What this repository's tools and tests need of the client and the learner.

mod comparison;

use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;

pub use comparison::{Comparison, Target, Verdicts};

use super::Plugin;
use super::learn::Job;
pub use super::learn::Learned;
#[cfg(unix)]
pub use super::mock::MockProvider;
pub use super::process::Protocol;
use crate::provider::Version;
use crate::provider::learned::{Fact, Rules};
use crate::schema::{Relation, Rule};

/// Whatever went wrong, for a tool to print.
pub type Failure = Box<dyn Error + Send + Sync>;

/// Learns the types whose names pass `is_wanted`. The journal is kept, and may be shared by a provider's releases.
pub fn learn_release(
    binary: &Path,
    version: &str,
    rules_file: &Path,
    journal: &Path,
    is_wanted: &dyn Fn(&str) -> bool,
    progress: &dyn Fn(usize, usize),
) -> Result<Learned, Failure> {
    let mut plugin = Plugin::start(binary)?;
    let mut schema = plugin.schema()?;
    schema.types.retain(|(_, name), _| is_wanted(name));
    Ok(Job { binary, version: &Version::parse(version)?, rules_file, journal }.run(&mut plugin, &schema, progress)?)
}

/// Numbers of rules by kind.
pub type Counts = BTreeMap<&'static str, usize>;

/// For each release in a rules file, how many rules it has of each kind.
pub fn census(rules_file: &Path) -> Result<Vec<(String, Counts)>, Failure> {
    let book = Rules::open(std::fs::read(rules_file)?)?.book()?;
    let mut releases = Vec::new();
    for (version, types) in &book.0 {
        let mut counts = BTreeMap::new();
        for (_, fact) in types.values().flat_map(|rules| &rules.facts) {
            *counts.entry(kind_of(fact)).or_default() += 1;
        }
        releases.push((version.to_string(), counts));
    }
    Ok(releases)
}

fn kind_of(fact: &Fact) -> &'static str {
    match fact {
        Fact::Whole => "integer",
        Fact::ReadOnly => "read-only",
        Fact::Relation(Relation::ConflictsWith(_)) => "conflict",
        Fact::Relation(Relation::RequiredWith(_)) => "required with",
        Fact::Relation(Relation::AtLeastOneOf(keys)) if keys.is_empty() => "required",
        Fact::Relation(_) => "one of",
        Fact::Value(rule) | Fact::Collection(rule) => kind_of_rule(rule),
    }
}

fn kind_of_rule(rule: &Rule) -> &'static str {
    match rule {
        Rule::Any(rules) | Rule::All(rules) => rules.first().map_or("format", kind_of_rule),
        Rule::Keys(rule) => kind_of_rule(rule),
        Rule::OneOf { .. } | Rule::NoneOf { .. } | Rule::NumberOneOf(_) | Rule::NumberNoneOf(_) => "enum",
        Rule::Range { .. } | Rule::MultipleOf(_) | Rule::NotZero => "range",
        Rule::Length { .. } => "length",
        Rule::Size { .. } => "item count",
        Rule::Matches(_) | Rule::DoesNotMatch(_) | Rule::ExcludesCharacters(_) => "pattern",
        _ => "format",
    }
}
