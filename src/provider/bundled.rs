//! The data under `providers/` that is part of the program.

use std::sync::Arc;

use super::dump::{self, Prose};
use super::{ProviderSchema, ProviderSource};
use crate::schema::Engine;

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
    let (_, mut provider) = providers.into_iter().next()?;
    provider.types.values_mut().for_each(|schema| Arc::make_mut(schema).engine = Engine::Framework);
    Some(provider)
}

/// A similar provider whose schema serves, under the warning rule, while this one has no pack.
pub(super) fn stand_in(wanted: &ProviderSource) -> Option<ProviderSource> {
    include_str!("../../providers/stand-ins.tsv").lines().find_map(|line| {
        let (source, stand_in) = line.split_once('\t')?;
        (source == wanted.to_string()).then(|| ProviderSource::parse(stand_in).ok())?
    })
}
