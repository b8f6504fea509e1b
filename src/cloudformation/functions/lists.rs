//! `Fn::Select` and `Fn::Cidr`.

use super::{Call, Function, places};
use crate::cloudformation::checker::{Checker, Region};
use crate::cloudformation::codes;
use crate::cloudformation::entries::{self, computed, public_text, unknown_list, unknown_text};
use crate::diagnostic::Diagnostic;
use crate::schema::{Content, Entry};
use crate::syntax::yaml::{Kind, Node};
use crate::value::Value;

impl Checker<'_> {
    pub(super) fn select(&mut self, call: &Call<'_>) -> Option<Entry> {
        let [index_node, list_node] = self.arguments(call, "an index and a list")?;
        let index = public_text(&self.argument(index_node, &places::SELECT_INDEX, "Index"));
        let index = index.and_then(|index| index.parse::<usize>().ok());
        let list = match list_node.as_list() {
            Some(items) => entries::list(items.iter().map(|item| self.select_item(item)).collect(), list_node.span),
            None => self.argument(list_node, &places::SELECT_LIST, "List"),
        };
        let length = match &list.content {
            Content::List(items) => Some(items.len()),
            Content::Value(value) => value.as_slice().map(<[Value]>::len).or_else(|| cidr_count(list_node)),
            _ => None,
        };
        if let Some((index, length)) = index.zip(length).filter(|(index, length)| index >= length) {
            self.report_past_the_end(index_node, index, length);
            return None;
        }
        match list.content {
            // An item that may be dropped moves those after it.
            Content::List(mut items) if !items.iter().any(may_be_absent) => Some(items.swap_remove(index?)),
            Content::Value(value) if value == unknown_list() => Some(computed(unknown_text(), call.span)),
            Content::Value(value) => {
                Some(computed(value.as_slice()?.get(index?)?.clone().marked(value.marks), call.span))
            }
            _ => None,
        }
    }

    fn select_item(&mut self, item: &Node) -> Entry {
        match item.kind {
            Kind::Null => self.literal(item),
            _ => self.entry(item),
        }
    }

    fn report_past_the_end(&mut self, node: &Node, index: usize, length: usize) {
        let message = format!("Fn::Select cannot take index {index} of a list of {length}");
        let mut finding =
            Diagnostic::error(codes::SELECT_INDEX, message).at(node.span).with_help("the first index is 0");
        if self.region == Region::FreeForm || !self.can_hold(&[]) {
            finding.soften("this value may never be computed");
        }
        self.report(finding);
    }

    pub(super) fn cidr(&mut self, call: &Call<'_>) -> Option<Value> {
        let arguments = self.argument_list(call, 2..=3, "a block, a count and a number of bits")?;
        let kinds =
            [(&places::CIDR_BLOCK, "CidrBlock"), (&places::CIDR_COUNT, "CidrCount"), (&places::CIDR_BITS, "CidrBits")];
        for (argument, (place, shape)) in arguments.iter().zip(kinds) {
            self.argument(argument, place, shape);
        }
        Some(unknown_list())
    }
}

fn cidr_count(node: &Node) -> Option<usize> {
    let call = Call::of(node).filter(|call| call.function == Function::Cidr)?;
    call.argument.as_list()?.get(1)?.text()?.parse().ok().filter(|count| *count > 0)
}

fn may_be_absent(entry: &Entry) -> bool {
    match &entry.content {
        Content::Absent => true,
        Content::Alternatives { branches, .. } => branches.iter().any(may_be_absent),
        _ => false,
    }
}
