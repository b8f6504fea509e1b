//! What no case exercises.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::Suite;
use super::file::Case;
use crate::provider::TypeKind;
use crate::schema::{ItemCount, Node, Presence, Schema, SchemaMap, Shape, Trace};

#[derive(Default)]
pub(super) struct Coverage {
    pub trace: Trace,
    /// The schemas that have a case. Holding them keeps the trace valid.
    tested: Vec<(String, Arc<Schema>)>,
}

impl Coverage {
    pub fn add(&mut self, case: &Case, schema: &Arc<Schema>) {
        let address = address(case.kind, &case.type_name);
        if !self.tested.iter().any(|(known, tested)| Arc::ptr_eq(tested, schema) && *known == address) {
            self.tested.push((address, Arc::clone(schema)));
        }
    }

    /// The gaps within the types that have cases, and then the types that have none.
    pub fn gaps(mut self, suite: &Suite) -> Vec<String> {
        self.tested.sort_by(|a, b| a.0.cmp(&b.0));
        let mut search = Search { trace: &self.trace, seen: FxHashSet::default(), gaps: Vec::new() };
        for (address, schema) in &self.tested {
            search.map(address, &schema.root);
            schema.definitions.iter().for_each(|(name, node)| search.node(&format!("{address}.{name}"), node));
        }
        let mut gaps = search.gaps;
        for ((kind, name), schema) in suite.types.iter().filter(|(_, schema)| !schema.root.attributes.is_empty()) {
            let address = address(*kind, name);
            if !self.tested.iter().any(|(known, tested)| *known == address && Arc::ptr_eq(tested, schema)) {
                gaps.push(format!("{address}: no case"));
            }
        }
        // Rules for a pattern of types apply to each type anew, so they are known by the attributes that they name.
        let names = |schema: &Schema| schema.root.attributes.iter().map(|(name, _)| name.clone()).collect::<Vec<_>>();
        for (address, rules) in suite.house_rules.iter().flat_map(|house| &house.declared) {
            if !self.tested.iter().any(|(_, tested)| names(tested) == names(rules)) {
                gaps.push(format!("{address}: no case for its house rules"));
            }
        }
        gaps
    }
}

fn address(kind: TypeKind, name: &str) -> String {
    if kind == TypeKind::Provider { format!("provider.{name}") } else { kind.address(name) }
}

struct Search<'t> {
    trace: &'t Trace,
    seen: FxHashSet<*const SchemaMap>,
    gaps: Vec<String>,
}

impl Search<'_> {
    fn map(&mut self, holder: &str, map: &SchemaMap) {
        if !self.seen.insert(map) {
            return;
        }
        for (name, attribute) in map.iter().filter(|(_, attribute)| attribute.presence != Presence::Computed) {
            let path = format!("{holder}.{name}");
            if self.trace.holds(attribute) {
                self.node(&path, &attribute.node);
            } else {
                self.gaps.push(format!("{path}: never set"));
            }
            for relation in attribute.relations.iter().filter(|relation| !self.trace.holds(*relation)) {
                self.gaps.push(format!("{path}: relation never broken: {}", relation.check));
            }
        }
        for relation in map.relations.iter().filter(|relation| !self.trace.holds(*relation)) {
            self.gaps.push(format!("{holder}: relation never broken: {}", relation.check));
        }
        for node in map.patterned.iter().map(|(_, node)| node).chain(map.others.as_deref()) {
            self.node(&format!("{holder}.*"), node);
        }
    }

    fn node(&mut self, path: &str, node: &Node) {
        for rule in node.rules.iter().filter(|rule| !self.trace.holds(*rule)) {
            self.gaps.push(format!("{path}: rule never broken: {:.4}", rule.check));
        }
        if let Shape::List(_, count) | Shape::Set(_, count) = &node.shape
            && *count != ItemCount::default()
            && !self.trace.holds(count)
        {
            self.gaps.push(format!("{path}: item count never broken"));
        }
        match &node.shape {
            Shape::Object(map) => self.map(path, map),
            Shape::Tuple(nodes) | Shape::AnyOf(nodes) => nodes.iter().for_each(|node| self.node(path, node)),
            shape => shape.element().into_iter().for_each(|element| self.node(path, element)),
        }
    }
}
