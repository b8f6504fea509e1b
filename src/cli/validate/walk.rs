//! Finds the modules and templates under a folder.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, mpsc};

use anyhow::anyhow;
use ignore::{DirEntry, WalkBuilder, WalkState};

use super::targets::Kind;
use crate::cli::settings::Settings;
use crate::cli::threads;
use crate::cloudformation::{has_template_extension, is_template};
use crate::source::{MAX_FILE_BYTES, ReadError, normalize, read_regular_file, repository};
use crate::terraform::is_configuration_file;

const MAX_IGNORE_FILE_BYTES: u64 = 1 << 20;

/// What lies under `root` and is neither ignored nor excluded, sorted. Links are not followed.
pub(super) fn below(root: &Path, settings: &Arc<Settings>, failures: &mut Vec<anyhow::Error>) -> Vec<(PathBuf, Kind)> {
    let checkout = repository::root_above(root);
    let bounds = checkout.clone().unwrap_or_else(|| root.to_owned());
    let start = std::path::absolute(root).map_or_else(|_| root.to_owned(), |root| normalize(&root));
    let above =
        start.ancestors().skip(1).take_while(|folder| checkout.as_ref().is_some_and(|top| folder.starts_with(top)));
    if let Some(fault) = [root].into_iter().chain(above).find_map(|folder| faulty_ignore_file(folder, &bounds)) {
        failures.push(anyhow!(fault));
        return Vec::new();
    }
    let (sender, receiver) = mpsc::channel();
    let (is_wanted, faults) = (wanted(root, settings), sender.clone());
    let walker = WalkBuilder::new(root)
        .hidden(false)
        // A user's own ignore file would make the result differ from one machine to the next.
        .git_global(false)
        .require_git(checkout.is_some())
        .parents(checkout.is_some())
        .filter_entry(move |entry| {
            let fault = || is_folder(entry).then(|| faulty_ignore_file(entry.path(), &bounds)).flatten();
            is_wanted(entry) && fault().map(|fault| faults.send(Err(fault))).is_none()
        })
        .threads(threads::count())
        .build_parallel();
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

fn wanted(root: &Path, settings: &Arc<Settings>) -> impl Fn(&DirEntry) -> bool + Send + Sync + use<> {
    // Whoever names an excluded folder wants it checked.
    let settings = (!settings.excludes_all_of(root, true)).then(|| Arc::clone(settings));
    move |entry| {
        let is_excluded = settings.as_ref().is_some_and(|settings| settings.excludes(entry.path(), is_folder(entry)));
        !(is_excluded || is_folder(entry) && is_tool_folder(entry.file_name()))
    }
}

/// Whether tools fill a folder of this name, with copies of modules among other things.
pub(super) fn is_tool_folder(name: &OsStr) -> bool {
    static DATA_FOLDER: LazyLock<Option<PathBuf>> =
        LazyLock::new(|| std::env::var_os("TF_DATA_DIR").map(PathBuf::from));
    [".git", ".terraform", ".terragrunt-cache", "node_modules"].iter().any(|known| name == *known)
        || DATA_FOLDER.as_deref().and_then(Path::file_name) == Some(name)
}

/// The walker reads ignore files to their end, and a link to a device has none.
fn faulty_ignore_file(folder: &Path, bounds: &Path) -> Option<String> {
    [".gitignore", ".ignore"].into_iter().map(|name| folder.join(name)).find_map(|file| {
        let is_link = file.symlink_metadata().ok()?.is_symlink();
        let metadata = file.metadata().ok().filter(|metadata| !metadata.is_dir())?;
        let is_sound = metadata.is_file()
            && metadata.len() <= MAX_IGNORE_FILE_BYTES
            && (!is_link || repository::leads_into(bounds, &file));
        let limit = MAX_IGNORE_FILE_BYTES >> 20;
        (!is_sound).then(|| {
            format!("{} is not a regular file of the repository within the limit of {limit} MiB", file.display())
        })
    })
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
