//! Finds the modules and templates under a folder.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};

use anyhow::anyhow;
use ignore::{DirEntry, WalkBuilder, WalkState};

use super::targets::Kind;
use crate::cli::settings::Settings;
use crate::cli::{repository, threads};
use crate::cloudformation::{has_template_extension, is_template};
use crate::source::{MAX_FILE_BYTES, ReadError, normalize, read_regular_file};
use crate::terraform::is_configuration_file;

/// Folders that tools fill, with copies of modules among other things.
pub(super) const TOOL_FOLDERS: [&str; 4] = [".git", ".terraform", ".terragrunt-cache", "node_modules"];

/// What lies under `root` and is neither ignored nor excluded, sorted. Links are not followed.
pub(super) fn below(root: &Path, settings: &Arc<Settings>, failures: &mut Vec<anyhow::Error>) -> Vec<(PathBuf, Kind)> {
    let is_in_repository = repository::root_above(root).is_some();
    // Whoever names an excluded folder wants it checked.
    let settings = (!settings.excludes_all_of(root, true)).then(|| Arc::clone(settings));
    let data_folder =
        std::env::var_os("TF_DATA_DIR").and_then(|path| Path::new(&path).file_name().map(OsStr::to_owned));
    let is_wanted = move |entry: &DirEntry| {
        let (name, is_folder) = (entry.file_name(), is_folder(entry));
        let is_of_a_tool = TOOL_FOLDERS.iter().any(|tool| name == *tool) || data_folder.as_deref() == Some(name);
        !(is_folder && is_of_a_tool || settings.as_ref().is_some_and(|found| found.excludes(entry.path(), is_folder)))
    };
    let walker = WalkBuilder::new(root)
        .hidden(false)
        // A user's own ignore file would make the result differ from one machine to the next.
        .git_global(false)
        .require_git(is_in_repository)
        .parents(is_in_repository)
        .filter_entry(is_wanted)
        .threads(threads::count())
        .build_parallel();
    let (sender, receiver) = mpsc::channel();
    walker.run(|| {
        let sender = sender.clone();
        Box::new(move |entry| {
            let found = match entry {
                Ok(entry) => classify(&entry).map_err(|cause| cause.to_string()),
                // Other errors are about lines of ignore files, which git passes over too.
                Err(cause) if cause.is_io() => Err(format!("cannot read {cause}")),
                Err(_) => Ok(None),
            };
            match found.transpose().map(|found| sender.send(found)) {
                Some(Err(_)) => WalkState::Quit,
                _ => WalkState::Continue,
            }
        })
    });
    let mut all: Vec<_> = receiver.try_iter().collect();
    all.sort_unstable();
    all.dedup();
    all.into_iter().filter_map(|found| found.map_err(|cause| failures.push(anyhow!(cause))).ok()).collect()
}

fn is_folder(entry: &DirEntry) -> bool {
    entry.file_type().is_some_and(|kind| kind.is_dir())
}

fn classify(entry: &DirEntry) -> Result<Option<(PathBuf, Kind)>, ReadError> {
    let path = entry.path();
    if !is_folder(entry) && is_configuration_file(path) {
        return Ok(path.parent().map(|folder| (normalize(folder), Kind::Module)));
    }
    let is_template = entry.file_type().is_some_and(|kind| kind.is_file()) && holds_template(path)?;
    Ok(is_template.then(|| (normalize(path), Kind::Template)))
}

/// Whether a file that nobody named as a template is one.
pub(super) fn holds_template(path: &Path) -> Result<bool, ReadError> {
    if !has_template_extension(path) {
        return Ok(false);
    }
    match read_regular_file(path, MAX_FILE_BYTES) {
        // A template in another encoding is still found, so that the check can say what is wrong with it.
        Ok(bytes) => Ok(is_template(&encoding_rs::UTF_8.decode(&bytes).0)),
        Err(ReadError::TooLarge { .. } | ReadError::NotAFile { .. }) => Ok(false),
        Err(cause) => Err(cause),
    }
}
