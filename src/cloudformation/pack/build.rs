//! What the pack builder needs.

use std::path::Path;

pub use super::language::Facts;
use super::language::{FACTS_KEY, SHAPES_KEY};
pub use super::stored::*;
use crate::provider::archive::ArchiveWriter;
use crate::schema::{Condition, Dialect, Pattern, Rule};
use crate::source::write_atomically;

pub fn pattern(source: &str) -> Pattern {
    Pattern { source: source.into(), dialect: Dialect::CloudFormation }
}

pub fn condition(key: &str, rule: Option<Rule>) -> Condition {
    Condition { key: key.into(), rule }
}

pub fn write_resources(path: &Path, records: &[(String, Record)]) -> std::io::Result<()> {
    let mut writer = ArchiveWriter::default();
    for (name, record) in records {
        writer.insert_compressed(name, &encode(record)?);
    }
    write_atomically(path, &writer.finish(super::FORMAT)).map_err(std::io::Error::other)
}

pub fn write_language(path: &Path, facts: &Facts, shapes: &Record) -> std::io::Result<()> {
    let mut writer = ArchiveWriter::default();
    writer.insert(FACTS_KEY, &encode(facts)?);
    writer.insert(SHAPES_KEY, &encode(shapes)?);
    write_atomically(path, &writer.finish(super::FORMAT)).map_err(std::io::Error::other)
}

fn encode(value: &impl serde::Serialize) -> std::io::Result<Vec<u8>> {
    postcard::to_stdvec(value).map_err(std::io::Error::other)
}
