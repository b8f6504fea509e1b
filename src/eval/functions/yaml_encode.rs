//! `yamlencode`: block style, with every string in double quotes or as a literal block.

use super::{Failure, Invocation, Outcome};
use crate::eval::runtime::{Limit, MAX_STRING_BYTES};
use crate::value::{Kind, Value};

/// A quoted string continues on the next line at its first space past this column.
const LINE_WIDTH: usize = 80;
/// A longer key takes a form that is not computed.
const MAX_KEY_BYTES: usize = 128;

pub(super) fn yamlencode(call: &mut Invocation) -> Outcome {
    let value = call.wholly_known(0)?;
    let summary = value.summary();
    call.reserve_text(summary.weight as usize * usize::from(summary.depth))?;
    let mut writer = Writer::default();
    writer.node(value, 0, true)?;
    writer.end_line();
    if matches!(value.kind, Kind::Null(_) | Kind::Bool(_) | Kind::Number(_)) {
        writer.text.push_str("...\n");
    }
    Ok(Value::text(&writer.text))
}

#[derive(Default)]
struct Writer {
    text: String,
    column: usize,
}

impl Writer {
    fn put(&mut self, text: &str) {
        self.text.push_str(text);
        self.column += text.chars().count();
    }

    fn new_line(&mut self) {
        self.text.push('\n');
        self.column = 0;
    }

    fn end_line(&mut self) {
        if self.column > 0 {
            self.new_line();
        }
    }

    fn start_line(&mut self, indent: usize) {
        self.end_line();
        self.put(&" ".repeat(indent));
    }

    /// `is_placed` says that the first entry of a collection goes where the text stands, not after a key.
    fn node(&mut self, value: &Value, indent: usize, is_placed: bool) -> Outcome<()> {
        if self.text.len() > MAX_STRING_BYTES {
            return Err(Failure::Limit(Limit::Size));
        }
        let items = value.as_slice().unwrap_or_default();
        for (position, item) in items.iter().enumerate() {
            // A sequence under a key is not indented.
            let indent = if is_placed { indent } else { indent - 2 };
            if position > 0 || !is_placed {
                self.start_line(indent);
            }
            self.put("- ");
            self.node(item, indent + 2, true)?;
        }
        for (position, (key, item)) in value.entries().enumerate() {
            if key.len() > MAX_KEY_BYTES || key.contains(is_line_break) {
                return Err(Failure::NotComputed);
            }
            if position > 0 || !is_placed {
                self.start_line(indent);
            }
            self.quoted(key, None);
            self.put(":");
            self.node(item, indent + 2, false)?;
        }
        if items.is_empty() && value.entries().next().is_none() {
            self.put(if is_placed { "" } else { " " });
            self.leaf(value, indent.max(2))?;
        }
        Ok(())
    }

    fn leaf(&mut self, value: &Value, indent: usize) -> Outcome<()> {
        match &value.kind {
            Kind::String(text) if text.contains(['\u{2028}', '\u{2029}']) => return Err(Failure::NotComputed),
            Kind::String(text) if fits_block(text) => self.block(text, indent),
            Kind::String(text) => self.quoted(text, Some(indent)),
            Kind::Number(number) => self.put(&number.to_string()),
            Kind::Bool(flag) => self.put(&flag.to_string()),
            Kind::Map(..) | Kind::Object(_) => self.put("{}"),
            Kind::List(..) | Kind::Set(..) | Kind::Tuple(_) => self.put("[]"),
            Kind::Null(_) | Kind::Unknown(_) => self.put("null"),
        }
        Ok(())
    }

    fn block(&mut self, text: &str, indent: usize) {
        self.put(if text.starts_with([' ', '\n']) { "|2" } else { "|" });
        self.put(match text.strip_suffix('\n') {
            None => "-",
            Some(rest) if rest.is_empty() || rest.ends_with('\n') => "+",
            Some(_) => "",
        });
        for line in text.split('\n') {
            self.new_line();
            if !line.is_empty() {
                self.start_line(indent);
                self.put(line);
            }
        }
    }

    /// Folds long lines if there is an indent to continue at.
    fn quoted(&mut self, text: &str, indent: Option<usize>) {
        self.put("\"");
        for (offset, letter) in text.char_indices() {
            let (before, after) = (&text[..offset], &text[offset + letter.len_utf8()..]);
            let may_fold = letter == ' ' && !before.is_empty() && !before.ends_with(' ') && !after.is_empty();
            match indent {
                Some(indent) if may_fold && self.column > LINE_WIDTH => {
                    self.start_line(indent);
                    self.put(if after.starts_with(' ') { "\\" } else { "" });
                }
                _ if is_printable(letter) && !matches!(letter, '"' | '\\' | '\n') => {
                    self.put(letter.encode_utf8(&mut [0; 4]));
                }
                _ => self.put(&escape(letter)),
            }
        }
        self.put("\"");
    }
}

fn fits_block(text: &str) -> bool {
    text.contains('\n') && !text.ends_with(' ') && !text.contains(" \n") && text.chars().all(is_printable)
}

fn is_line_break(letter: char) -> bool {
    matches!(letter, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

fn is_printable(letter: char) -> bool {
    matches!(letter, '\n' | ' '..='~' | '\u{a0}'..='\u{fffd}') && letter != '\u{feff}'
}

fn escape(letter: char) -> String {
    const NAMED: &str = "\0\x07\x08\t\n\x0b\x0c\r\x1b\"\\\u{85}";
    let name = NAMED.chars().zip("0abtnvfre\"\\N".chars()).find(|(named, _)| *named == letter);
    match (name, u32::from(letter)) {
        (Some((_, name)), _) => format!("\\{name}"),
        (_, code @ ..=0xff) => format!("\\x{code:02X}"),
        (_, code @ ..=0xffff) => format!("\\u{code:04X}"),
        (_, code) => format!("\\U{code:08X}"),
    }
}
