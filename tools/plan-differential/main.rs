//! Compares `--deep` with `tofu plan` on seeded module trees. Usage: `plan-differential FOLDER [COUNT [FIRST_SEED]]`.
//!
//! `FOLDER` keeps the installed providers and each verdict of `tofu`, so a second run is quick.

mod expression;
mod generate;
mod model;

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

use anyhow::{Context, Result, ensure};
use terravet::provider::Catalog;
use terravet::source::Sources;
use terravet::terraform::{Inputs, Validator};

const ALL_PROVIDERS: &str =
    "terraform {\n  required_providers {\n    null = {}\n    random = {}\n    time = {}\n    tls = {}\n  }\n}\n";
const PER_CENT_TO_CATCH: usize = 95;

type Files = [(String, String)];

fn main() -> Result<ExitCode> {
    let mut arguments = std::env::args().skip(1);
    let folder = PathBuf::from(arguments.next().context("usage: plan-differential FOLDER [COUNT [FIRST_SEED]]")?);
    let count: u64 = arguments.next().map_or(Ok(500), |text| text.parse())?;
    let first: u64 = arguments.next().map_or(Ok(0), |text| text.parse())?;
    let work = folder.join("work");
    fs::create_dir_all(&work)?;
    fs::write(work.join("main.tf"), ALL_PROVIDERS)?;
    ensure!(tofu(&work, &["init", "-backend=false"])?.is_none(), "tofu init failed in {}", work.display());

    let catalog = Catalog::bundled();
    let (mut failures, mut caught, mut false_alarms) = (0, 0, 0);
    for seed in first..first + count {
        let files = generate::tree(seed).files();
        let (theirs, ours) = (plan(&folder, &work, &files)?, check(&catalog, &files)?);
        failures += usize::from(theirs.is_some());
        let (label, reason) = match (theirs, ours) {
            (Some(_), Some(_)) => {
                caught += 1;
                continue;
            }
            (None, None) => continue,
            (Some(reason), None) => ("missed", reason),
            (None, Some(reason)) => {
                false_alarms += 1;
                ("FALSE ALARM", reason)
            }
        };
        write(&folder.join(format!("seed-{seed}")), &files)?;
        println!("seed {seed}: {label}: {reason}");
    }
    println!("{count} trees: {false_alarms} false alarms; {caught} of {failures} failed plans caught");
    Ok(ExitCode::from(u8::from(false_alarms > 0 || caught * 100 < failures * PER_CENT_TO_CATCH)))
}

/// The first error of terravet.
fn check(catalog: &Catalog, files: &Files) -> Result<Option<String>> {
    let sources = Sources::new();
    files.iter().for_each(|(path, text)| drop(sources.add(Path::new("generated").join(path), text)));
    let findings = Validator::new(&sources, catalog).deep(Inputs::default()).validate("generated")?;
    Ok(findings.diagnostics().iter().find(|finding| finding.is_error()).map(|error| error.message.clone()))
}

/// The first error of `tofu plan`.
fn plan(folder: &Path, work: &Path, files: &Files) -> Result<Option<String>> {
    let mut hasher = DefaultHasher::new();
    files.hash(&mut hasher);
    let record = folder.join(format!("{:016x}.verdict", hasher.finish()));
    if !record.exists() {
        write(work, files)?;
        let verdict = match tofu(work, &["get"])? {
            None => tofu(work, &["plan", "-input=false", "-lock=false"])?,
            refusal => refusal,
        };
        fs::write(&record, verdict.unwrap_or_default())?;
    }
    Ok(Some(fs::read_to_string(record)?).filter(|verdict| !verdict.is_empty()))
}

fn tofu(work: &Path, arguments: &[&str]) -> Result<Option<String>> {
    let mut command = Command::new("tofu");
    let output =
        command.args(arguments).arg("-no-color").current_dir(work).stdin(Stdio::null()).output().context("tofu")?;
    let errors = String::from_utf8_lossy(&output.stderr);
    Ok((!output.status.success()).then(|| errors.split_whitespace().take(60).collect::<Vec<_>>().join(" ")))
}

fn write(folder: &Path, files: &Files) -> Result<()> {
    for (path, text) in files {
        let path = folder.join(path);
        fs::create_dir_all(path.parent().context("a file has a folder")?)?;
        fs::write(path, text)?;
    }
    Ok(())
}
