//! Learns the rules of one provider release. `providers/build/learn-rules` runs it for each bundled one.

use std::path::PathBuf;
use std::time::Instant;

use clap::Parser;
use regex::Regex;
use terravet::internals::plugin::learn_release;

#[derive(Parser)]
struct Args {
    /// The provider's program.
    binary: PathBuf,
    /// Its version.
    version: String,
    /// The file to add the rules to.
    rules: PathBuf,
    /// Where finished types and known validators are kept between runs.
    journal: PathBuf,
    /// Only the types whose names match this pattern.
    #[arg(long, default_value = "")]
    only: Regex,
}

fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    let start = Instant::now();
    let progress = |done: usize, all: usize| {
        if done.is_multiple_of(250) {
            eprintln!("  {done} of {all} types after {:.0?}", start.elapsed());
        }
    };
    let is_wanted = |name: &str| args.only.is_match(name);
    let learned = learn_release(&args.binary, &args.version, &args.rules, &args.journal, &is_wanted, &progress)
        .map_err(anyhow::Error::from_boxed)?;
    eprintln!("  {} rules from {} calls in {:.0?}", learned.rules, learned.calls, start.elapsed());
    Ok(())
}
