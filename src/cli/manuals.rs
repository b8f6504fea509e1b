//! `terravet completions` and `terravet man`, both generated from the argument definitions.

use std::path::PathBuf;

use anyhow::Context;
use clap::CommandFactory;

use super::{Cli, Console, Exit};

#[derive(clap::Args)]
pub(super) struct CompletionsArgs {
    /// The shell to complete for
    shell: clap_complete::Shell,
}

#[derive(clap::Args)]
pub(super) struct ManArgs {
    /// Write a page for every command into this folder, and print nothing
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
}

pub(super) fn completions(args: CompletionsArgs, console: &Console) -> anyhow::Result<Exit> {
    // The generator panics when a write fails, so it gets memory to write to.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "terravet", &mut script);
    console.write(|out| out.write_all(&script))?;
    Ok(Exit::Clean)
}

pub(super) fn man(args: ManArgs, console: &Console) -> anyhow::Result<Exit> {
    match args.out {
        Some(folder) => std::fs::create_dir_all(&folder)
            .and_then(|()| clap_mangen::generate_to(Cli::command(), &folder))
            .with_context(|| format!("cannot write to {}", folder.display()))?,
        None => console.write(|out| clap_mangen::Man::new(Cli::command()).render(out))?,
    }
    Ok(Exit::Clean)
}
