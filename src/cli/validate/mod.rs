//! `terravet validate`.

mod args;
mod baseline;
mod check;
mod draft;
mod fix;
mod ignore_files;
mod ignores;
mod reach;
mod severity;
mod targets;
mod walk;

use std::collections::BTreeMap;
use std::mem::ManuallyDrop;
use std::path::Path;

use rustc_hash::FxHashSet;

pub(super) use args::Args;
use check::{Outcome, Run};
use fix::State;
use targets::{Kind, Target};

use super::{Console, Exit, Rejected, codes, threads};
use crate::diagnostic::{Diagnostic, Findings};
use crate::provider;
use crate::report::{Format, Report, count};
use crate::source::Sources;

pub(super) fn run(args: Args, console: &Console) -> anyhow::Result<Exit> {
    let sources = Sources::new();
    let mut failures = Vec::new();
    let targets =
        targets::find(&args, &sources, &mut failures).map_err(|error| failures.push(error)).unwrap_or_default();
    let run = Run { args: &args, targets: &targets, console };
    let mut outcome =
        run.check(&sources).unwrap_or_else(|error| Outcome { failures: vec![error], ..Outcome::default() });
    // The process ends right after the report, so freeing this would only cost time.
    let mut state =
        ManuallyDrop::new(State { sources, outcome: Outcome::default(), drafts: BTreeMap::new(), fixed: 0 });
    failures.append(&mut outcome.failures);
    state.outcome = outcome;
    // A missing var file, for one, fails every module in the same words.
    let mut seen = FxHashSet::default();
    failures.retain(|failure| seen.insert(format!("{failure:#}")));
    threads::in_pool_if_started(|| {
        if args.diff {
            return show_diff(&run, &state, &failures);
        }
        let mut remarks = Vec::new();
        if args.fix {
            remarks.extend(apply_fixes(&run, &mut state).map_err(|error| failures.push(error)));
        }
        match use_baseline(&run, &mut state, failures.is_empty()) {
            Ok(remark) => remarks.extend(remark),
            Err(error) => failures.push(error),
        }
        report(&run, &mut state, remarks, &failures)
    })
}

fn show_diff(run: &Run<'_>, state: &State, failures: &[anyhow::Error]) -> anyhow::Result<Exit> {
    match fix::repair(run, state)? {
        Some(repaired) => {
            run.console.print(&fix::diff(state, &repaired)?)?;
            run.console.note(&format!("--fix would repair {}.", describe_repairs(&repaired)));
        }
        None if failures.is_empty() => run.console.note(NOTHING_TO_FIX),
        None => {}
    }
    Ok(conclude(run.console, &state.outcome.findings, failures))
}

const NOTHING_TO_FIX: &str = "There is nothing that --fix can repair.";

fn apply_fixes(run: &Run<'_>, state: &mut State) -> anyhow::Result<String> {
    let Some(repaired) = fix::repair(run, state)? else { return Ok(NOTHING_TO_FIX.to_owned()) };
    fix::write(&repaired)?;
    *state = repaired;
    Ok(format!("Fixed {}.", describe_repairs(state)))
}

fn describe_repairs(state: &State) -> String {
    format!("{} in {}", count(state.fixed, "mistake"), count(state.drafts.len(), "file"))
}

/// Writes or applies baselines, and says what came of it.
fn use_baseline(run: &Run<'_>, state: &mut State, is_complete: bool) -> anyhow::Result<Option<String>> {
    let State { sources, outcome: Outcome { findings, .. }, .. } = state;
    if let Some(path) = &run.args.write_baseline {
        anyhow::ensure!(is_complete, "the baseline is not written, since part of the run could not be done");
        baseline::write(path, findings, sources)?;
        let written = std::mem::take(&mut findings.diagnostics).len();
        return Ok(Some(format!("Wrote {} to {}.", count(written, "finding"), path.display())));
    }
    let mut paths: Vec<&Path> = match &run.args.baseline {
        Some(path) => vec![path],
        None => run.targets.iter().filter_map(|target| target.settings.baseline.as_deref()).collect(),
    };
    paths.sort_unstable();
    paths.dedup();
    let accepted =
        paths.into_iter().map(|path| baseline::apply(path, findings, sources)).sum::<anyhow::Result<usize>>()?;
    Ok((accepted > 0).then(|| format!("The baseline accepts {}.", count(accepted, "finding"))))
}

fn report(
    run: &Run<'_>,
    state: &mut State,
    mut remarks: Vec<String>,
    failures: &[anyhow::Error],
) -> anyhow::Result<Exit> {
    let State { sources, outcome: Outcome { findings, is_valid, .. }, .. } = state;
    // Only now, so that a place which a comment, a setting or a baseline accepts does not take the others with it.
    provider::fold_repeats(findings);
    let format = run.args.format.get();
    let is_for_people = matches!(format, Format::Text | Format::Line);
    if !is_for_people {
        // A program that reads only the report must not take a failed run for a clean one.
        findings.diagnostics.splice(0..0, failures.iter().flat_map(as_findings));
        let rejected = failures.iter().filter_map(|failure| failure.downcast_ref::<Rejected>());
        findings.secrets.extend(rejected.flat_map(|rejected| &rejected.findings.secrets));
    }
    let checked: Vec<_> =
        run.targets.iter().zip(is_valid).filter_map(|(target, result)| result.and(Some(target))).collect();
    if !is_for_people || failures.is_empty() || !checked.is_empty() {
        let is_fixable = |found: &&Diagnostic| found.is_error() && !found.fix.is_empty() && !run.args.fix;
        if let fixable @ 1.. = findings.diagnostics.iter().filter(is_fixable).count() {
            remarks.push(format!("--fix may repair {}; --diff shows how.", count(fixable, "error")));
        }
        let mut report = remarks.into_iter().fold(Report::new(sources, findings), Report::with_remark);
        if checked.len() > 1 {
            report = report.with_scope(&describe_scope(&checked));
        } else if run.targets.is_empty() && failures.is_empty() {
            report =
                report.with_summary("Nothing to check: the paths are excluded, or belong to no module or template.");
        }
        run.console.report(report.failed(!failures.is_empty()), format)?;
    }
    Ok(conclude(run.console, findings, failures))
}

fn as_findings(failure: &anyhow::Error) -> Vec<Diagnostic> {
    match failure.downcast_ref::<Rejected>() {
        Some(rejected) => rejected.findings.diagnostics.clone(),
        None => vec![Diagnostic::error(codes::RUN_FAILED, format!("{failure:#}"))],
    }
}

fn describe_scope(checked: &[&Target]) -> String {
    let counts = [(Kind::Module, "module"), (Kind::Template, "template")]
        .map(|(kind, noun)| (checked.iter().filter(|target| target.kind == kind).count(), noun));
    let parts = counts.into_iter().filter(|(number, _)| *number > 0).map(|(number, noun)| count(number, noun));
    parts.collect::<Vec<_>>().join(" and ")
}

fn conclude(console: &Console, findings: &Findings, failures: &[anyhow::Error]) -> Exit {
    failures.iter().for_each(|failure| console.failure(failure));
    if failures.is_empty() { Exit::of(findings) } else { Exit::Failed }
}
