//! Builds `providers/packs/` from the dumps that `providers/build/dump-schemas CACHE` saved.
//!
//! Usage, from the repository's root: `build-packs CACHE [NAME]...`. With names, only those packs are rebuilt.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::fs;
use std::io::read_to_string;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result};
use flate2::read::GzDecoder;
use terravet::internals::provider::{PackBuilder, compare_versions};

const PACKS: &str = "providers/packs";

fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1);
    let cache = PathBuf::from(arguments.next().context("usage: build-packs CACHE [NAME]...")?);
    let names: Vec<String> = arguments.collect();
    let providers = read_versions("providers/versions.tsv")?;
    let last_versions = read_versions("providers/last-of-major.tsv")?;

    let mut index = String::from("// Written by tools/build-packs.\n&[\n");
    for (source, versions) in &providers {
        writeln!(index, "    ({source:?}, include_bytes!(\"{source}.pack\")),")?;
        if names.is_empty() || names.iter().any(|name| source.ends_with(&format!("/{name}"))) {
            let last = last_versions.get(source).map_or(&[][..], Vec::as_slice);
            let pack = build(&cache, source, versions, last).with_context(|| format!("cannot build {source}"))?;
            println!("{source}: {} versions in {} bytes, all read back unchanged", versions.len(), pack.len());
            write(&Path::new(PACKS).join(format!("{source}.pack")), &pack)?;
        }
    }
    write(&Path::new(PACKS).join("index.rs"), (index + "]\n").as_bytes())
}

/// The versions of each source, ascending.
fn read_versions(path: &str) -> Result<BTreeMap<String, Vec<String>>> {
    let mut providers: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for line in fs::read_to_string(path).with_context(|| format!("cannot read {path}"))?.lines() {
        let (source, version) = line.split_once('\t').with_context(|| format!("{path}: `{line}` has no tab"))?;
        providers.entry(source.to_owned()).or_default().push(version.to_owned());
    }
    providers.values_mut().for_each(|versions| versions.sort_by(|a, b| compare_versions(a, b)));
    Ok(providers)
}

fn build(cache: &Path, source: &str, versions: &[String], last_versions: &[String]) -> Result<Vec<u8>> {
    let mut builder = PackBuilder::new(source).map_err(Error::msg)?;
    for version in versions {
        let path = cache.join(format!("dumps/{source}/{version}.json.gz"));
        let dump = fs::File::open(&path).and_then(|file| read_to_string(GzDecoder::new(file)));
        let dump = dump.with_context(|| format!("cannot read {}", path.display()))?;
        let added = builder.add(version, last_versions.contains(version), &dump);
        added.map_err(Error::msg).with_context(|| format!("cannot import {}", path.display()))?;
    }
    builder.finish().map_err(Error::msg)
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let draft = path.with_extension("draft");
    path.parent().map(fs::create_dir_all).transpose()?;
    fs::write(&draft, bytes)
        .and_then(|()| fs::rename(&draft, path))
        .with_context(|| format!("cannot write {}", path.display()))
}
