//! The data under `providers/` that is part of the program.

use super::dump::{self, Prose};
use super::{ProviderSchema, ProviderSource};

#[cfg(feature = "packs")]
const PACKS: &[(&str, &[u8])] = include!("../../providers/packs/index.rs");
#[cfg(not(feature = "packs"))]
const PACKS: &[(&str, &[u8])] = &[];

pub(super) fn sources() -> impl Iterator<Item = ProviderSource> {
    PACKS.iter().filter_map(|(source, _)| ProviderSource::parse(source).ok())
}

pub(super) fn pack(source: &ProviderSource) -> Option<&'static [u8]> {
    let wanted = source.to_string();
    PACKS.iter().find(|(source, _)| *source == wanted).map(|(_, bytes)| *bytes)
}

/// The provider that Terraform and OpenTofu have built in.
pub(super) fn builtin() -> Option<ProviderSchema> {
    let providers = dump::read(include_str!("../../providers/builtin.json"), Prose::Kept).ok()?;
    providers.into_iter().next().map(|(_, schema)| schema)
}

/// Providers that have no pack, each with a similar one that can stand in for it under the warning rule.
pub(super) fn stand_ins() -> impl Iterator<Item = (ProviderSource, ProviderSource)> {
    include_str!("../../providers/stand-ins.tsv").lines().filter_map(|line| {
        let (source, stand_in) = line.split_once('\t')?;
        Some((ProviderSource::parse(source).ok()?, ProviderSource::parse(stand_in).ok()?))
    })
}
