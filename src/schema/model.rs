//! What a schema is made of.

use std::sync::{Arc, OnceLock};

use smol_str::SmolStr;

use super::{Constraint, Pattern, Relation, Rule};
use crate::value::{Type, Value};

/// The schema of one resource type.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Schema {
    pub(crate) root: Arc<SchemaMap>,
    /// What [`Shape::Named`] indexes, which is how a schema recurses.
    pub(crate) definitions: Vec<(SmolStr, Node)>,
    pub(crate) status: Status,
    pub(crate) engine: Engine,
    pub(crate) description: Option<String>,
}

/// How the provider's own checks treat an unknown value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Engine {
    /// One unknown in a top-level attribute or list of blocks defers every rule within it.
    #[default]
    Sdk,
    /// Each attribute is checked alone.
    Framework,
}

/// Named attributes: a resource's body, a nested block or an object.
#[derive(Clone, Debug, Default)]
pub struct SchemaMap {
    /// Sorted by name.
    pub(crate) attributes: Vec<(SmolStr, Attribute)>,
    /// Keys beyond the named ones that match a pattern.
    pub(crate) patterned: Vec<(Pattern, Node)>,
    /// What any other key holds. `None` refuses them.
    pub(crate) others: Option<Box<Node>>,
    /// Relations of the map as a whole; relative keys name its own attributes.
    pub(crate) relations: Vec<Constraint<Relation>>,
    value_type: OnceLock<Type>,
}

impl PartialEq for SchemaMap {
    fn eq(&self, other: &Self) -> bool {
        (&self.attributes, &self.patterned, &self.others, &self.relations)
            == (&other.attributes, &other.patterned, &other.others, &other.relations)
    }
}

impl SchemaMap {
    pub(crate) fn from_sorted(attributes: Vec<(SmolStr, Attribute)>) -> Self {
        Self { attributes, ..Self::default() }
    }

    /// One attribute or block.
    pub fn get(&self, name: &str) -> Option<&Attribute> {
        self.attributes.binary_search_by(|(key, _)| key.as_str().cmp(name)).ok().map(|index| &self.attributes[index].1)
    }

    /// The object type that a reference to this map has.
    pub(crate) fn value_type(&self) -> &Type {
        self.value_type.get_or_init(|| todo!())
    }
}

/// One argument or nested block.
#[derive(Clone, Debug, PartialEq)]
pub struct Attribute {
    pub(crate) node: Node,
    pub(crate) presence: Presence,
    pub(crate) form: Form,
    pub(crate) sensitive: bool,
    pub(crate) write_only: bool,
    pub(crate) status: Status,
    /// Relative keys name its siblings.
    pub(crate) relations: Vec<Constraint<Relation>>,
    pub(crate) description: Option<String>,
}

impl Attribute {
    /// A plain argument.
    pub fn new(presence: Presence, node: impl Into<Node>) -> Self {
        Self {
            node: node.into(),
            presence,
            form: Form::Argument,
            sensitive: false,
            write_only: false,
            status: Status::Supported,
            relations: Vec::new(),
            description: None,
        }
    }
}

/// Who sets an attribute.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Presence {
    /// The user must.
    Required,
    /// The user may.
    Optional,
    /// The user may, and otherwise it has this value.
    Default(Value),
    /// The user may, and otherwise the provider does.
    OptionalComputed,
    /// Only the provider.
    Computed,
}

/// How an attribute is written in HCL.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Form {
    /// `name = value`, of a plain type. A list or set of objects may also be written as blocks.
    Argument,
    /// `name = value`, whose objects have attributes with flags of their own, as the plugin framework nests them.
    Nested,
    /// `name { ... }`. The shape is an object, or a list, set or map of objects.
    Block,
    /// A single block that reads as an object of nulls when it is absent.
    GroupBlock,
}

/// Whether an attribute or a type should be used.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// Yes.
    #[default]
    Supported,
    /// Using it warns, with this message if there is one.
    Deprecated(Option<String>),
    /// The language has it, but the engine does not support it.
    NotImplemented,
}

/// A shape and the rules on values of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub(crate) shape: Shape,
    pub(crate) rules: Vec<Constraint<Rule>>,
}

impl From<Shape> for Node {
    fn from(shape: Shape) -> Self {
        Self { shape, rules: Vec::new() }
    }
}

/// The type of an attribute or an element.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// Any value.
    Dynamic,
    /// `true` or `false`.
    Bool,
    /// A whole number of 64 bits.
    Int,
    /// Any number.
    Float,
    /// Text.
    String,
    /// Ordered elements.
    List(Box<Node>, ItemCount),
    /// Distinct elements.
    Set(Box<Node>, ItemCount),
    /// Elements under any names.
    Map(Box<Node>),
    /// A fixed sequence.
    Tuple(Vec<Node>),
    /// Fixed names.
    Object(Arc<SchemaMap>),
    /// Whatever fits at least one of these.
    AnyOf(Vec<Node>),
    /// One of the schema's definitions.
    Named(usize),
}

/// Inclusive bounds on the number of elements.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ItemCount {
    pub(crate) min: u32,
    pub(crate) max: Option<u32>,
}
