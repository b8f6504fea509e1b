//! Compares terravet's verdicts with a real provider's on seeded values, and counts the rules in a rules file.

mod draw;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use draw::Draw;
use terravet::internals::plugin::{Comparison, Failure, Target, Verdicts, census};
use terravet::schema::Shape;
use terravet::value::{Type, Value};

const VALUES_PER_ATTRIBUTE: usize = 12;
const SETS_PER_RELATION: usize = 4;

#[derive(Parser)]
enum Command {
    /// Audits one release. Exits with 1 on a false alarm.
    Compare {
        binary: PathBuf,
        version: String,
        rules: PathBuf,
        /// How many values to draw for attributes that have rules.
        #[arg(long, default_value_t = 12_000)]
        values: usize,
        #[arg(long, default_value_t = 1)]
        seed: u64,
        /// Also print the refusals that terravet misses.
        #[arg(long)]
        misses: bool,
    },
    /// Prints how many rules of each kind each release has.
    Count { rules: Vec<PathBuf> },
}

#[derive(Default)]
struct Tally {
    tried: usize,
    refused: usize,
    reproduced: usize,
    false_alarms: usize,
}

struct Audit {
    comparison: Comparison,
    draw: Draw,
    prints_misses: bool,
}

fn main() -> Result<ExitCode, Failure> {
    match Command::parse() {
        Command::Count { rules } => {
            for file in rules {
                census(&file)?.iter().for_each(|(version, counts)| println!("{} {version} {counts:?}", file.display()));
            }
            Ok(ExitCode::SUCCESS)
        }
        Command::Compare { binary, version, rules, values, seed, misses } => {
            let comparison = Comparison::start(&binary, &version, &rules)?;
            let false_alarms = Audit { comparison, draw: Draw::new(seed)?, prints_misses: misses }.run(values)?;
            Ok(if false_alarms == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
        }
    }
}

fn own_name(target: &Target) -> &str {
    target.name.rsplit('.').next().unwrap_or_default()
}

fn is_about_relations(error: &str) -> bool {
    ["be specified", "specified when", "conflicts with", "be configured"].iter().any(|words| error.contains(words))
}

/// Whether a block around the target breaks a relation, so that the provider does not look into it.
fn is_hidden(target: &Target, verdicts: &Verdicts) -> bool {
    let names = Vec::from_iter(target.name.split('.').skip(1));
    let in_sdk_words = |depth: usize| format!("\"{}\": ", names[..depth].join(".0."));
    let in_framework_words = |depth: usize| format!("{}\" is specified", names[depth - 1]);
    let keys = Vec::from_iter((1..names.len()).flat_map(|depth| [in_sdk_words(depth), in_framework_words(depth)]));
    verdicts.provider.iter().any(|error| is_about_relations(error) && keys.iter().any(|key| error.contains(key)))
}

impl Audit {
    /// Gives the number of false alarms.
    fn run(&mut self, values: usize) -> Result<usize, Failure> {
        let mut targets = self.comparison.targets();
        self.draw.rng.shuffle(&mut targets);
        let scalars =
            || targets.iter().filter(|target| matches!(target.shape, Shape::String | Shape::Int | Shape::Float));
        // A rule that a thousand attributes share is no likelier to be wrong than one that is unique.
        let mut met = BTreeSet::new();
        let (first, repeated): (Vec<_>, Vec<_>) = scalars()
            .filter(|target| !target.rules.is_empty())
            .partition(|target| met.insert(format!("{:?}", target.rules)));
        let with_rules = self.tally(first.into_iter().chain(repeated), values, Self::audit_values)?;
        let any = self.tally(scalars().rev(), values / 3, Self::audit_values)?;
        let related = targets.iter().filter(|target| !target.related.is_empty());
        let relations = self.tally(related, values / 8, Self::audit_relations)?;
        let rows = [("attributes with rules", with_rules), ("any attribute", any), ("relations", relations)];
        for (label, Tally { tried, refused, reproduced, false_alarms }) in &rows {
            let share = 100.0 * *reproduced as f64 / (*refused).max(1) as f64;
            println!(
                "{label}: {tried} tried, {false_alarms} false alarms, {reproduced} of {refused} refusals reproduced ({share:.1}%)"
            );
        }
        Ok(rows.iter().map(|(_, tally)| tally.false_alarms).sum())
    }

    fn tally<'a>(
        &mut self,
        mut targets: impl Iterator<Item = &'a Target>,
        count: usize,
        audit: fn(&mut Self, &Target, &mut Tally) -> Result<(), Failure>,
    ) -> Result<Tally, Failure> {
        let mut tally = Tally::default();
        while let Some(target) = targets.next().filter(|_| tally.tried < count) {
            audit(self, target, &mut tally)?;
        }
        Ok(tally)
    }

    /// The provider refuses a value if it has errors that it does not have without the attribute.
    fn audit_values(&mut self, target: &Target, tally: &mut Tally) -> Result<(), Failure> {
        let Some(baseline) = self.comparison.judge(target, &[])? else { return Ok(()) };
        let mut accepted = Vec::new();
        for _ in 0..VALUES_PER_ATTRIBUTE {
            let is_text = target.shape == Shape::String;
            let text = if is_text { self.draw.text(&target.rules, &accepted) } else { self.draw.number(&target.rules) };
            let value =
                if is_text { Value::from(text.as_str()) } else { Comparison::number(&text).ok_or("bad number")? };
            let Some(verdicts) = self.comparison.judge(target, &[(own_name(target), value)])? else { break };
            let is_masked = |error: &String| is_about_relations(error) && error.contains(own_name(target));
            let new: Vec<_> = verdicts.provider.iter().filter(|error| !baseline.provider.contains(error)).collect();
            // While a relation is broken, the SDK does not look at the value.
            if new.iter().any(|error| is_masked(error)) || is_hidden(target, &verdicts) {
                break;
            }
            // Within a set, the framework's errors about other members quote this one too.
            let refusal = new
                .into_iter()
                .find(|error| !error.contains("Must set a configuration value") && !is_about_relations(error));
            self.count(tally, &format!("{} = {text:.200?}", target.name), verdicts.values.first(), refusal);
            accepted.extend(refusal.is_none().then_some(text));
        }
        Ok(())
    }

    /// Sets, leaves out or makes unknown each party to an attribute's relations.
    fn audit_relations(&mut self, target: &Target, tally: &mut Tally) -> Result<(), Failure> {
        let Some(baseline) = self.comparison.judge(target, &[])? else { return Ok(()) };
        for _ in 0..SETS_PER_RELATION {
            let parties = BTreeSet::from_iter(target.related.iter().map(String::as_str).chain([own_name(target)]));
            let odds = parties.len().max(3);
            let member = |name| match self.draw.rng.usize(..odds * 3) {
                0..4 => Some((name, Value::object::<&str>([]))),
                4 => Some((name, Value::unknown(Type::Dynamic))),
                _ => None,
            };
            let members: Vec<_> = parties.into_iter().filter_map(member).collect();
            let Some(verdicts) = self.comparison.judge(target, &members)? else { break };
            let refusals = || verdicts.provider.iter().filter(|error| is_about_relations(error));
            if is_hidden(target, &verdicts) {
                break;
            }
            // The SDK does not look into a party that it refuses as a whole.
            let bears_out = |path: &str| {
                let mut names = path.rsplit('.');
                let own = names.next().map(str::to_owned);
                own.into_iter()
                    .chain(names.map(|block| format!("{block}\": ")))
                    .any(|words| refusals().any(|error| error.contains(&words)))
            };
            let case = format!(
                "{} with {:?}",
                target.name,
                Vec::from_iter(members.iter().map(|(name, v)| (name, v.is_unknown())))
            );
            match verdicts.relations.iter().find(|(path, _)| !bears_out(path)) {
                // The framework does not get to a relation when it refuses the stand-in value of a party.
                Some(_)
                    if verdicts
                        .provider
                        .iter()
                        .any(|error| !is_about_relations(error) && !baseline.provider.contains(error)) => {}
                Some((_, alarm)) => self.count(tally, &case, Some(alarm), None),
                None => self.count(tally, &case, verdicts.relations.first().map(|(_, ours)| ours), refusals().next()),
            }
        }
        Ok(())
    }

    fn count(&self, tally: &mut Tally, case: &str, ours: Option<&String>, theirs: Option<&String>) {
        tally.tried += 1;
        tally.refused += usize::from(theirs.is_some());
        match (ours, theirs) {
            (Some(_), Some(_)) => tally.reproduced += 1,
            (Some(alarm), None) => {
                tally.false_alarms += 1;
                println!("false alarm: {case:.400}: {:.300}", alarm.escape_debug().to_string());
            }
            (None, Some(error)) if self.prints_misses => {
                println!("missed: {case:.200}: {:.200}", error.escape_debug().to_string())
            }
            _ => {}
        }
    }
}
