//! Writing a file so that a reader or a crash meets the old content or the new, never a part.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Why a file could not be written.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub(crate) struct WriteError {
    path: PathBuf,
    cause: io::Error,
}

/// Replaces or creates `path`. An existing file keeps its permissions, and a symbolic link stays one.
pub(crate) fn write_atomically(path: &Path, content: &[u8]) -> Result<(), WriteError> {
    replace(path, content).map_err(|cause| WriteError { path: path.into(), cause })
}

/// Creates the folders that `path` is to lie in.
pub(crate) fn create_folder_of(path: &Path) -> Result<(), WriteError> {
    path.parent().map_or(Ok(()), fs::create_dir_all).map_err(|cause| WriteError { path: path.into(), cause })
}

fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let existing = fs::metadata(&target).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    }
    let folder = target.parent().unwrap_or(&target);
    // Opened by hand, since a temporary file is otherwise readable by its owner alone.
    let mut draft = tempfile::Builder::new().prefix(".terravet-").make_in(folder, |path| fs::File::create_new(path))?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.write_all(content)?;
    draft.as_file().sync_all()?;
    draft.persist(&target)?;
    Ok(())
}
