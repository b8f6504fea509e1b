//! What the engine reads: the instances of one deployment, as any front end can give them.

use std::sync::Arc;

use smol_str::SmolStr;

use crate::eval::Lineages;
use crate::provider::TypeKind;
use crate::schema::{Entry, Schema};
use crate::source::Sources;

/// All that is deployed together.
#[derive(Clone, Copy)]
pub(crate) struct Deployment<'a> {
    pub instances: &'a [Instance],
    /// Which instance's attribute each value is, and what is known of the unknown ones.
    pub lineages: &'a Lineages,
    pub sources: &'a Sources,
    /// False if some instances are left out, such as those of a module that is not on disk.
    pub is_complete: bool,
    /// Given where the user writes other names than the rules do.
    pub vocabulary: Option<&'a dyn Vocabulary>,
}

/// The user's names for what the rules speak of. Instances are given by their positions.
pub(crate) trait Vocabulary {
    /// The name of the argument at a dotted path.
    fn argument(&self, instance: usize, path: &str) -> Option<String>;
    /// What the user writes to read an attribute.
    fn reference(&self, instance: usize, attribute: &str) -> Option<String>;
    /// A rule's own words about an instance, with the names of arguments and types replaced.
    fn sentence(&self, instance: usize, text: &str) -> String;
}

/// One instance of a resource, a data source or a provider's configuration.
#[derive(Clone, Debug)]
pub(crate) struct Instance {
    pub kind: TypeKind,
    /// For a provider's configuration, the provider's name.
    pub type_name: SmolStr,
    /// As the user would write it, such as `module.net.shop_shelf.a[0]`.
    pub address: String,
    /// The arguments and blocks that are written. Its span is the header.
    pub body: Entry,
    /// The schema of the version in use. Without one, an argument that is not written is unknown.
    pub schema: Option<Arc<Schema>>,
    pub existence: Existence,
    /// The position of its provider's configuration among the instances, if that is written.
    pub provider: Option<usize>,
    /// Whether it is about to be created. `None` where only the state could tell.
    pub is_new: Option<bool>,
}

/// Whether an instance is part of the deployment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Existence {
    Sure,
    /// If and only if the named condition holds.
    Under(SmolStr),
    /// It stands for any number of instances, or for none.
    Maybe,
}

impl Instance {
    /// Its type as rules name it: `shop_order`, `data.shop_order` or `provider.shop`.
    pub(super) fn type_key(&self) -> SmolStr {
        match self.kind {
            TypeKind::Resource => self.type_name.clone(),
            kind => smol_str::format_smolstr!("{}.{}", kind.keyword(), self.type_name),
        }
    }
}

impl Existence {
    /// Whether there surely is a deployment that has both.
    pub(super) fn goes_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Maybe, _) | (_, Self::Maybe) => false,
            (Self::Under(one), Self::Under(other)) => one == other,
            _ => true,
        }
    }
}
