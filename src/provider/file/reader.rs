//! Reads one type. Declaring is amending an empty schema, so that one reader serves all three purposes of a file.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::members::MEMBER_BLOCKS;
use super::section::{Section, invalid};
use crate::diagnostic::{AttributePath, Findings, PathStep};
use crate::provider::MAX_NESTING;
use crate::schema::{Engine, FunctionParameter, FunctionSignature, Node, Schema, SchemaMap, Shape, Status};
use crate::source::Span;
use crate::syntax::hcl::Block;
use crate::value::Type;

/// How many attributes a provider may have once every `include` is written out.
const MAX_WEIGHT: u64 = 5_000_000;

/// How many alternatives and other definitions one definition may stand for.
const MAX_ALTERNATIVES: usize = 256;

pub(super) const STATUS_ARGUMENTS: &[&str] = &["description", "deprecated", "not_implemented"];

#[derive(Clone, Copy)]
pub(super) enum Purpose<'a> {
    Definition,
    CloudFormation {
        amends: bool,
    },
    /// With each schema that the type has had, newest first.
    HouseRules(&'a [Arc<Schema>]),
}

/// A body that types include, and its size when written out.
pub(super) struct Fragment {
    pub map: Arc<SchemaMap>,
    pub weight: u64,
    pub depth: usize,
}

pub(super) type Fragments = FxHashMap<SmolStr, Fragment>;

/// Where a file declares one type and its attributes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Places(FxHashMap<Vec<SmolStr>, Place>);

#[derive(Clone, Debug)]
struct Place {
    header: Span,
    /// Its arguments and blocks, those in `rule` and `element` blocks included.
    parts: Vec<(SmolStr, Span)>,
}

impl Places {
    /// The first of `arguments`, such as `default`, that the attribute at `path` sets. Otherwise its header, or that
    /// of the nearest block around it that is written in place. `None` if the schema came from no schema file.
    pub fn find(&self, path: &AttributePath, arguments: &[&str]) -> Option<Span> {
        let name = |step: &PathStep| if let PathStep::Attribute(name) = step { Some(SmolStr::new(name)) } else { None };
        let names: Vec<_> = path.steps().iter().filter_map(name).collect();
        let parts = self.0.get(&names).map_or(&[][..], |place| &place.parts);
        let part = arguments.iter().find_map(|wanted| parts.iter().find(|(name, _)| name == wanted));
        let header = || (0..=names.len()).rev().find_map(|length| self.0.get(&names[..length])).map(|it| it.header);
        part.map(|(_, span)| *span).or_else(header)
    }
}

pub(super) struct Reader<'a> {
    pub purpose: Purpose<'a>,
    pub fragments: &'a Fragments,
    pub findings: &'a mut Findings,
    pub places: Places,
    /// The names from the type's root to what is being read.
    pub path: Vec<SmolStr>,
    pub definitions: Vec<(SmolStr, Node)>,
    /// The positions in `definitions` of those that the file declares.
    pub declared_definitions: FxHashMap<SmolStr, usize>,
    /// Each attribute that a relation names, from the type's root.
    pub related: Vec<(Vec<SmolStr>, Span)>,
    /// Whether house rules named an attribute that the type lacks.
    pub lacks_attribute: bool,
    pub weight: u64,
    depth: usize,
    deepest: usize,
}

impl<'a> Reader<'a> {
    pub fn new(purpose: Purpose<'a>, fragments: &'a Fragments, findings: &'a mut Findings) -> Self {
        let (places, path, definitions, declared_definitions, related) = Default::default();
        Self {
            purpose,
            fragments,
            findings,
            places,
            path,
            definitions,
            declared_definitions,
            related,
            lacks_attribute: false,
            weight: 0,
            depth: 0,
            deepest: 0,
        }
    }

    pub fn schema(&mut self, block: &Block, mut schema: Schema) -> Schema {
        let blocks = [MEMBER_BLOCKS, &["definition"]];
        let section = Section::of(block, &[STATUS_ARGUMENTS, &["engine", "include"]], &blocks, self.findings);
        self.note_places(&section);
        self.definitions = std::mem::take(&mut schema.definitions);
        self.read_definitions(&section);
        self.members(&section, &mut schema.root);
        self.status(&section, &mut schema.status, &mut schema.description);
        let engines = [("sdk", Engine::Sdk), ("framework", Engine::Framework)];
        schema.engine = section.choice("engine", &engines, self.findings).unwrap_or(schema.engine);
        schema.definitions = std::mem::take(&mut self.definitions);
        schema
    }

    pub fn fragment(&mut self, block: &Block) -> Fragment {
        let section = Section::of(block, &[&["include"]], &[MEMBER_BLOCKS], self.findings);
        let (mut map, before) = (Arc::default(), self.weight);
        self.members(&section, &mut map);
        Fragment { map, weight: self.weight - before, depth: self.deepest }
    }

    pub fn function(&mut self, block: &Block) -> FunctionSignature {
        let section = Section::of(block, &[&["returns"]], &[&["parameter", "variadic"]], self.findings);
        let parameters = section.blocks_among(&["parameter"]).map(|block| self.parameter(block)).collect();
        let mut variadics = section.blocks_among(&["variadic"]);
        let variadic = variadics.next().map(|block| self.parameter(block));
        if let Some(second) = variadics.next() {
            self.findings.push(invalid("a function has at most one variadic parameter").at(second.header));
        }
        FunctionSignature { parameters, variadic, result: self.value_type(&section, "returns") }
    }

    fn parameter(&mut self, block: &Block) -> FunctionParameter {
        let section = Section::of(block, &[&["type", "nullable"]], &[], self.findings);
        let allows_null = section.flag("nullable", self.findings).unwrap_or(false);
        FunctionParameter { name: block.labels[0].name.clone(), ty: self.value_type(&section, "type"), allows_null }
    }

    fn value_type(&mut self, section: &Section, name: &str) -> Type {
        let Some(argument) = section.argument(name) else {
            self.findings.push(invalid(format!("`{name}` is missing")).at(section.header));
            return Type::Dynamic;
        };
        self.shape(&argument.value).value_type()
    }

    pub fn status(&mut self, section: &Section, status: &mut Status, description: &mut Option<String>) {
        let deprecated = section.value("deprecated", "true, false or a message", self.findings, |value| {
            Some(match (value.as_bool(), value.as_str()) {
                (Some(false), _) => Status::Supported,
                (Some(true), _) => Status::Deprecated(None),
                (None, message) => Status::Deprecated(Some(message?.to_owned())),
            })
        });
        match (section.flag("not_implemented", self.findings), deprecated) {
            (Some(true), _) => *status = Status::NotImplemented,
            (_, Some(stated)) => *status = stated,
            (Some(false), None) if *status == Status::NotImplemented => *status = Status::Supported,
            _ => {}
        }
        *description = section.text("description", self.findings).or(description.take());
    }

    fn read_definitions(&mut self, section: &Section) {
        let blocks = section.distinct_blocks(&["definition"], self.findings);
        let first = self.definitions.len();
        for block in &blocks {
            let name = &block.labels[0].name;
            if super::types::TYPE_NAMES.contains(&name.as_str()) {
                self.findings.push(invalid(format!("`{name}` is a built-in type")).at(block.header));
            }
            self.declared_definitions.insert(name.clone(), self.definitions.len());
            self.definitions.push((name.clone(), Shape::Dynamic.into()));
        }
        for (index, block) in (first..).zip(&blocks) {
            self.path.push(block.labels[0].name.clone());
            self.definitions[index].1 = self.lone_node(block, &[], Shape::Dynamic.into()).0;
            self.path.pop();
        }
        for (index, block) in (first..).zip(&blocks) {
            if !self.is_grounded(&Shape::Named(index), &mut MAX_ALTERNATIVES.clone()) {
                let message = format!(
                    "`{}` stands for itself, or for more than the limit of {MAX_ALTERNATIVES} alternatives",
                    block.labels[0].name
                );
                let help = "a definition can recur only within an attribute or an element";
                self.findings.push(invalid(message).at(block.header).with_help(help));
                self.definitions[index].1 = Shape::Dynamic.into();
            }
        }
    }

    /// Whether following names and alternatives ends within `budget` steps.
    fn is_grounded(&self, shape: &Shape, budget: &mut usize) -> bool {
        let Some(rest) = budget.checked_sub(1) else { return false };
        *budget = rest;
        match shape {
            Shape::Named(index) => self.is_grounded(&self.definitions[*index].1.shape, budget),
            Shape::AnyOf(alternatives) => alternatives.iter().all(|node| self.is_grounded(&node.shape, budget)),
            _ => true,
        }
    }

    /// Runs `read` one level deeper, unless that passes the limit.
    pub fn nested<T>(&mut self, span: Span, read: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.grow(span, 1, 1).then(|| {
            self.depth += 1;
            let result = read(self);
            self.depth -= 1;
            result
        })
    }

    /// Accounts for a subtree at the present place. Whether it fits the limits.
    pub fn grow(&mut self, span: Span, weight: u64, depth: usize) -> bool {
        if self.depth + depth > MAX_NESTING {
            self.findings.push(invalid(format!("this nests deeper than the limit of {MAX_NESTING}")).at(span));
            return false;
        }
        let was_within = self.weight <= MAX_WEIGHT;
        self.weight = self.weight.saturating_add(weight).min(MAX_WEIGHT + 1);
        self.deepest = self.deepest.max(self.depth + depth);
        if was_within && self.weight > MAX_WEIGHT {
            self.findings.push(invalid(format!("this passes the limit of {MAX_WEIGHT} attributes")).at(span));
        }
        self.weight <= MAX_WEIGHT
    }

    pub fn note_places(&mut self, section: &Section) {
        let place =
            self.places.0.entry(self.path.clone()).or_insert(Place { header: section.header, parts: Vec::new() });
        place.parts.extend(section.arguments().map(|argument| (argument.name.name.clone(), argument.span())));
        let conditions = section.blocks_among(&["required_when", "conflicts_when"]);
        place.parts.extend(conditions.map(|block| (block.kind.name.clone(), block.header)));
    }
}
