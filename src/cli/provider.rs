//! `terravet provider`.

use super::{Console, Exit};

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_args: Args, _console: &Console) -> anyhow::Result<Exit> {
    todo!()
}

/// The folders whose packs a run uses: the user's, then that of the project around `near`.
pub(super) fn pack_folders(near: &std::path::Path) -> Vec<std::path::PathBuf> {
    let data =
        std::env::var_os("TERRAVET_DATA_DIR").map(Into::into).or_else(|| Some(dirs::data_dir()?.join("terravet")));
    let near = std::path::absolute(near).unwrap_or_else(|_| near.to_owned());
    let project = near.ancestors().map(|folder| folder.join(".terravet/providers")).find(|folder| folder.is_dir());
    data.map(|data| data.join("providers")).into_iter().chain(project).collect()
}
