//! The dependency lock file.

use std::path::Path;

use super::{ProviderSource, Version, codes};
use crate::diagnostic::{Diagnostic, Findings};
use crate::source::{Sources, Span};
use crate::syntax::hcl::{self, Block, ExprKind};

/// The versions in a `.terraform.lock.hcl`.
#[derive(Debug, Default)]
pub(crate) struct LockFile {
    entries: Vec<Locked>,
}

#[derive(Debug)]
pub(super) struct Locked {
    source: ProviderSource,
    pub version: Version,
    pub span: Span,
}

impl LockFile {
    pub const NAME: &str = ".terraform.lock.hcl";

    /// Empty if the folder has none. A malformed one is reported.
    pub fn read(sources: &Sources, folder: &Path, findings: &mut Findings) -> Self {
        let file = match sources.read(folder.join(Self::NAME)) {
            Ok(file) => file,
            Err(error) => {
                if !error.is_not_found() {
                    findings.push(invalid(error.to_string()));
                }
                return Self::default();
            }
        };
        let body = hcl::parse(&file, findings);
        let blocks = body.blocks.iter().filter(|block| block.kind.name == "provider" && !block.body.is_damaged);
        Self { entries: blocks.filter_map(|block| entry(block).map_err(|error| findings.push(*error)).ok()).collect() }
    }

    pub fn version_of(&self, source: &ProviderSource) -> Option<&Version> {
        self.entries(source).next().map(|locked| &locked.version)
    }

    /// A file that both tools have written has one entry for each public registry.
    pub(super) fn entries(&self, source: &ProviderSource) -> impl Iterator<Item = &Locked> {
        self.entries.iter().filter(move |entry| entry.source == *source)
    }
}

fn entry(block: &Block) -> Result<Locked, Box<Diagnostic>> {
    let [label] = block.labels.as_slice() else {
        return Err(invalid("a `provider` block of a lock file takes one label, its source").at(block.header).into());
    };
    let source = ProviderSource::parse(&label.name).map_err(|reason| invalid(reason).at(label.span))?;
    let Some(attribute) = block.body.attribute("version") else {
        return Err(invalid(format!("the lock file gives no version for {source}")).at(block.header).into());
    };
    let span = attribute.value.span;
    let text = if let ExprKind::Literal(value) = &attribute.value.kind { value.as_str() } else { None };
    let text = text.ok_or_else(|| invalid("a locked version must be a quoted string").at(span))?;
    Ok(Locked { source, version: Version::parse(text).map_err(|reason| invalid(reason).at(span))?, span })
}

fn invalid(message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(codes::INVALID_LOCK_FILE, message)
        .with_help("restore the file, or delete it and run `init` again")
}
