//! The bounds of the repository, beyond which its own files may not send terravet.

use std::path::{Path, PathBuf};

/// The nearest folder at or above `folder` that holds `.git`.
pub(super) fn root_above(folder: &Path) -> Option<PathBuf> {
    let folder = crate::source::normalize(&std::path::absolute(folder).ok()?);
    folder.ancestors().find(|folder| is_root(folder)).map(Path::to_owned)
}

pub(super) fn is_root(folder: &Path) -> bool {
    folder.join(".git").exists()
}

/// Whether `path` leads, through any links, to something under `root`. Git's own files, which hold tokens, do not count.
pub(super) fn holds(root: &Path, path: &Path) -> bool {
    // What does not exist yet would be created in the nearest folder that does.
    let existing = path.ancestors().find(|path| path.symlink_metadata().is_ok()).unwrap_or(Path::new("."));
    let (Ok(root), Ok(path)) = (root.canonicalize(), existing.canonicalize()) else { return false };
    crate::source::repository::holds(&root, &path)
}
