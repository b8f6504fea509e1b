//! Expands `Fn::ForEach`, as the language extensions do before anything else reads the template.

use std::sync::Arc;

use smol_str::SmolStr;

use super::functions::{Call, Function};
use super::template::{LOOP_PREFIX, Template};
use super::{Parameters, codes, document, parameters};
use crate::diagnostic::{Diagnostic, Findings, UncheckedKind};
use crate::syntax::yaml::{self, Kind, Node, Pair};

/// The most work that all loops may take together: one for each value, and one for each 64 bytes of text.
const MAX_EXPANSION: usize = 500_000;

/// The template with its loops expanded, if it can have any.
///
/// A loop that may run over other values than the ones known here also stays in place, which leaves its mapping open.
pub(super) fn expand(root: &Node, values: Option<&Parameters>, findings: &mut Findings) -> Option<Node> {
    let template = root.get("Transform").map(|_| Template::new(root)).filter(Template::extends_language)?;
    let mut expander =
        Expander { template: &template, values, findings, bindings: Vec::new(), work_left: MAX_EXPANSION };
    let expanded = expander.node(root);
    if expanded.is_none() {
        let message = format!("Fn::ForEach expands to more than the limit of {MAX_EXPANSION} values");
        let span = root.pair("Transform").map(|pair| pair.key_span);
        findings.push(Diagnostic::error(codes::TEMPLATE_LIMIT, message).at(span));
    }
    expanded
}

struct Expander<'a> {
    template: &'a Template<'a>,
    values: Option<&'a Parameters>,
    findings: &'a mut Findings,
    /// Each enclosing loop's identifier and current item.
    bindings: Vec<(SmolStr, SmolStr)>,
    work_left: usize,
}

/// The items of a loop.
struct Collection {
    items: Vec<SmolStr>,
    /// False if they come from a default, which a deployment may override.
    is_certain: bool,
}

impl Expander<'_> {
    fn spend(&mut self, work: usize) -> Option<()> {
        self.work_left = self.work_left.checked_sub(work)?;
        Some(())
    }

    fn node(&mut self, node: &Node) -> Option<Node> {
        self.spend(usize::from(!self.bindings.is_empty()))?;
        let kind = match &node.kind {
            _ if let Some(item) = self.bound_item(node) => Kind::String(item),
            Kind::String(text) => Kind::String(self.substitute(text)?),
            Kind::List(items) => Kind::List(items.iter().map(|item| self.node(item)).collect::<Option<_>>()?),
            Kind::Tagged(pair) => Kind::Tagged(Arc::new(Pair { value: self.node(&pair.value)?, ..Pair::clone(pair) })),
            Kind::Mapping(pairs) => {
                let (mut expanded, mut repeated) = (Vec::with_capacity(pairs.len()), Vec::new());
                self.members(pairs, &mut expanded)?;
                let members = yaml::without_repeats(expanded, &mut repeated);
                repeated.retain(|repeat| !repeat.key.starts_with(LOOP_PREFIX));
                repeated.dedup_by_key(|repeat| repeat.again);
                self.findings.diagnostics.extend(repeated.iter().map(document::repeated_key));
                Kind::Mapping(members.into())
            }
            other => other.clone(),
        };
        Some(Node { kind, span: node.span })
    }

    fn members(&mut self, pairs: &[Pair], expanded: &mut Vec<Pair>) -> Option<()> {
        for pair in pairs {
            if !pair.key.starts_with(LOOP_PREFIX) {
                let (key, value) = (self.substitute(&pair.key)?, self.node(&pair.value)?);
                expanded.push(Pair { key, key_span: pair.key_span, value });
            } else if !self.unroll(pair, expanded)? {
                expanded.push(pair.clone());
            }
        }
        Some(())
    }

    /// Adds the members that a loop makes, and says whether they are certainly all.
    fn unroll(&mut self, pair: &Pair, expanded: &mut Vec<Pair>) -> Option<bool> {
        let parts = match pair.value.as_list() {
            Some([name, items, body]) if items.text().is_none() => name.text().zip(body.as_mapping()).zip(Some(items)),
            _ => None,
        };
        let Some(((identifier, body), items)) = parts else {
            let message = "Fn::ForEach takes a list of an identifier, a list of items and a mapping";
            self.findings.push(Diagnostic::error(codes::INTRINSIC_ARGUMENTS, message).at(pair.key_span));
            return Some(false);
        };
        let items = self.node(items)?;
        self.check_source(&items);
        let Some(collection) = self.collection(&items) else {
            let reason = "its items are not known here; --parameters may supply them";
            self.findings.skip(UncheckedKind::Value, pair.key.as_str(), reason, pair.key_span);
            return Some(false);
        };
        for item in collection.items {
            self.spend(1 + item.len() / 64)?;
            self.bindings.push((identifier.into(), item));
            self.members(body, expanded)?;
            self.bindings.pop();
        }
        Some(collection.is_certain)
    }

    fn check_source(&mut self, items: &Node) {
        let parameters = &self.template.parameters;
        let name = ref_target(items).filter(|name| !name.contains("::") && parameters.get(name).is_none());
        if let Some(name) = name.filter(|_| !parameters.is_open) {
            let message = format!("there is no parameter {name}");
            self.findings.push(Diagnostic::error(codes::UNKNOWN_TARGET, message).at(items.span));
        }
    }

    fn collection(&mut self, node: &Node) -> Option<Collection> {
        let mut is_certain = true;
        let items = match Call::of(node) {
            Some(call) if call.function == Function::FindInMap => {
                let mut keys = call.argument.as_list()?.iter().take(3).map(|key| self.text(key, &mut is_certain));
                let (name, first, second) = (keys.next()??, keys.next()??, keys.next()??);
                let table = &self.template.mappings.get(&name)?.value;
                self.spend(table.pairs().len() / 64)?;
                let list = table.get(&first)?.get(&second)?.as_list()?;
                list.iter().map(|item| item.text().map(SmolStr::new)).collect::<Option<_>>()?
            }
            Some(_) => parameters::members(&self.text(node, &mut is_certain)?).map(SmolStr::new).collect(),
            None => node.as_list()?.iter().map(|item| self.text(item, &mut is_certain)).collect::<Option<_>>()?,
        };
        Some(Collection { items, is_certain })
    }

    /// The text of a scalar, or of a reference to a parameter that is no secret.
    fn text(&mut self, node: &Node, is_certain: &mut bool) -> Option<SmolStr> {
        let Some(name) = ref_target(node) else { return node.text().map(SmolStr::new) };
        let declaration = &self.template.parameters.get(name)?.value;
        self.spend(declaration.pairs().len() / 16)?;
        if parameters::is_secret(declaration) || parameters::is_stored(declaration) {
            return None;
        }
        *is_certain &= self.values.is_some();
        match self.values.and_then(|supplied| supplied.values.get(name)) {
            Some(supplied) => supplied.text.clone(),
            None => declaration.get("Default")?.text().map(SmolStr::new),
        }
    }

    fn item(&self, identifier: &str) -> Option<&SmolStr> {
        self.bindings.iter().rfind(|(bound, _)| bound == identifier).map(|(_, item)| item)
    }

    fn bound_item(&self, node: &Node) -> Option<SmolStr> {
        self.item(ref_target(node)?).cloned()
    }

    /// Replaces `${Identifier}` by the item, and `&{Identifier}` by its letters and digits.
    fn substitute(&mut self, text: &SmolStr) -> Option<SmolStr> {
        if self.bindings.is_empty() {
            return Some(text.clone());
        }
        self.spend(text.len() / 64)?;
        let mut pieces = text.split('{');
        let mut result = String::from(pieces.next().unwrap_or_default());
        for piece in pieces {
            let marker = result.chars().next_back().filter(|marker| matches!(marker, '$' | '&'));
            let bound = piece.split_once('}').and_then(|(name, rest)| Some((self.item(name)?.clone(), rest)));
            let (Some(marker), Some((item, rest))) = (marker, bound) else {
                result.extend(["{", piece]);
                continue;
            };
            self.spend(item.len().div_ceil(64))?;
            result.pop();
            result.extend(item.chars().filter(|letter| marker == '$' || letter.is_ascii_alphanumeric()));
            result.push_str(rest);
        }
        Some(result.into())
    }
}

fn ref_target(node: &Node) -> Option<&str> {
    Call::of(node).filter(|call| call.function == Function::Ref)?.argument.text()
}
