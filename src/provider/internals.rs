//! Entry points for the pack builder and for fuzzing.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::dump::{self, Prose};
use super::learned::Rules;
use super::pack::{self, KnownVersion, Pack};
use super::{Catalog, ProviderSchema, ProviderSource, Release, TypeKind, Version, VersionConstraint};
use crate::schema::{Dialect, Pattern, Schema};

/// Collects the dumps of one provider, and makes a pack of them.
#[derive(Debug)]
pub struct PackBuilder {
    source: ProviderSource,
    versions: Vec<(KnownVersion, ProviderSchema)>,
    /// Each type's latest text and what it gave. Few types change from one version to the next.
    latest: BTreeMap<(TypeKind, String), (String, Arc<Schema>)>,
}

impl PackBuilder {
    /// Starts a pack for the provider at `source`.
    pub fn new(source: &str) -> Result<Self, String> {
        Ok(Self { source: ProviderSource::parse(source)?, versions: Vec::new(), latest: BTreeMap::new() })
    }

    /// Imports one version. Adding them in order is quickest.
    pub fn add(&mut self, version: &str, ends_major: bool, dump: &str) -> Result<(), String> {
        let providers = dump::read_reusing(dump, Prose::Dropped, |key, text, import| {
            if let Some((_, schema)) = self.latest.get(key).filter(|(latest, _)| latest == text) {
                return Ok(Arc::clone(schema));
            }
            let schema = import()?;
            self.latest.insert(key.clone(), (text.to_owned(), Arc::clone(&schema)));
            Ok(schema)
        })?;
        let found = providers.into_iter().find(|(source, _)| *source == self.source);
        let (_, schema) = found.ok_or_else(|| format!("the dump does not hold {}", self.source))?;
        self.versions.push((KnownVersion { version: Version::parse(version)?, ends_major }, schema));
        Ok(())
    }

    /// The pack, once every version that is read back from it has proved equal to the imported one.
    pub fn finish(mut self) -> Result<Vec<u8>, String> {
        self.versions.sort_by(|a, b| a.0.version.cmp(&b.0.version));
        let bytes = pack::write(&self.source, &self.versions);
        let stored =
            Pack::open(bytes.clone()).and_then(|pack| pack.unpack()).map_err(|error| format!("the pack {error}"))?;
        let mut proved = rustc_hash::FxHashSet::default();
        for (position, (known, imported)) in self.versions.iter().enumerate() {
            let is_equal = stored.get(position).is_some_and(|(stored_known, stored)| {
                let mut pairs = imported.types.values().zip(stored.types.values());
                stored_known == known
                    && stored.functions == imported.functions
                    && stored.types.keys().eq(imported.types.keys())
                    && pairs.all(|(a, b)| !proved.insert((Arc::as_ptr(a), Arc::as_ptr(b))) || a == b)
            });
            if !is_equal {
                return Err(format!("{} {} reads back changed", self.source, known.version));
            }
        }
        Ok(bytes)
    }
}

/// Orders two versions. One that is malformed comes first.
pub fn compare_versions(a: &str, b: &str) -> std::cmp::Ordering {
    Version::parse(a).ok().cmp(&Version::parse(b).ok())
}

/// Decodes all that `bytes` hold as a pack, with no checksum in the way. Whether that succeeded.
pub fn read_pack(bytes: &[u8]) -> bool {
    Pack::open(super::archive::with_checksum(bytes)).and_then(|pack| pack.unpack()).is_ok()
}

/// Joins `bytes` as a rules file, with no checksum in the way, to each type of a release, and lints the result.
pub fn join_rules(bytes: &[u8], catalog: &Catalog, provider: &str) {
    let (Ok(rules), Ok(release)) = (Rules::open(super::archive::with_checksum(bytes)), catalog.release(provider))
    else {
        return;
    };
    let between = Version::new(release.version().map_or(0, |version| version.major), 1, 0);
    for ((kind, name), mut schema) in release.to_provider_schema(Release::bare_schema).types {
        let version = release.version().filter(|_| bytes.len().is_multiple_of(2)).unwrap_or(&between);
        rules.join(kind, &name, version, Arc::make_mut(&mut schema));
        drop(schema.lint());
    }
}

/// Translates the first line of `text` as a pattern of each dialect, and looks for it in the rest.
pub fn match_pattern(text: &str) {
    let (source, subject) = text.split_once('\n').unwrap_or((text, "a-1"));
    for dialect in [Dialect::Go, Dialect::CloudFormation] {
        let pattern = Pattern { source: source.into(), dialect };
        assert!(pattern.is_match(subject).is_none() || pattern.syntax_error().is_none());
    }
}

/// Reads `text` as a dump. Whether it is one.
pub fn read_dump(text: &str) -> bool {
    dump::read(text, Prose::Kept).is_ok()
}

/// Reads `text` as a version constraint, and gives the earliest version that it admits.
pub fn read_constraint(text: &str) -> Option<String> {
    let (strict, loose) = (VersionConstraint::parse(text), VersionConstraint::parse_loose(text));
    loose.and(strict).ok()?.earliest_from(&Version::default()).map(|version| version.to_string())
}

/// Reads `text` as a schema file or a dump, and gives what is wrong with it.
pub fn read_schema_file(text: &str) -> Result<crate::diagnostic::Findings, super::Error> {
    let sources = crate::source::Sources::new();
    let file = sources.add("schema", text);
    Catalog::bundled().read_set(&sources, file.path()).map(|set| set.findings)
}
