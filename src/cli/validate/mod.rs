//! `terravet validate`.

mod args;

use std::mem::ManuallyDrop;
use std::path::Path;

pub(super) use args::Args;

use super::{Console, Exit, codes, threads};
use crate::diagnostic::{Diagnostic, Findings};
use crate::provider::Catalog;
use crate::report::{Format, Report};
use crate::source::Sources;
use crate::{cloudformation, terraform};

pub(super) fn run(args: Args, console: &Console) -> anyhow::Result<Exit> {
    // The process ends right after the report, so freeing these would only cost time.
    let sources = ManuallyDrop::new(Sources::new());
    let catalog = ManuallyDrop::new(args.catalog.build(&sources, &args.paths[0])?);
    let mut findings = ManuallyDrop::new(Findings::default());
    let format = args.format.get();
    let mut failures = 0;
    for path in &args.paths {
        match threads::isolated(|| check(path, &args, &sources, &catalog)) {
            Ok(found) => findings.append(found),
            Err(error) => {
                failures += 1;
                console.error(&error.to_string());
                if format != Format::Text {
                    findings.push(Diagnostic::error(codes::RUN_FAILED, error.to_string()));
                }
            }
        }
    }
    findings.settle(&sources);
    if format != Format::Text || failures < args.paths.len() {
        console.report(Report::new(&sources, &findings), format)?;
    }
    Ok(if failures > 0 { Exit::Failed } else { Exit::of(&findings) })
}

fn check(path: &Path, args: &Args, sources: &Sources, catalog: &Catalog) -> anyhow::Result<Findings> {
    if path.is_file() {
        let mut validator = cloudformation::Validator::new(sources, catalog).strict(args.templates.strict);
        if let Some(file) = &args.templates.parameters {
            validator = validator.parameters(cloudformation::Parameters::read(sources, file)?);
        }
        if !args.templates.inventory.is_empty() {
            let mut inventory = cloudformation::Inventory::default();
            args.templates.inventory.iter().try_for_each(|file| inventory.read(sources, file))?;
            validator = validator.inventory(inventory);
        }
        return Ok(validator.validate(path)?);
    }
    let mut validator = terraform::Validator::new(sources, catalog);
    if let Some(inputs) = args.deep.inputs(&[])? {
        validator = validator.deep(inputs);
    }
    if let Some(folder) = std::env::var_os("TF_DATA_DIR") {
        validator = validator.data_folder(folder);
    }
    Ok(validator.validate(path)?)
}
