//! One pass before the JSON parser, for the points on which it differs from HCL's.

use std::borrow::Cow;

use crate::diagnostic::Diagnostic;
use crate::source::SourceFile;
use crate::syntax::codes;
use crate::syntax::hcl::parser::{Limit, MAX_NODES};

pub(super) struct Screened<'a> {
    /// What follows any byte order mark, with each lone surrogate escape replaced by that of U+FFFD.
    pub text: Cow<'a, str>,
    /// The offset in the file of the innermost bracket that is never closed.
    pub unclosed: Option<usize>,
}

/// Refuses control characters in strings, Unicode spaces outside them, and more values than a tree may hold.
pub(super) fn screened(file: &SourceFile) -> Result<Screened<'_>, Box<Diagnostic>> {
    let base = file.content_start();
    let original = &file.text()[base..];
    let place = |at: usize| file.span(base + at..base + at);
    let refuse = |at: usize, problem: &str, help: &str| {
        let error = Diagnostic::error(codes::SYNTAX, format!("this is not valid JSON: {problem}"));
        Err(error.at(place(at)).with_help(help).into())
    };
    let mut text = Cow::Borrowed(original);
    let (mut at, mut is_in_string, mut values) = (0, false, 0);
    let mut open = Vec::new();
    while let Some(&byte) = original.as_bytes().get(at) {
        match (byte, is_in_string) {
            (b'"', _) => is_in_string = !is_in_string,
            (b'\\', true) => match (code_unit(original, at), code_unit(original, at + 6)) {
                (Some(0xd800..0xdc00), Some(0xdc00..0xe000)) => at += 11,
                (Some(0xd800..0xe000), _) => text.to_mut().replace_range(at..at + 6, "\\ufffd"),
                _ => at += 1,
            },
            (..b' ', true) => {
                let help = "close the string, or write the character as \\n, \\t or \\uNNNN";
                return refuse(at, "a string holds a line break or another control character", help);
            }
            (0x0b | 0x0c | 0x80.., false) => {
                return refuse(at, "this character may only stand in a string", "use plain spaces and quotes");
            }
            (b',', false) => values += 1,
            (b'[' | b'{', false) => {
                values += 1;
                open.push(base + at);
            }
            (b']' | b'}', false) => drop(open.pop()),
            _ => {}
        }
        if values > MAX_NODES {
            return Err(Limit::Nodes.error().at(place(at)).into());
        }
        at += 1;
    }
    Ok(Screened { text, unclosed: open.pop() })
}

fn code_unit(text: &str, at: usize) -> Option<u16> {
    u16::from_str_radix(text.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok()
}
