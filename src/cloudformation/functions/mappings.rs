//! `Fn::FindInMap`.

use smol_str::SmolStr;

use super::{Call, places};
use crate::cloudformation::checker::Checker;
use crate::cloudformation::entries::{known, public_text, scalar, text_value, unknown_text};
use crate::cloudformation::template::is_open;
use crate::syntax::yaml::{self, Kind, Node};
use crate::value::{Type, Value};

/// The work of looking at one member of a mapping.
const MEMBER_BYTES: usize = 8;

/// One of the two keys.
struct Key<'n> {
    node: &'n Node,
    text: Option<SmolStr>,
}

impl<'t> Checker<'t> {
    pub(super) fn find_in_map(&mut self, call: &Call<'_>) -> Option<Value> {
        let arguments = self.argument_list(call, 3..=4, "a mapping's name and two keys")?;
        let [name, first, second] = [0, 1, 2].map(|at| {
            let node = &arguments[at];
            Key { node, text: public_text(&self.argument(node, &places::MAPPING_KEY, "Text")) }
        });
        let has_default = arguments.get(3).inspect(|options| self.check_lookup_options(options)).is_some();
        let mappings = &self.template.mappings;
        let name_text = name.text.as_ref()?;
        let Some(mapping) = mappings.get(name_text) else {
            if !mappings.is_open && !has_default {
                self.report_unknown(
                    format!("there is no mapping {name_text}"),
                    name_text,
                    name.node.span,
                    mappings.names(),
                );
            }
            return None;
        };
        let rows = self.narrow(vec![&mapping.value], &first, has_default, &mapping.key)?;
        let cells = self.narrow(rows, &second, has_default, &mapping.key)?;
        match cells[..] {
            [cell] if first.text.is_some() && second.text.is_some() => self.cell_value(cell),
            _ if has_default => None,
            _ if cells.iter().all(|cell| cell.text().is_some()) => Some(unknown_text()),
            _ if cells.iter().all(|cell| cell.as_list().is_some()) => Some(Value::unknown(Type::list(Type::Dynamic))),
            _ => None,
        }
    }

    fn check_lookup_options(&mut self, options: &Node) {
        self.require_extensions("a fourth argument of Fn::FindInMap", options.span);
        let outline = self.outline(options, options.span, &mut |checker, pair| {
            checker.entry(&pair.value);
            None
        });
        self.expect("LookupOptions", &outline, "the fourth argument of Fn::FindInMap");
    }

    /// The members of `tables` that a key can pick. It is a mistake if there is none.
    fn narrow(&mut self, tables: Vec<&'t Node>, key: &Key<'_>, has_default: bool, name: &str) -> Option<Vec<&'t Node>> {
        let allowed = self.allowed_values(key.node);
        let size = tables.iter().map(|table| table.pairs().len()).sum::<usize>() + 1;
        if !self.can_afford(size * MEMBER_BYTES * allowed.len().max(1))
            || tables.iter().any(|table| table.pairs().is_empty() || is_open(table))
        {
            return None;
        }
        let choices: Vec<&str> = match &key.text {
            Some(text) => vec![text],
            None => allowed.iter().filter_map(Node::text).collect(),
        };
        let members = tables.iter().flat_map(|table| table.pairs());
        let picked =
            members.clone().filter(|pair| choices.is_empty() || choices.iter().any(|it| is_key(&pair.key, it)));
        let picked: Vec<&Node> = picked.map(|pair| &pair.value).collect();
        if picked.is_empty() && !has_default {
            let message = match &key.text {
                Some(text) => format!("mapping {name} has no key {text} here"),
                None => format!("mapping {name} has no key here for any allowed value of the parameter"),
            };
            self.report_unknown(message, choices[0], key.node.span, members.map(|pair| pair.key.as_str()));
        }
        Some(picked).filter(|picked| !picked.is_empty())
    }

    fn cell_value(&mut self, cell: &Node) -> Option<Value> {
        if !self.can_afford(size_of::<Value>() + cell.text().map_or(0, str::len)) {
            return None;
        }
        match &cell.kind {
            Kind::List(items) => {
                items.iter().map(|item| self.cell_value(item)).collect::<Option<Vec<_>>>().map(Value::tuple)
            }
            Kind::String(text) => Some(text_value(text)),
            _ => known(&scalar(cell)?).cloned(),
        }
    }
}

/// Keys keep their spelling, while a bare `True` or `yes` that looks one up has become `true`.
fn is_key(key: &str, wanted: &str) -> bool {
    key == wanted
        || wanted.parse().is_ok_and(|wanted: bool| matches!(yaml::resolve(key), Kind::Bool(it) if it == wanted))
}
