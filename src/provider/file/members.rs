//! `attribute`, `block`, `element` and `additional`.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::reader::{Purpose, Reader, STATUS_ARGUMENTS};
use super::rules::{CONSTRAINT_ARGUMENTS, RELATION_ARGUMENTS, RELATION_BLOCKS, RULE_ARGUMENTS, RULE_BLOCKS};
use super::section::{Section, invalid};
use crate::diagnostic::{Diagnostic, nearest};
use crate::provider::codes;
use crate::provider::import::{self, Nesting};
use crate::schema::{Attribute, Constraint, Form, Node, Presence, Relation, SchemaMap, Shape};
use crate::syntax::hcl::Block;

pub(super) const MEMBER_BLOCKS: &[&str] = &["attribute", "block", "additional", "relations"];
const NODE_ARGUMENTS: &[&str] = &["type", "include"];
const NODE_BLOCKS: &[&str] = &["element", "rule"];
const FLAG_ARGUMENTS: &[&str] = &["required", "optional", "computed", "default", "sensitive", "write_only", "nesting"];

/// Amending a fragment copies it, which takes memory that including it does not.
const COPY_WEIGHT: u64 = 20;

const NESTINGS: [(&str, Nesting); 5] = [
    ("single", Nesting::Single),
    ("list", Nesting::List),
    ("set", Nesting::Set),
    ("map", Nesting::Map),
    ("group", Nesting::Group),
];

fn has_members(section: &Section) -> bool {
    section.argument("include").is_some() || section.blocks_among(MEMBER_BLOCKS).next().is_some()
}

/// Changes a map that others may share.
pub(super) fn edit(
    map: &mut Arc<SchemaMap>,
    change: impl FnOnce(&mut BTreeMap<smol_str::SmolStr, Attribute>, &mut SchemaMap),
) {
    let old = Arc::unwrap_or_clone(std::mem::take(map));
    // Built anew, since the old one may have cached its type.
    let mut new = SchemaMap::default();
    (new.patterned, new.others, new.relations) = (old.patterned, old.others, old.relations);
    let mut attributes = BTreeMap::from_iter(old.attributes);
    change(&mut attributes, &mut new);
    new.attributes = attributes.into_iter().collect();
    *map = Arc::new(new);
}

impl Reader<'_> {
    pub fn members(&mut self, section: &Section, map: &mut Arc<SchemaMap>) {
        if let Some(included) = self.included(section) {
            *map = included;
        }
        if section.blocks_among(MEMBER_BLOCKS).next().is_none() {
            return;
        }
        let copied = if matches!(self.purpose, Purpose::Definition) { map.attributes.len() as u64 } else { 0 };
        if !self.grow(section.header, copied * COPY_WEIGHT, 0) {
            return;
        }
        edit(map, |attributes, map| {
            for block in section.distinct_blocks(&["attribute", "block"], self.findings) {
                let name = &block.labels[0].name;
                self.path.push(name.clone());
                let existing = attributes.remove(name);
                if existing.is_none() {
                    self.warn_of_stray_amendment(block, attributes.keys().map(|name| name.as_str()));
                }
                let attribute = self.nested(block.header, |reader| reader.attribute(block, existing));
                attributes.extend(attribute.flatten().map(|attribute| (name.clone(), attribute)));
                self.path.pop();
            }
            for block in section.blocks_among(&["additional"]) {
                match self.lone_node(block, &["key_pattern"], Shape::Dynamic.into()) {
                    (node, Some(pattern)) => map.patterned.push((self.pattern(pattern), node)),
                    (node, None) => map.others = Some(Box::new(node)),
                }
            }
            for block in section.blocks_among(&["relations"]) {
                let section =
                    Section::of(block, &[RELATION_ARGUMENTS, CONSTRAINT_ARGUMENTS], &[RELATION_BLOCKS], self.findings);
                self.note_places(&section);
                let relations = self.relations(&section, self.path.len());
                map.relations.extend(self.constraints(&section, relations));
            }
        });
    }

    fn included(&mut self, section: &Section) -> Option<Arc<SchemaMap>> {
        let (name, span, fragments) =
            (section.text("include", self.findings)?, section.span_of("include"), self.fragments);
        let Some(fragment) = fragments.get(name.as_str()) else {
            let finding = invalid(format!("there is no fragment `{name}` to include here"))
                .at(span)
                .with_help("a fragment belongs to one `provider`, and can include only the fragments above it");
            self.findings.push(finding.suggesting(nearest(&name, fragments.keys().map(|name| name.as_str())), None));
            return None;
        };
        self.grow(span, fragment.weight, fragment.depth).then(|| Arc::clone(&fragment.map))
    }

    fn warn_of_stray_amendment<'n>(&mut self, block: &Block, names: impl Iterator<Item = &'n str>) {
        let (name, Purpose::CloudFormation { amends: true }) = (&block.labels[0], self.purpose) else { return };
        if block.body.attribute("type").is_none() {
            let message = format!("there is no property `{}` to amend, so it is added", name.name);
            let finding = Diagnostic::warning(codes::INVALID_SCHEMA_FILE, message).at(name.span);
            self.findings
                .push(finding.with_help("give a new property a `type`").suggesting(nearest(&name.name, names), None));
        }
    }

    fn attribute(&mut self, block: &Block, existing: Option<Attribute>) -> Option<Attribute> {
        let arguments = [
            NODE_ARGUMENTS,
            FLAG_ARGUMENTS,
            STATUS_ARGUMENTS,
            RULE_ARGUMENTS,
            RELATION_ARGUMENTS,
            CONSTRAINT_ARGUMENTS,
        ];
        let section =
            Section::of(block, &arguments, &[MEMBER_BLOCKS, NODE_BLOCKS, RULE_BLOCKS, RELATION_BLOCKS], self.findings);
        self.note_places(&section);
        let mut attribute = match (existing, self.purpose) {
            (existing, Purpose::HouseRules(schemas)) => {
                self.refuse_redefinition(&section);
                existing.or_else(|| self.inherit(schemas, &self.path.clone(), block.labels[0].span))?
            }
            (Some(existing), _) if section.argument("nesting").is_none() => existing,
            _ => self.new_attribute(&section, block.kind.name == "block"),
        };
        attribute.relations.extend(self.node(&section, &mut attribute.node, true));
        self.presence(&section, &mut attribute);
        attribute.sensitive = section.flag("sensitive", self.findings).unwrap_or(attribute.sensitive);
        attribute.write_only = section.flag("write_only", self.findings).unwrap_or(attribute.write_only);
        self.status(&section, &mut attribute.status, &mut attribute.description);
        Some(attribute)
    }

    fn new_attribute(&mut self, section: &Section, is_block: bool) -> Attribute {
        let nesting = section.choice("nesting", if is_block { &NESTINGS } else { &NESTINGS[..4] }, self.findings);
        let has_type = section.argument("type").is_some();
        let is_definition = matches!(self.purpose, Purpose::Definition);
        if has_type && (is_block || nesting.is_some()) {
            let message = "a block or a nested attribute has a `nesting` in place of a `type`";
            self.findings.push(invalid(message).at(section.span_of("type")));
        }
        match nesting {
            _ if has_type => Attribute::new(Presence::Optional, Shape::Dynamic),
            _ if is_block => import::block(nesting.unwrap_or(Nesting::List), Arc::default(), 0, 0),
            Some(nesting) => import::nested(nesting, Arc::default(), Presence::Optional),
            None if has_members(section) => import::nested(Nesting::Single, Arc::default(), Presence::Optional),
            None => {
                if is_definition && section.argument("nesting").is_none() {
                    let message = format!("`{}` has no type", self.path.last().cloned().unwrap_or_default());
                    self.findings
                        .push(invalid(message).at(section.header).with_help("add one, such as `type = string`"));
                }
                Attribute::new(Presence::Optional, Shape::Dynamic)
            }
        }
    }

    fn presence(&mut self, section: &Section, attribute: &mut Attribute) {
        let [required, optional, computed] =
            ["required", "optional", "computed"].map(|name| section.flag(name, self.findings) == Some(true));
        let default = section.value("default", "a value other than null", self.findings, |value| {
            Some(value).filter(|value| !value.is_null()).cloned()
        });
        if let Purpose::HouseRules(_) = self.purpose {
            // As a relation, it can have a message and a severity.
            let required = Vec::from_iter(required.then(|| Relation::AtLeastOneOf(Vec::new())));
            return attribute.relations.extend(self.constraints(section, required));
        }
        let clash = match (required, optional, computed, &default) {
            (true, true, ..) => Some(("optional", "a required attribute cannot be optional")),
            (true, _, true, _) => Some(("computed", "a required attribute cannot be computed")),
            (true, .., Some(_)) => Some(("default", "a required attribute cannot have a default")),
            (.., true, Some(_)) => Some(("default", "a computed attribute cannot have a default")),
            _ => None,
        };
        if let Some((name, message)) = clash {
            self.findings.push(invalid(message).at(section.span_of(name)));
        }
        let is_stated = ["required", "optional", "computed"].iter().any(|name| section.argument(name).is_some());
        match default {
            Some(value) if clash.is_none() => attribute.presence = Presence::Default(value),
            _ if is_stated => attribute.presence = import::presence(required, optional, computed),
            _ => {}
        }
        if let (Form::Block, Shape::List(_, count) | Shape::Set(_, count)) = (attribute.form, &mut attribute.node.shape)
        {
            count.min = count.min.max(required.into());
            if count.min > 0 && !is_stated {
                attribute.presence = Presence::Required;
            }
        }
    }

    /// A node that is no attribute, and the text of the first of its `extra` arguments.
    pub fn lone_node(&mut self, block: &Block, extra: &[&str], mut node: Node) -> (Node, Option<String>) {
        let arguments = [NODE_ARGUMENTS, RULE_ARGUMENTS, CONSTRAINT_ARGUMENTS, extra];
        let section = Section::of(block, &arguments, &[MEMBER_BLOCKS, NODE_BLOCKS, RULE_BLOCKS], self.findings);
        self.note_places(&section);
        self.nested(block.header, |reader| reader.node(&section, &mut node, false));
        (node, extra.first().and_then(|name| section.text(name, self.findings)))
    }

    /// Amends a node, and gives the relations that stand among its rules.
    fn node(&mut self, section: &Section, node: &mut Node, is_attribute: bool) -> Vec<Constraint<Relation>> {
        if let Some(argument) = section.argument("type") {
            *node = self.shape(&argument.value).into();
        }
        if has_members(section) {
            self.members_within(section, node, section.argument("type").is_some());
        }
        self.elements(section, node);
        self.rules_and_relations(section, node, is_attribute)
    }

    /// Gives a section's members to the object that `node` is or holds.
    fn members_within(&mut self, section: &Section, node: &mut Node, has_type: bool) {
        self.write_out(node);
        let is_amending = matches!(self.purpose, Purpose::HouseRules(_) | Purpose::CloudFormation { amends: true });
        let others = match &mut node.shape {
            Shape::Object(map) => return self.members(section, map),
            Shape::Map(element) if is_amending && is_leaf(element) => Some(element.clone()),
            Shape::List(element, _) | Shape::Set(element, _) | Shape::Map(element) => {
                self.nested(section.header, |reader| reader.members_within(section, element, has_type));
                return;
            }
            Shape::AnyOf(alternatives) if !has_type => {
                for alternative in alternatives.iter_mut().filter(|alternative| !is_leaf(alternative)) {
                    self.nested(section.header, |reader| reader.members_within(section, alternative, has_type));
                }
                return;
            }
            Shape::Dynamic => (is_amending || has_type).then(|| Box::new(Shape::Dynamic.into())),
            _ => return self.findings.push(invalid("only an object has attributes and blocks").at(section.header)),
        };
        let mut map = SchemaMap::default();
        map.others = others;
        let mut map = Arc::new(map);
        self.members(section, &mut map);
        node.shape = Shape::Object(map);
    }

    /// Copies a definition into place, so that amending it changes no other use of it.
    fn write_out(&mut self, node: &mut Node) {
        if let Shape::Named(index) = node.shape {
            let definition = self.definitions[index].1.clone();
            node.shape = definition.shape;
            node.rules.extend(definition.rules);
        }
    }

    fn elements(&mut self, section: &Section, node: &mut Node) {
        for (position, block) in section.blocks_among(&["element"]).enumerate() {
            self.write_out(node);
            let element = match &mut node.shape {
                Shape::List(element, _) | Shape::Set(element, _) | Shape::Map(element) => element,
                Shape::Tuple(nodes) | Shape::AnyOf(nodes) => {
                    nodes.resize(nodes.len().max(position + 1), Shape::Dynamic.into());
                    &mut nodes[position]
                }
                // What an amendment's property is, is not known yet.
                Shape::Dynamic if matches!(self.purpose, Purpose::CloudFormation { amends: false }) => {
                    &mut node.clone()
                }
                _ => {
                    return self
                        .findings
                        .push(invalid("only a collection, a tuple or `any_of` has elements").at(block.header));
                }
            };
            *element = self.lone_node(block, &[], std::mem::replace(element, Shape::Dynamic.into())).0;
        }
    }
}

fn is_leaf(node: &Node) -> bool {
    matches!(node.shape, Shape::Dynamic | Shape::Bool | Shape::Int | Shape::Float | Shape::String)
}
