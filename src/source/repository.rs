//! The folder beyond which nothing that a configuration names is revealed.

use std::path::{Path, PathBuf};

/// The git checkout that holds a folder; failing that, the working folder if it holds it; else the folder itself.
///
/// The folder and the result are absolute, with symbolic links resolved.
pub(crate) fn around(real_folder: &Path) -> PathBuf {
    let checkout = real_folder.ancestors().find(|folder| folder.join(".git").exists()).map(Path::to_owned);
    let working_folder = || std::env::current_dir().ok().filter(|current| real_folder.starts_with(current));
    checkout.or_else(working_folder).unwrap_or_else(|| real_folder.to_owned())
}

/// Whether a real path lies in the repository, and not among git's own files, where CI keeps its token.
pub(crate) fn holds(repository: &Path, real_path: &Path) -> bool {
    real_path.strip_prefix(repository).is_ok_and(|inside| inside.components().all(|part| part.as_os_str() != ".git"))
}
