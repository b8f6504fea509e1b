//! The character classes and escapes of a pattern.

use std::fmt::Write;
use std::ops::RangeInclusive;

use super::translate::{Refusal, Translator};

const POSIX_CLASSES: [&str; 14] = [
    "alnum", "alpha", "ascii", "blank", "cntrl", "digit", "graph", "lower", "print", "punct", "space", "upper", "word",
    "xdigit",
];
const CLASS_COST: usize = 2_000;
const FOLDED_CLASS_COST: usize = 50_000;
const SURROGATES: RangeInclusive<u32> = 0xD800..=0xDFFF;

pub(super) enum Escape {
    /// One code point, which may be half of a surrogate pair.
    Code(u32),
    /// A class in brackets.
    Class(String),
}

pub(super) fn push_literal(out: &mut String, literal: char) {
    if literal.is_ascii_alphanumeric() {
        out.push(literal);
    } else {
        let _ = write!(out, r"\x{{{:X}}}", u32::from(literal));
    }
}

fn push_range(out: &mut String, low: u32, high: u32) {
    let low = if SURROGATES.contains(&low) { SURROGATES.end() + 1 } else { low };
    let high = if SURROGATES.contains(&high) { SURROGATES.start() - 1 } else { high };
    if let (Some(low), Some(high)) = (char::from_u32(low), char::from_u32(high))
        && low <= high
    {
        push_literal(out, low);
        if low < high {
            out.push('-');
            push_literal(out, high);
        }
    }
}

impl Translator<'_> {
    /// Reads the rest of `[...]`.
    pub(super) fn class(&mut self) -> Result<String, Refusal> {
        let mut class = String::from(if self.eat("^") { "[^" } else { "[" });
        let mut is_first = true;
        while std::mem::take(&mut is_first) || !self.eat("]") {
            // An intersection in Java, and two plain characters in Python.
            if !self.is_go() && self.rest.starts_with("&&") {
                return Err(Refusal::Unsupported);
            }
            match self.class_item()? {
                Escape::Class(inner) => class.push_str(&inner),
                Escape::Code(low) => {
                    let high = self.range_end(low)?;
                    self.cost.classes += if self.has_case_flag { (high - low) as usize } else { 0 };
                    push_range(&mut class, low, high);
                }
            }
        }
        if class.len() <= 2 && !class.ends_with(|last: char| last.is_ascii_alphanumeric()) {
            return Err(Refusal::Unsupported);
        }
        class.push(']');
        Ok(class)
    }

    fn class_item(&mut self) -> Result<Escape, Refusal> {
        let posix = self.rest.strip_prefix("[:").and_then(|rest| rest[..rest.floor_char_boundary(32)].split_once(":]"));
        if let Some((name, _)) = posix {
            if !POSIX_CLASSES.contains(&name.strip_prefix('^').unwrap_or(name)) {
                return Err(self.foreign("a named character class is unknown"));
            }
            self.rest = &self.rest[name.len() + 4..];
            return Ok(Escape::Class(format!("[[:{name}:]]")));
        }
        self.class_character()
    }

    fn class_character(&mut self) -> Result<Escape, Refusal> {
        match self.take() {
            None => Err(Refusal::Malformed("a square bracket is not closed")),
            Some('\\') => self.escape(),
            Some(plain) => Ok(Escape::Code(plain.into())),
        }
    }

    fn range_end(&mut self, low: u32) -> Result<u32, Refusal> {
        if self.rest.starts_with("-]") || !self.eat("-") {
            return Ok(low);
        }
        match self.class_character()? {
            Escape::Code(high) if low <= high => Ok(high),
            Escape::Code(_) => Err(self.foreign("a character range runs backwards")),
            Escape::Class(_) => Err(self.foreign("a character range ends in a class")),
        }
    }

    /// Reads what follows a backslash and means the same inside and outside a class.
    pub(super) fn escape(&mut self) -> Result<Escape, Refusal> {
        let next = self.take().ok_or(Refusal::Malformed("the pattern ends in a backslash"))?;
        let code = match next {
            'd' | 's' | 'w' | 'D' | 'S' | 'W' => return Ok(Escape::Class(self.perl_class(next))),
            'p' | 'P' => return self.unicode_class(next == 'P').map(Escape::Class),
            'a' => Some(0x07),
            't' => Some(0x09),
            'n' => Some(0x0A),
            'v' => Some(0x0B),
            'f' => Some(0x0C),
            'r' => Some(0x0D),
            '0'..='7' => self.octal(next),
            'x' if self.eat("{") => self.take_until("}").and_then(hexadecimal),
            'x' => self.hex_digits(2),
            'u' if !self.is_go() => self.utf16(),
            _ => (next.is_ascii() && !next.is_ascii_alphanumeric()).then_some(next.into()),
        };
        code.map(Escape::Code).ok_or_else(|| self.foreign("an escape sequence is unknown"))
    }

    fn note_unicode_class(&mut self) {
        self.cost.classes += if self.has_case_flag { FOLDED_CLASS_COST } else { CLASS_COST };
        self.cost.has_large_class |= !self.fit.is_ascii;
    }

    fn perl_class(&mut self, letter: char) -> String {
        if !self.is_go() && !self.fit.is_ascii {
            self.note_unicode_class();
            return format!(r"[\{letter}]");
        }
        let members = match letter.to_ascii_lowercase() {
            'd' => "0-9",
            'w' => "0-9A-Za-z_",
            _ if self.is_go() => r"\t\n\f\r\x20",
            _ => r"\t-\r\x20",
        };
        format!("[{}{members}]", if letter.is_ascii_uppercase() { "^" } else { "" })
    }

    fn unicode_class(&mut self, is_negated: bool) -> Result<String, Refusal> {
        let name = if self.eat("{") { self.take_until("}").map(str::to_owned) } else { self.take().map(String::from) };
        let name = name.ok_or(Refusal::Malformed("a Unicode class is not closed"))?;
        let negation = if is_negated == name.starts_with('^') { "" } else { "^" };
        let name = name.trim_start_matches('^');
        match POSIX_CLASSES.iter().find(|posix| posix.eq_ignore_ascii_case(name)).filter(|_| !self.is_go()) {
            Some(posix) if self.fit.is_ascii => Ok(format!("[{negation}[:{posix}:]]")),
            // Java's classes hold ASCII alone, and Python's of the same names do not.
            Some(_) => Err(Refusal::Unsupported),
            None => {
                self.note_unicode_class();
                // Folding goes over every code point, and these classes hold nearly all.
                let is_vast = ["any", "c", "cn", "co", "other"].iter().any(|vast| vast.eq_ignore_ascii_case(name));
                self.cost.classes += if is_vast && self.has_case_flag { char::MAX as usize } else { 0 };
                Ok(format!(r"[{negation}\p{{{name}}}]"))
            }
        }
    }

    /// A lone digit other than 0 would be a back-reference.
    fn octal(&mut self, first: char) -> Option<u32> {
        let count = self.rest.bytes().take(2).take_while(|digit| (b'0'..=b'7').contains(digit)).count();
        let (digits, rest) = self.rest.split_at(count);
        self.rest = rest;
        let code = u32::from_str_radix(&format!("{first}{digits}"), 8).ok();
        code.filter(|_| first == '0' || count > 0)
    }

    fn hex_digits(&mut self, count: usize) -> Option<u32> {
        let (digits, rest) = self.rest.split_at_checked(count)?;
        self.rest = rest;
        hexadecimal(digits)
    }

    fn utf16(&mut self) -> Option<u32> {
        let first = self.hex_digits(4)?;
        let second = self.rest.strip_prefix(r"\u").and_then(|rest| hexadecimal(rest.get(..4)?));
        match (first, second) {
            (0xD800..=0xDBFF, Some(second @ 0xDC00..=0xDFFF)) => {
                self.rest = &self.rest[6..];
                Some(0x10000 + ((first - 0xD800) << 10) + (second - 0xDC00))
            }
            _ => Some(first),
        }
    }
}

fn hexadecimal(digits: &str) -> Option<u32> {
    u32::from_str_radix(digits, 16).ok().filter(|&code| code <= char::MAX.into() && !digits.starts_with('+'))
}
