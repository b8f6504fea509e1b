//! House rules: a team's own rules on the types of an existing provider.
//!
//! They become a schema of their own, which holds only the attributes that they name, with the provider's shapes and
//! none of its demands.

use std::sync::Arc;

use smol_str::SmolStr;

use super::members::edit;
use super::reader::{Fragments, Places, Purpose, Reader};
use super::section::{Section, invalid};
use super::{TYPE_BLOCKS, type_of};
use crate::diagnostic::{Diagnostic, Findings, nearest};
use crate::provider::history::History;
use crate::provider::set::SchemaSet;
use crate::provider::{MAX_NESTING, TypeKind};
use crate::schema::{Attribute, ItemCount, Node, Presence, Schema, SchemaMap, Shape, Status, codes};
use crate::source::Span;
use crate::syntax::hcl::{Block, Ident};

/// The rules for one type, or for each type whose name fits a pattern with `*`.
#[derive(Clone, Debug)]
pub(in crate::provider) struct HouseRule {
    /// A name or a source.
    pub provider: Ident,
    pub kind: TypeKind,
    pub pattern: String,
    block: Block,
}

pub(super) fn read(block: &Block, set: &mut SchemaSet) {
    let section = Section::of(block, &[], &[TYPE_BLOCKS], &mut set.findings);
    set.house_rules.extend(section.blocks_among(TYPE_BLOCKS).filter_map(|inner| {
        let (kind, pattern) = type_of(inner)?;
        Some(HouseRule { provider: block.labels[0].clone(), kind, pattern, block: inner.clone() })
    }));
}

impl HouseRule {
    pub fn span(&self) -> Span {
        self.block.header
    }

    pub fn fits(&self, name: &str) -> bool {
        let mut parts = self.pattern.split('*');
        let Some(rest) = name.strip_prefix(parts.next().unwrap_or_default()) else { return false };
        let Some(last) = parts.next_back() else { return rest.is_empty() };
        parts.try_fold(rest, |rest, part| Some(rest.split_once(part)?.1)).is_some_and(|rest| rest.ends_with(last))
    }

    /// The schemas whose attributes the rules may name. A pattern does not reach what a type has lost.
    pub fn bases(&self, history: &Arc<History>, name: &str) -> Vec<Arc<Schema>> {
        history.schemas_of(self.kind, name).take(if self.pattern.contains('*') { 1 } else { usize::MAX }).collect()
    }

    /// The rules as they apply to a type that has had `schemas`. `None` if it lacks an attribute that they name.
    pub fn apply(&self, schemas: &[Arc<Schema>], findings: &mut Findings) -> Option<(Schema, Places)> {
        let fragments = Fragments::default();
        let mut reader = Reader::new(Purpose::HouseRules(schemas), &fragments, findings);
        let mut schema = reader.schema(&self.block, Schema { root: open_map(), ..Schema::default() });
        for (path, span) in std::mem::take(&mut reader.related) {
            reader.adopt(&mut schema.root, schemas, &path, 0, span);
        }
        (!reader.lacks_attribute).then_some((schema, reader.places))
    }
}

impl Reader<'_> {
    pub fn refuse_redefinition(&mut self, section: &Section) {
        for name in ["type", "nesting", "optional", "computed", "default", "write_only"] {
            if let Some(argument) = section.argument(name) {
                self.findings
                    .push(invalid(format!("`{name}` is the provider's to say, not a house rule")).at(argument.span()));
            }
        }
    }

    /// The attribute at `path` in the newest schema that has it, without the provider's demands.
    pub fn inherit(&mut self, schemas: &[Arc<Schema>], path: &[SmolStr], span: Span) -> Option<Attribute> {
        let (name, parents) = path.split_last()?;
        let holders = || schemas.iter().filter_map(|schema| holder(schema, parents));
        let found = holders().find_map(|holder| match holder {
            Holder::Object(map) => map.get(name).map(|attribute| Attribute {
                form: attribute.form,
                sensitive: attribute.is_secret(),
                status: Status::Supported,
                ..Attribute::new(Presence::Optional, bare(&attribute.node))
            }),
            Holder::AnyKey(node) => Some(Attribute::new(Presence::Optional, node)),
        });
        if found.is_none() {
            self.lacks_attribute = true;
            let maps = holders().filter_map(|holder| if let Holder::Object(map) = holder { Some(map) } else { None });
            let names = maps.take(1).flat_map(|map| &map.attributes).map(|(name, _)| name.as_str());
            let message = format!("no known version of this type has `{}`", path.join("."));
            self.findings.push(
                Diagnostic::error(codes::UNKNOWN_ARGUMENT, message).at(span).suggesting(nearest(name, names), None),
            );
        }
        found
    }

    /// Makes sure that the attribute which a relation names exists, and is in the schema.
    fn adopt(&mut self, map: &mut Arc<SchemaMap>, schemas: &[Arc<Schema>], path: &[SmolStr], depth: usize, span: Span) {
        let Some(name) = path.get(depth).filter(|_| depth < MAX_NESTING) else { return };
        edit(map, |attributes, _| {
            let known = attributes.remove(name).or_else(|| self.inherit(schemas, &path[..=depth], span));
            let Some(mut attribute) = known else { return };
            let mut node = &mut attribute.node;
            loop {
                match &mut node.shape {
                    Shape::List(element, _) | Shape::Set(element, _) => node = element,
                    Shape::Object(map) => break self.adopt(map, schemas, path, depth + 1, span),
                    _ => break drop(self.inherit(schemas, path, span)),
                }
            }
            attributes.insert(name.clone(), attribute);
        });
    }
}

/// What holds the names below some path.
enum Holder<'a> {
    Object(&'a SchemaMap),
    /// A map of plain values, or a value of any type.
    AnyKey(Node),
}

fn holder<'a>(schema: &'a Schema, path: &[SmolStr]) -> Option<Holder<'a>> {
    path.iter().try_fold(Holder::Object(&schema.root), |holder, name| match holder {
        Holder::Object(map) => holder_in(&map.get(name)?.node.shape),
        Holder::AnyKey(node) => (node.shape == Shape::Dynamic).then_some(Holder::AnyKey(node)),
    })
}

fn holder_in(shape: &Shape) -> Option<Holder<'_>> {
    match shape {
        Shape::Object(map) => Some(Holder::Object(map)),
        Shape::List(element, _) | Shape::Set(element, _) => holder_in(&element.shape),
        Shape::Map(element) => holder_in(&element.shape).or_else(|| Some(Holder::AnyKey(bare(element)))),
        Shape::Dynamic | Shape::AnyOf(_) | Shape::Named(_) => Some(Holder::AnyKey(Shape::Dynamic.into())),
        _ => None,
    }
}

fn bare(node: &Node) -> Node {
    Node::from(match &node.shape {
        Shape::List(element, _) => Shape::List(Box::new(bare(element)), ItemCount::default()),
        Shape::Set(element, _) => Shape::Set(Box::new(bare(element)), ItemCount::default()),
        Shape::Map(element) => Shape::Map(Box::new(bare(element))),
        Shape::Tuple(elements) => Shape::Tuple(elements.iter().map(bare).collect()),
        Shape::Object(_) => Shape::Object(open_map()),
        Shape::AnyOf(_) | Shape::Named(_) => Shape::Dynamic,
        primitive => primitive.clone(),
    })
}

fn open_map() -> Arc<SchemaMap> {
    let mut map = SchemaMap::default();
    map.others = Some(Box::new(Shape::Dynamic.into()));
    Arc::new(map)
}
