//! What exists in the account.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use smol_str::SmolStr;

use super::document::DataFile;
use super::pack::Language;
use super::{Error, codes};
use crate::diagnostic::{Diagnostic, nearest};
use crate::source::Sources;
use crate::syntax::yaml::{Kind, Node, Pair};
use crate::value::Value;

/// Suggesting from a longer listing would make each finding cost a pass over all of it.
const MAX_NAMES_TO_SUGGEST_FROM: usize = 1000;

/// The names and ids that exist in the account, by listing: `KeyPairs`, `Images`, `Subnets`, `SecurityGroups`, `Vpcs`
/// and `Exports`. Nothing is looked up in a listing that was not given.
///
/// ```
/// let inventory = terravet::cloudformation::Inventory::new().with("KeyPairs", ["deploy"]);
/// assert_eq!(inventory.contains("KeyPairs", "laptop"), Some(false));
/// assert_eq!(inventory.contains("Images", "ami-0a1b2c3d"), None);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Inventory {
    listings: BTreeMap<SmolStr, BTreeSet<SmolStr>>,
}

impl Inventory {
    /// One without listings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds names to a listing. One of your own naming is there for your own checks.
    #[must_use]
    pub fn with<S: AsRef<str>>(mut self, listing: &str, names: impl IntoIterator<Item = S>) -> Self {
        self.listings.entry(listing.into()).or_default().extend(names.into_iter().map(SmolStr::new));
        self
    }

    /// Adds the listings of a JSON or YAML file. An item is a name, or an object as the AWS CLI prints it.
    pub fn read(&mut self, sources: &Sources, path: impl AsRef<Path>) -> Result<(), Error> {
        let file = DataFile::read(sources, path.as_ref())?;
        if file.root.pairs().is_empty() {
            return Err(file.malformed(file.root.span, format!("expected a mapping with any of {}", listing_keys())));
        }
        file.root.pairs().iter().try_for_each(|pair| self.read_listing(&file, pair))
    }

    /// Whether a listing holds a name. `None` if there is no such listing.
    pub fn contains(&self, listing: &str, name: &str) -> Option<bool> {
        self.listings.get(listing).map(|names| names.contains(name))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.listings.is_empty()
    }

    /// The finding for a value that the account lacks.
    pub(super) fn look_up(&self, listing: &str, value: &Value) -> Option<Diagnostic> {
        let name = value.as_str().filter(|name| !name.is_empty() && !name.contains("resolve:"))?;
        let names = self.listings.get(listing).filter(|names| !names.contains(name))?;
        let noun = &Language::get().facts.listings.iter().find(|known| known.key == listing)?.noun;
        let help = format!("create it first, or add it to the inventory's {listing}");
        if value.is_sensitive() {
            let message = format!("the inventory has no {noun} of this name");
            return Some(Diagnostic::error(codes::NOT_IN_INVENTORY, message).with_help(help));
        }
        let missing = Diagnostic::error(codes::NOT_IN_INVENTORY, format!("the inventory has no {noun} {name:?}"));
        let candidates = names.iter().take(MAX_NAMES_TO_SUGGEST_FROM).map(SmolStr::as_str);
        Some(missing.with_help(help).suggesting(nearest(name, candidates), None))
    }

    fn read_listing(&mut self, file: &DataFile, pair: &Pair) -> Result<(), Error> {
        let key = pair.key.replace(['_', '-', ' '], "");
        let Some(listing) = Language::get().facts.listings.iter().find(|known| known.key.eq_ignore_ascii_case(&key))
        else {
            let reason = match (&*pair.key, &pair.value.kind) {
                ("NextToken", Kind::Null) | ("ResponseMetadata", _) => return Ok(()),
                ("NextToken", _) => "this is one page of a longer listing; save it without --max-items".into(),
                (key, _) => format!("{key} is not a listing; an inventory has any of {}", listing_keys()),
            };
            return Err(file.malformed(pair.key_span, reason));
        };
        let items = pair.value.as_list();
        let items = items.ok_or_else(|| file.malformed(pair.value.span, format!("{} must be a list", pair.key)))?;
        let names = self.listings.entry(listing.key.clone()).or_default();
        for item in items {
            let fields = listing.fields.iter().filter_map(|field| item.get(field));
            let found: Vec<&str> = std::iter::once(item).chain(fields).filter_map(Node::text).collect();
            if found.is_empty() {
                let reason = format!("expected a name, or an object with {}", listing.fields.join(" or "));
                return Err(file.malformed(item.span, reason));
            }
            names.extend(found.into_iter().map(SmolStr::new));
        }
        Ok(())
    }
}

fn listing_keys() -> String {
    Language::get().facts.listings.iter().map(|listing| listing.key.as_str()).collect::<Vec<_>>().join(", ")
}
