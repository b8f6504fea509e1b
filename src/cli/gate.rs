//! `terravet gate`.

use super::{Console, Exit};

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_args: Args, _console: &Console) -> anyhow::Result<Exit> {
    todo!()
}
