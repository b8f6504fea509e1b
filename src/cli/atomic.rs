//! Writing a file so that a reader sees the old content or the new, never a part.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use anyhow::Context;

/// Replaces or creates `path`. An existing file keeps its permissions, and a symbolic link stays one.
pub(super) fn write_atomically(path: &Path, content: &[u8]) -> anyhow::Result<()> {
    replace(path, content).with_context(|| format!("cannot write {}", path.display()))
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
