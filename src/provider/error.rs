//! Why schemas could not be had.

use std::path::{Path, PathBuf};

use crate::diagnostic::Findings;
use crate::source::ReadError;

/// Why a [`Catalog`](super::Catalog) could not take or give a schema.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file cannot be read.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// A file is not the dump or the pack that it should be.
    #[error("{} {reason}", path.display())]
    #[non_exhaustive]
    Malformed {
        /// The file.
        path: PathBuf,
        /// What is wrong, as the rest of a sentence about the file.
        reason: String,
    },
    /// A schema file has mistakes.
    #[error("{} is not a valid schema file", path.display())]
    #[non_exhaustive]
    InvalidSchemaFile {
        /// The file.
        path: PathBuf,
        /// Each mistake, with its place.
        findings: Box<Findings>,
    },
    /// A name or a version is malformed, or stands for nothing that the catalog has.
    #[error("{0}")]
    Unknown(String),
}

impl Error {
    /// The mistakes in a schema file, to be shown with their places.
    pub fn findings(&self) -> Option<&Findings> {
        if let Self::InvalidSchemaFile { findings, .. } = self { Some(findings) } else { None }
    }

    pub(super) fn malformed(path: &Path, reason: impl ToString) -> Self {
        Self::Malformed { path: path.into(), reason: reason.to_string() }
    }
}
