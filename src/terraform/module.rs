//! What one module declares, with override files merged in and meta-arguments taken apart.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use crate::diagnostic::{Diagnostic, Findings};
use crate::eval::TypeConstraint;
use crate::provider::{ProviderSource, TypeKind, VersionConstraint};
use crate::source::{FileId, Span};
use crate::syntax::hcl::{Attribute, Block, Body, Expr, Ident, Step};
use crate::value::Value;

/// An index into [`Module::items`].
pub(super) type ItemId = usize;

#[derive(Debug, Default)]
pub(super) struct Module {
    pub folder: PathBuf,
    pub real_folder: OnceLock<PathBuf>,
    pub has_lock_file: bool,
    pub file_count: usize,
    /// Some file holds more than white space.
    pub has_text: bool,
    pub items: Vec<Item>,
    pub names: FxHashMap<Name, ItemId>,
    /// The items that an override file has a part in.
    pub overridden: Vec<ItemId>,
    /// By local name.
    pub requirements: BTreeMap<SmolStr, Requirement>,
    /// What reading and taking apart its files found.
    pub findings: Findings,
    /// Files with a syntax error. Whatever seems to be missing from the module may stand in one of them.
    pub broken_files: Vec<FileId>,
    /// Mistakes that pass validation, and stop any plan of the module.
    pub plan_errors: Vec<Diagnostic>,
    pub reads_own_path: OnceLock<bool>,
}

impl Module {
    /// Absolute, with symbolic links resolved. A folder that only `Sources` knows has no such path, and stays as it is.
    pub fn real_folder(&self) -> &Path {
        self.real_folder.get_or_init(|| self.folder.canonicalize().unwrap_or_else(|_| self.folder.clone()))
    }

    pub fn find(&self, space: Space, name: &SmolStr) -> Option<ItemId> {
        self.names.get(&Name::new(space, name)).copied()
    }

    pub fn is_broken(&self) -> bool {
        !self.broken_files.is_empty()
    }

    pub fn variables(&self) -> impl Iterator<Item = (ItemId, &Variable)> {
        self.select(|item| if let Item::Variable(variable) = item { Some(variable) } else { None })
    }

    pub fn outputs(&self) -> impl Iterator<Item = (ItemId, &Output)> {
        self.select(|item| if let Item::Output(output) = item { Some(output) } else { None })
    }

    pub fn resources(&self) -> impl Iterator<Item = (ItemId, &Resource)> {
        self.select(|item| if let Item::Resource(resource) = item { Some(resource) } else { None })
    }

    pub fn calls(&self) -> impl Iterator<Item = (ItemId, &Call)> {
        self.select(|item| if let Item::Call(call) = item { Some(call) } else { None })
    }

    pub fn provider_blocks(&self) -> impl Iterator<Item = (ItemId, &ProviderBlock)> {
        self.select(|item| if let Item::Provider(block) = item { Some(block) } else { None })
    }

    pub fn variable(&self, name: &SmolStr) -> Option<(ItemId, &Variable)> {
        let id = self.find(Space::Variable, name)?;
        if let Item::Variable(variable) = &self.items[id] { Some((id, variable)) } else { None }
    }

    pub fn requirement(&self, local_name: &str) -> Option<&Requirement> {
        self.requirements.get(local_name)
    }

    /// The provider that a local name stands for.
    pub fn source_of(&self, local_name: &str) -> ProviderSource {
        self.requirement(local_name).map_or_else(|| ProviderSource::implied(local_name), |found| found.source.clone())
    }

    fn select<'m, T: 'm>(&'m self, pick: fn(&Item) -> Option<&Box<T>>) -> impl Iterator<Item = (ItemId, &'m T)> {
        self.items.iter().enumerate().filter_map(move |(id, item)| Some((id, &**pick(item)?)))
    }
}

/// Names in different spaces never clash.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Space {
    Variable,
    Local,
    Output,
    Call,
    Check,
    /// The configurations of the provider with this local name, by alias.
    Provider(SmolStr),
    Resource(TypeKind, SmolStr),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Name {
    pub space: Space,
    pub name: SmolStr,
}

impl Name {
    pub fn new(space: Space, name: &SmolStr) -> Self {
        Self { space, name: name.clone() }
    }
}

/// As a reference writes it.
impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = &self.name;
        match &self.space {
            Space::Variable => write!(f, "var.{name}"),
            Space::Local => write!(f, "local.{name}"),
            Space::Output => write!(f, "output.{name}"),
            Space::Call => write!(f, "module.{name}"),
            Space::Check => write!(f, "check.{name}"),
            Space::Provider(provider) if name.is_empty() => write!(f, "provider.{provider}"),
            Space::Provider(provider) => write!(f, "provider.{provider}.{name}"),
            Space::Resource(TypeKind::Resource, type_name) => write!(f, "{type_name}.{name}"),
            Space::Resource(kind, type_name) => write!(f, "{}.{type_name}.{name}", keyword(*kind)),
        }
    }
}

/// The word that opens a block of this kind.
pub(super) fn keyword(kind: TypeKind) -> &'static str {
    match kind {
        TypeKind::Provider => "provider",
        TypeKind::Resource => "resource",
        TypeKind::Data => "data",
        TypeKind::Ephemeral => "ephemeral",
        TypeKind::Action => "action",
        TypeKind::List => "list",
    }
}

#[derive(Debug)]
pub(super) enum Item {
    Variable(Box<Variable>),
    Local(Box<Attribute>),
    Output(Box<Output>),
    Resource(Box<Resource>),
    Call(Box<Call>),
    Provider(Box<ProviderBlock>),
    Check(Box<Check>),
    Import(Box<Import>),
}

impl Item {
    pub fn name(&self) -> Option<Name> {
        Some(match self {
            Item::Variable(variable) => Name::new(Space::Variable, &variable.name.name),
            Item::Local(local) => Name::new(Space::Local, &local.name.name),
            Item::Output(output) => Name::new(Space::Output, &output.name.name),
            Item::Resource(resource) => resource.address(),
            Item::Call(call) => Name::new(Space::Call, &call.name.name),
            Item::Provider(block) => block.address.name(),
            Item::Check(check) => Name::new(Space::Check, &check.name.name),
            Item::Import(_) => return None,
        })
    }

    pub fn describe(&self) -> String {
        self.name().map_or_else(|| "an import block".to_owned(), |name| name.to_string())
    }

    pub fn header(&self) -> Span {
        match self {
            Item::Variable(variable) => variable.header,
            Item::Local(local) => local.name.span,
            Item::Output(output) => output.header,
            Item::Resource(resource) => resource.header,
            Item::Call(call) => call.header,
            Item::Provider(block) => block.header,
            Item::Check(check) => check.header,
            Item::Import(import) => import.header,
        }
    }

    pub fn repeat(&self) -> &Repeat {
        match self {
            Item::Resource(resource) => &resource.repeat,
            Item::Call(call) => &call.repeat,
            Item::Provider(block) => &block.repeat,
            Item::Import(import) => &import.repeat,
            _ => &Repeat::Once,
        }
    }
}

/// How many instances a block has.
#[derive(Debug)]
pub(super) enum Repeat {
    Once,
    Count(Expr),
    ForEach(Expr),
    /// OpenTofu's `enabled`: one or none.
    Enabled(Expr),
}

impl Repeat {
    pub fn expr(&self) -> Option<&Expr> {
        match self {
            Repeat::Once => None,
            Repeat::Count(expr) | Repeat::ForEach(expr) | Repeat::Enabled(expr) => Some(expr),
        }
    }

    pub fn has_keys(&self) -> bool {
        matches!(self, Repeat::Count(_) | Repeat::ForEach(_))
    }
}

/// A `validation`, `precondition`, `postcondition` or `assert` block.
#[derive(Debug)]
pub(super) struct Condition {
    pub test: Expr,
    pub message: Expr,
}

#[derive(Debug)]
pub(super) struct Variable {
    pub name: Ident,
    pub header: Span,
    /// `None` without a `type` argument.
    pub constraint: Option<TypeConstraint>,
    /// Converted to the type, and as written.
    pub default: Option<(Value, Expr)>,
    pub is_nullable: bool,
    pub is_sensitive: bool,
    pub is_ephemeral: bool,
    pub validations: Vec<Condition>,
}

#[derive(Debug)]
pub(super) struct Output {
    pub name: Ident,
    pub header: Span,
    pub value: Expr,
    pub constraint: Option<TypeConstraint>,
    pub is_sensitive: bool,
    pub is_ephemeral: bool,
    pub depends_on: Vec<Expr>,
    pub preconditions: Vec<Condition>,
}

/// A `resource`, `data`, `ephemeral` or `action` block.
#[derive(Debug)]
pub(super) struct Resource {
    pub kind: TypeKind,
    pub type_name: Ident,
    pub name: Ident,
    pub header: Span,
    /// What the provider's schema describes.
    pub body: Body,
    /// Arguments that only an override file sets.
    pub added_by_override: Vec<Ident>,
    pub provider: ProviderAddress,
    pub repeat: Repeat,
    pub depends_on: Vec<Expr>,
    pub lifecycle: Lifecycle,
    pub connection: Option<Block>,
    pub provisioners: Vec<Provisioner>,
    /// The `check` block that alone may read this data source.
    pub check: Option<SmolStr>,
}

impl Resource {
    pub fn address(&self) -> Name {
        Name::new(Space::Resource(self.kind, self.type_name.name.clone()), &self.name.name)
    }
}

#[derive(Debug, Default)]
pub(super) struct Lifecycle {
    pub ignored: Vec<Vec<Step>>,
    pub replace_triggers: Vec<Expr>,
    pub actions: Vec<Expr>,
    pub action_conditions: Vec<Expr>,
    pub preconditions: Vec<Condition>,
    pub postconditions: Vec<Condition>,
}

#[derive(Debug)]
pub(super) struct Provisioner {
    pub name: Ident,
    pub header: Span,
    pub body: Body,
    pub connection: Option<Block>,
    pub runs_at_destroy: bool,
}

/// A `module` block.
#[derive(Debug)]
pub(super) struct Call {
    pub name: Ident,
    pub header: Span,
    pub source: Expr,
    pub version: Option<(VersionConstraint, Span)>,
    /// The inputs, sorted by name.
    pub body: Body,
    pub added_by_override: Vec<Ident>,
    /// The child's name for a provider configuration, and this module's.
    pub providers: Vec<(ProviderAddress, ProviderAddress)>,
    pub repeat: Repeat,
    pub depends_on: Vec<Expr>,
}

impl Call {
    pub fn argument(&self, name: &SmolStr) -> Option<&Expr> {
        let inputs = &self.body.attributes;
        inputs.binary_search_by(|input| input.name.name.cmp(name)).ok().map(|index| &inputs[index].value)
    }
}

/// `NAME` or `NAME.ALIAS`.
#[derive(Clone, Debug)]
pub(super) struct ProviderAddress {
    pub local_name: SmolStr,
    /// Empty for the default configuration.
    pub alias: SmolStr,
    pub span: Span,
}

impl ProviderAddress {
    pub fn name(&self) -> Name {
        Name::new(Space::Provider(self.local_name.clone()), &self.alias)
    }
}

impl fmt::Display for ProviderAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dot = if self.alias.is_empty() { "" } else { "." };
        write!(f, "{}{dot}{}", self.local_name, self.alias)
    }
}

#[derive(Debug)]
pub(super) struct ProviderBlock {
    pub address: ProviderAddress,
    pub header: Span,
    pub body: Body,
    pub version: Option<(VersionConstraint, Span)>,
    pub repeat: Repeat,
}

impl ProviderBlock {
    /// An empty block configures nothing: it stands in for a configuration that comes from elsewhere.
    pub fn is_empty(&self) -> bool {
        self.body.attributes.is_empty() && self.body.blocks.is_empty()
    }
}

/// An entry of `required_providers`.
#[derive(Debug)]
pub(super) struct Requirement {
    pub name: Ident,
    pub source: ProviderSource,
    pub version: Option<(VersionConstraint, Span)>,
    pub aliases: Vec<ProviderAddress>,
}

#[derive(Debug)]
pub(super) struct Check {
    pub name: Ident,
    pub header: Span,
    pub assertions: Vec<Condition>,
}

#[derive(Debug)]
pub(super) struct Import {
    pub header: Span,
    pub id: Option<Expr>,
    pub identity: Option<Expr>,
    pub repeat: Repeat,
}
