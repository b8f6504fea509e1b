//! Rules learned from a provider's own validation: how they are stored, and how they join a schema.

use super::archive::ArchiveError;
use super::{ProviderSource, TypeKind, Version};
use crate::schema::Schema;

#[derive(Debug)]
pub(crate) struct Rules;

impl Rules {
    pub fn bundled(_source: &ProviderSource) -> Option<Rules> {
        None
    }

    pub fn open(_bytes: Vec<u8>) -> Result<Rules, ArchiveError> {
        Err(ArchiveError::Foreign)
    }

    pub fn join(&self, _kind: TypeKind, _name: &str, _version: &Version, _schema: &mut Schema) {}
}
