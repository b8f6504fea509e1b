//! `terravet schema test`.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use serde_json::json;

use super::Loader;
use crate::authoring::{Error, Results, Suite};
use crate::cli::{Console, Exit, Rejected};
use crate::report::{self, Report, count, junit, printable};
use crate::source::write_atomically;

/// Without `--coverage`, a longer list of gaps is cut short.
const SHOWN_GAPS: usize = 20;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A schema file, a dump, a provider binary, or NAME@VERSION
    schema: String,
    /// Case files, or folders that hold them as .tf, .tofu or .hcl files
    #[arg(value_name = "CASES", default_value = "cases")]
    paths: Vec<PathBuf>,
    /// Run the cases on this provider binary too. It is asked to validate, and is never configured
    #[cfg(feature = "plugin")]
    #[arg(long, value_name = "BINARY")]
    against: Option<PathBuf>,
    /// Rewrite the marks in the case files to match the findings
    #[arg(long)]
    update: bool,
    /// List everything that no case exercises, however long the list is
    #[arg(long)]
    coverage: bool,
    /// Write the results to this file as JUnit XML too
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// How to print the results
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    format: Format,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Format {
    Text,
    Json,
    Junit,
}

pub(super) fn run(args: Args, loader: Loader, console: &Console) -> anyhow::Result<Exit> {
    let files = case_files(&args.paths, Path::new(&args.schema))?;
    let suite = Suite::of_set(loader.load_valid(&args.schema, console)?, loader.catalog);
    #[cfg(feature = "plugin")]
    let suite = match &args.against {
        _ if crate::cli::provider::is_binary(Path::new(&args.schema)) => {
            suite.only_against(args.against.as_deref().unwrap_or(Path::new(&args.schema)))
        }
        Some(binary) => suite.against(binary),
        None => suite,
    };
    let mut results = match (suite.run_files(&files), args.format) {
        (Err(Error::Malformed(error)), Format::Json) => {
            console.report(Report::new(error.sources(), error.findings()).failed(true), report::Format::Json)?;
            return Ok(Exit::Failed);
        }
        (outcome, _) => outcome.map_err(failure)?,
    };
    if args.update && results.updates().next().is_some() {
        for (path, text) in results.updates() {
            write_atomically(path, text.as_bytes())?;
            console.note(&format!("updated {}", path.display()));
        }
        results = suite.run_files(&files).map_err(failure)?;
    }
    if let Some(path) = &args.junit {
        write_atomically(path, as_junit(&results)?.as_bytes())?;
    }
    console.print(&match args.format {
        Format::Text => as_text(&results, if args.coverage { usize::MAX } else { SHOWN_GAPS }),
        Format::Json => as_json(&results),
        Format::Junit => as_junit(&results)?,
    })?;
    Ok(if results.is_success() { Exit::Clean } else { Exit::Errors })
}

fn failure(error: Error) -> anyhow::Error {
    match error {
        Error::Malformed(error) => Rejected::new(error.sources(), error.findings().clone()).into(),
        other => anyhow!(other.to_string()),
    }
}

fn case_files(paths: &[PathBuf], schema: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let schema = schema.canonicalize().ok();
    let is_case_file = |path: &Path| {
        path.extension().is_some_and(|extension| ["tf", "tofu", "hcl"].iter().any(|known| extension == *known))
            && !path.to_string_lossy().ends_with(".schema.hcl")
            && path.is_file()
            && path.canonicalize().ok() != schema
    };
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        for entry in
            ignore::WalkBuilder::new(path).standard_filters(false).hidden(true).sort_by_file_name(Ord::cmp).build()
        {
            let entry = entry.with_context(|| format!("cannot list {}", path.display()))?;
            files.extend(Some(entry.into_path()).filter(|file| is_case_file(file)));
        }
    }
    let mut seen = rustc_hash::FxHashSet::default();
    files.retain(|file| seen.insert(crate::source::normalize(file)));
    Ok(files)
}

fn as_text(results: &Results, shown_gaps: usize) -> String {
    let mut lines: Vec<String> = results.to_string().lines().map(str::to_owned).collect();
    let verdict = lines.pop();
    let gaps = results.unexercised();
    if !gaps.is_empty() {
        lines.push("not exercised by any case:".to_owned());
        lines.extend(gaps.iter().take(shown_gaps).map(|gap| format!("  {gap}")));
        if let hidden @ 1.. = gaps.len().saturating_sub(shown_gaps) {
            lines.push(format!("  and {}; --coverage lists all", count(hidden, "other")));
        }
        lines.push(String::new());
    }
    lines.iter().chain(&verdict).map(|line| format!("{}\n", printable(line))).collect()
}

fn as_json(results: &Results) -> String {
    let cases = results.cases().iter().map(|case| {
        json!({ "file": case.file.to_string_lossy(), "name": case.name, "passed": case.failures.is_empty(), "failures": case.failures })
    });
    let failed = results.failed().count();
    let document = json!({
        "format_version": "1.0",
        "passed": results.cases().len() - failed,
        "failed": failed,
        "diagnostics": [],
        "cases": cases.collect::<Vec<_>>(),
        "unexercised": results.unexercised(),
    });
    format!("{document:#}\n")
}

fn as_junit(results: &Results) -> anyhow::Result<String> {
    let suites: Vec<_> = results.cases().iter().map(|case| case.file.to_string_lossy()).collect();
    let cases = results.cases().iter().zip(&suites).map(|(case, suite)| junit::Case {
        suite,
        name: case.name.clone(),
        outcome: if case.failures.is_empty() { junit::Outcome::Passed } else { junit::Outcome::Failed("mismatch") },
        message: case.failures.first().cloned().unwrap_or_default(),
        detail: case.failures.join("\n"),
    });
    let mut xml = Vec::new();
    junit::write_cases(&cases.collect::<Vec<_>>(), &mut xml)?;
    Ok(String::from_utf8(xml)?)
}
