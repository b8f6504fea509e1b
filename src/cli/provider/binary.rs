//! Provider binaries: recognising one, what its path says about it, and running it.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use crate::provider::{ProviderSchema, ProviderSource, Version};

const PREFIX: &str = "terraform-provider-";

/// Whether the file is a program, and so no schema file and no dump.
pub(in crate::cli) fn is_binary(path: &Path) -> bool {
    const MAGICS: [&[u8]; 5] = [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"MZ", b"#!"];
    let mut start = Vec::new();
    path.is_file()
        && File::open(path).and_then(|file| file.take(4).read_to_end(&mut start)).is_ok()
        && MAGICS.iter().any(|magic| start.starts_with(magic))
}

/// Runs a binary for its schema. Its source and version are what its path says.
pub(in crate::cli) fn read_binary(path: &Path) -> anyhow::Result<(ProviderSource, Option<Version>, ProviderSchema)> {
    let schema = read_schema(path)?;
    let (source, version) = installed_as(path).map_or_else(
        || (ProviderSource::implied(&name_of(path, &schema)), version_in_name(path)),
        |(source, version)| (source, Some(version)),
    );
    Ok((source, version, schema))
}

#[cfg(feature = "plugin")]
pub(super) fn read_schema(path: &Path) -> anyhow::Result<ProviderSchema> {
    Ok(crate::plugin::read_schema(path)?)
}

#[cfg(not(feature = "plugin"))]
pub(super) fn read_schema(path: &Path) -> anyhow::Result<ProviderSchema> {
    bail!("cannot run {}: this terravet was built without the feature `plugin`", path.display())
}

/// From a path that ends in `HOST/NAMESPACE/NAME/VERSION/OS_ARCH/BINARY`, as `init` and mirrors lay them out.
pub(super) fn installed_as(path: &Path) -> Option<(ProviderSource, Version)> {
    let path = std::path::absolute(path).ok()?;
    let parts: Vec<_> = path.iter().rev().take(6).map(|part| part.to_str()).collect::<Option<_>>()?;
    let [file, _, version, name, namespace, host] = parts[..] else { return None };
    let source = ProviderSource::parse(&format!("{host}/{namespace}/{name}")).ok()?;
    Some((source, Version::parse(version).ok()?)).filter(|_| file.starts_with(&format!("{PREFIX}{name}")))
}

/// The parts of `terraform-provider-NAME_vVERSION_x5` after the prefix.
fn name_parts(path: &Path) -> Option<std::str::Split<'_, char>> {
    Some(path.file_name()?.to_str()?.strip_prefix(PREFIX)?.trim_end_matches(".exe").split('_'))
}

/// The name in the file's name, or else the prefix of the provider's types.
fn name_of(path: &Path, schema: &ProviderSchema) -> String {
    let of_types = || schema.types.keys().find_map(|(_, name)| name.split('_').next().filter(|name| !name.is_empty()));
    name_parts(path).and_then(|mut parts| parts.next()).or_else(of_types).unwrap_or("provider").to_owned()
}

fn version_in_name(path: &Path) -> Option<Version> {
    Version::parse(name_parts(path)?.nth(1)?.trim_start_matches('v')).ok()
}

/// The binaries for this machine that `init` installed for a module. `folder` may also be its data folder.
pub(super) fn installed_in(folder: &Path) -> anyhow::Result<Vec<(ProviderSource, Version, PathBuf)>> {
    let data_folder = std::env::var_os("TF_DATA_DIR").map_or_else(|| ".terraform".into(), PathBuf::from);
    let roots = [folder.join(data_folder).join("providers"), folder.join("providers")];
    let mut paths = Vec::from_iter(roots.into_iter().find(|root| root.is_dir()));
    for _ in ["host", "namespace", "name", "version", "platform", "binary"] {
        let mut below = Vec::new();
        for path in paths.iter().filter(|path| path.is_dir()) {
            let entries = fs::read_dir(path).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
            below.append(&mut entries.with_context(|| format!("cannot read {}", path.display()))?);
        }
        paths = below;
    }
    paths.sort();
    let is_for_this_system = |path: &PathBuf| {
        let platform = path.parent().and_then(Path::file_name).and_then(|name| name.to_str()).unwrap_or_default();
        platform.starts_with(&std::env::consts::OS.replace("macos", "darwin")) && is_binary(path)
    };
    let identified = |path: PathBuf| installed_as(&path).map(|(source, version)| (source, version, path));
    let mut found: Vec<_> = paths.into_iter().filter(is_for_this_system).filter_map(identified).collect();
    found.dedup_by(|a, b| (&a.0, &a.1) == (&b.0, &b.1));
    if found.is_empty() {
        bail!("no provider is installed in {}; run `init` there first", folder.display());
    }
    Ok(found)
}
