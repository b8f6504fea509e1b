//! Once an override file has a part in a block, Terraform passes over the names that the block does not take.

use std::collections::BTreeMap;

use super::module::{Item, ItemId};
use super::providers::Binding;
use super::tree::{Node, Tree};
use crate::diagnostic::Findings;
use crate::source::Span;
use crate::syntax::hcl::{Body, Ident};

/// The arguments and nested blocks of a module that Terraform never looks at.
pub(super) fn ignored_items(tree: &Tree, node: &Node, bindings: &[Binding]) -> Vec<Span> {
    let ignored_in = |&id: &ItemId| {
        let child = node.children.get(&id).map(|child| &tree.nodes[*child].module);
        match (&node.module.items[id], bindings[id].map(), child) {
            (Item::Resource(resource), Some(map), _) => strays(&resource.body, |name| map.get(&name.name).is_some()),
            (Item::Provider(block), Some(map), _) => strays(&block.body, |name| map.get(&name.name).is_some()),
            (Item::Call(call), _, Some(child)) => strays(&call.body, |name| child.variable(&name.name).is_some()),
            _ => Vec::new(),
        }
    };
    node.module.overridden.iter().flat_map(ignored_in).collect()
}

fn strays(body: &Body, is_known: impl Fn(&Ident) -> bool) -> Vec<Span> {
    let is_stray = |name: &Ident| name.name != "dynamic" && !is_known(name);
    let arguments = body.attributes.iter().filter(|argument| is_stray(&argument.name)).map(|argument| argument.span());
    let blocks = body.blocks.iter().filter(|block| is_stray(&block.kind));
    arguments.chain(blocks.map(|block| block.kind.span.to(block.body.span))).collect()
}

pub(super) fn soften(ignored: impl Iterator<Item = Span>, findings: &mut Findings) {
    let by_start = BTreeMap::from_iter(ignored.map(|item| ((item.file, item.start), item)));
    let is_ignored = |span: Span| {
        by_start.range(..=(span.file, span.start)).next_back().is_some_and(|(_, item)| item.contains(span))
    };
    for finding in findings.diagnostics.iter_mut().filter(|finding| finding.is_error()) {
        if finding.span.is_some_and(is_ignored) {
            finding.soften("Terraform silently ignores what it does not know in a block that is overridden");
        }
    }
}
