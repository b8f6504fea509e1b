//! Configuration as the validator sees it. Each front end builds this tree from its own syntax.

use smol_str::SmolStr;

use crate::diagnostic::{AttributePath, PathStep};
use crate::source::Span;
use crate::value::Value;

/// One value of a configuration, with where it came from.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub content: Content,
    /// For a body, its header, where a missing argument is reported.
    pub span: Option<Span>,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// Written out in place.
    Literal,
    /// The result of an expression or an intrinsic function.
    Interpolated,
    /// A bare reference, whose text shows nothing of its value.
    Reference,
    /// A literal object whose text would also do as the body of a block.
    BodyLike,
    /// The body of a `dynamic` block whose `for_each` is unknown. It stands for any number of blocks, or none.
    Unexpanded,
    /// A body with a syntax error, which may have swallowed some of its items.
    Damaged,
}

#[derive(Clone, Debug)]
pub(crate) enum Content {
    /// A value whose parts have no places of their own. It may be or hold an unknown.
    Value(Value),
    /// A list written element by element.
    List(Vec<Entry>),
    /// An object written member by member, or a block's body.
    Object(Vec<Member>),
    /// The bodies of all blocks of one name. With `is_open`, a `dynamic` block adds an unknown number of them.
    Blocks { bodies: Vec<Entry>, is_open: bool },
    /// What stands here when the named condition is true, and when it is false.
    Alternatives { condition: SmolStr, branches: Box<[Entry; 2]> },
    /// Stands for no member or element at all, as `AWS::NoValue` does.
    Absent,
}

#[derive(Clone, Debug)]
pub(crate) struct Member {
    pub name: SmolStr,
    pub name_span: Option<Span>,
    pub entry: Entry,
}

/// Reads a path as findings display it, such as `disk[0].size` or `tags["Name"]`. The SDK's `disk.0.size` does too.
pub(crate) fn parse_path(text: &str) -> AttributePath {
    let mut steps = Vec::new();
    let mut rest = text;
    while !rest.is_empty() {
        if let Some((key, after)) = rest.strip_prefix("[\"").and_then(|inside| inside.split_once("\"]")) {
            steps.push(PathStep::Key(key.to_owned()));
            rest = after;
            continue;
        }
        let inside = rest.strip_prefix(['.', '[']).unwrap_or(rest);
        let (name, after) = inside.split_at(inside.find(['.', '[']).unwrap_or(inside.len()));
        let name = name.strip_suffix(']').unwrap_or(name);
        steps.push(name.parse().map_or_else(|_| PathStep::Attribute(name.to_owned()), PathStep::Index));
        rest = after;
    }
    AttributePath(steps)
}
