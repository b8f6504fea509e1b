//! Rewrites a pattern in the syntax of the `regex` crates. Every literal is spelt out, so that none of their own
//! extensions can give it a meaning.

use std::fmt::Write;

use super::Dialect;
use super::class::{Escape, push_literal};
use super::cost::{PatternCost, Positions};

const MAX_GO_REPEAT: usize = 1000;
/// No limit of the `regex` crates bounds the time that they spend on classes.
const MAX_CLASS_COST: usize = 5_000_000;

pub(super) enum Refusal {
    /// The dialect refuses it, for this reason.
    Malformed(&'static str),
    /// The dialect may take it, but its meaning is not certain.
    Unsupported,
}

/// The texts that a translation must be right for. The narrower they are, the smaller is the program.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Fit {
    pub is_ascii: bool,
    max_bytes: usize,
}

impl Fit {
    pub const ANY: Fit = Fit { is_ascii: false, max_bytes: usize::MAX };

    pub fn of(text: &str) -> Self {
        Self { is_ascii: text.is_ascii(), max_bytes: text.len().next_power_of_two().max(32) }
    }
}

pub(super) struct Translation {
    pub text: String,
    pub cost: PatternCost,
}

/// What a repeat operator would follow.
#[derive(Clone, Copy, PartialEq)]
enum Last {
    Nothing,
    Atom,
    Repeat,
}

pub(super) struct Translator<'p> {
    pub rest: &'p str,
    pub dialect: Dialect,
    pub fit: Fit,
    out: String,
    last: Last,
    open_groups: usize,
    /// The flag `s` came up, so a dot may match a line break.
    has_dot_flag: bool,
    /// The flag `i` came up.
    pub has_case_flag: bool,
    positions: Positions,
    pub cost: PatternCost,
}

pub(super) fn translate(source: &str, dialect: Dialect, fit: Fit) -> Result<Translation, Refusal> {
    let out = String::with_capacity(source.len() * 2);
    let mut translator = Translator {
        rest: source,
        dialect,
        fit,
        out,
        last: Last::Nothing,
        open_groups: 0,
        has_dot_flag: false,
        has_case_flag: false,
        positions: Positions::default(),
        cost: PatternCost::default(),
    };
    while let Some(next) = translator.take() {
        let (rest, groups) = (translator.rest, translator.open_groups);
        translator.last = translator.step(next)?;
        match next {
            '(' if translator.open_groups > groups => translator.positions.open(),
            ')' => translator.positions.close(),
            '\\' if rest.starts_with('Q') => translator.positions.add(rest.len() - translator.rest.len()),
            _ if translator.last == Last::Atom => translator.positions.add(1),
            _ => {}
        }
    }
    if translator.open_groups > 0 {
        return Err(Refusal::Malformed("a parenthesis is not closed"));
    }
    if translator.cost.classes > MAX_CLASS_COST {
        return Err(Refusal::Unsupported);
    }
    Ok(Translation {
        text: translator.out,
        cost: PatternCost { positions: translator.positions.total(), ..translator.cost },
    })
}

impl<'p> Translator<'p> {
    pub fn take(&mut self) -> Option<char> {
        let mut chars = self.rest.chars();
        let next = chars.next();
        self.rest = chars.as_str();
        next
    }

    pub fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    pub fn take_until(&mut self, end: &str) -> Option<&'p str> {
        let (taken, rest) = self.rest.split_once(end)?;
        self.rest = rest;
        Some(taken)
    }

    pub fn is_go(&self) -> bool {
        self.dialect == Dialect::Go
    }

    /// For syntax that Go refuses, and to which other engines may give a meaning.
    pub fn foreign(&self, reason: &'static str) -> Refusal {
        if self.is_go() { Refusal::Malformed(reason) } else { Refusal::Unsupported }
    }

    fn step(&mut self, next: char) -> Result<Last, Refusal> {
        match next {
            '(' => return self.group(),
            '|' => {
                self.out.push('|');
                return Ok(Last::Nothing);
            }
            '*' | '+' | '?' => return self.repeat(next.encode_utf8(&mut [0; 4])),
            '{' => match self.bounds()? {
                Some(operator) => return self.repeat(&operator),
                None => push_literal(&mut self.out, next),
            },
            ')' => {
                let open = self.open_groups.checked_sub(1);
                self.open_groups = open.ok_or(Refusal::Malformed("a closing parenthesis has no opening one"))?;
                self.out.push(')');
            }
            '[' => {
                let class = self.class()?;
                self.push_class(&class);
            }
            '\\' => return self.escaped(),
            // Python and Java let `$` match before a final line break.
            '$' if !self.is_go() => self.out.push_str(r"(?:\n?$)"),
            '.' if self.fit.is_ascii && !self.has_dot_flag => self.out.push_str(r"[\x00-\x09\x0B-\x7F]"),
            '^' | '$' | '.' => self.out.push(next),
            _ => push_literal(&mut self.out, next),
        }
        Ok(Last::Atom)
    }

    fn push_class(&mut self, class: &str) {
        if self.fit.is_ascii {
            let _ = write!(self.out, r"[{class}&&[\x00-\x7F]]");
        } else {
            self.out.push_str(class);
        }
    }

    fn escaped(&mut self) -> Result<Last, Refusal> {
        if self.eat("Q") {
            let text = self.take_until(r"\E").unwrap_or_else(|| std::mem::take(&mut self.rest));
            text.chars().for_each(|literal| push_literal(&mut self.out, literal));
            return Ok(if text.is_empty() { self.last } else { Last::Atom });
        }
        let special = match (self.rest.chars().next(), self.dialect) {
            (Some('A'), _) => r"\A",
            (Some('z'), _) | (Some('Z'), Dialect::CloudFormation) => r"\z",
            (Some('b'), Dialect::Go) => r"(?-u:\b)",
            (Some('B'), Dialect::Go) => r"(?-u:\B)",
            (Some('b'), _) => r"\b",
            (Some('B'), _) => r"\B",
            (Some(group @ '1'..='9'), Dialect::CloudFormation) => {
                self.cost.needs_backtracking = true;
                &format!(r"(?:\{group})")
            }
            _ => {
                match self.escape()? {
                    Escape::Class(class) => self.push_class(&class),
                    Escape::Code(code) => {
                        push_literal(&mut self.out, char::from_u32(code).ok_or(Refusal::Unsupported)?)
                    }
                }
                return Ok(Last::Atom);
            }
        };
        self.take();
        self.out.push_str(special);
        Ok(Last::Atom)
    }

    fn group(&mut self) -> Result<Last, Refusal> {
        self.open_groups += 1;
        if let Some(opener) = ["?=", "?!", "?<=", "?<!", "?>"].into_iter().find(|opener| self.eat(opener)) {
            if self.is_go() {
                return Err(Refusal::Malformed("Go's patterns have no look-around and no atomic groups"));
            }
            (self.cost.needs_backtracking, self.cost.has_look_around) = (true, true);
            let _ = write!(self.out, "({opener}");
        } else if self.eat("?P<") || self.eat("?<") {
            let is_name =
                |name: &&str| !name.is_empty() && name.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_');
            let name = self.take_until(">").filter(is_name).ok_or(Refusal::Malformed("a group's name is malformed"))?;
            // Only callers that read captures need the name, and Go takes names that `regex` does not.
            let _ = if self.fit == Fit::ANY { write!(self.out, "(?P<{name}>") } else { write!(self.out, "(") };
        } else if self.eat("?") {
            return self.flags();
        } else {
            self.out.push('(');
        }
        Ok(Last::Nothing)
    }

    fn flags(&mut self) -> Result<Last, Refusal> {
        let known = if self.is_go() { "imsU-" } else { "ims-" };
        let (flags, rest) = self.rest.split_at(self.rest.find(|flag| !known.contains(flag)).unwrap_or(self.rest.len()));
        self.rest = rest;
        self.has_dot_flag |= flags.contains('s');
        self.has_case_flag |= flags.contains('i');
        let is_sound = !flags.ends_with('-') && flags.matches('-').count() <= 1;
        match self.take() {
            Some(':') if is_sound => {
                let _ = write!(self.out, "(?{flags}:");
                Ok(Last::Nothing)
            }
            Some(')') if is_sound => {
                self.open_groups -= 1;
                if !flags.is_empty() {
                    let _ = write!(self.out, "(?{flags})");
                }
                Ok(if self.last == Last::Nothing { Last::Nothing } else { Last::Atom })
            }
            _ => Err(self.foreign("a group has a flag other than i, m, s and U")),
        }
    }

    fn repeat(&mut self, operator: &str) -> Result<Last, Refusal> {
        match self.last {
            Last::Nothing => return Err(Refusal::Malformed("a repeat operator has nothing to repeat")),
            Last::Repeat => return Err(self.foreign("a repeat operator follows another")),
            Last::Atom => self.out.push_str(operator),
        }
        if self.eat("?") {
            self.out.push('?');
        } else if !self.is_go() && self.eat("+") {
            self.cost.needs_backtracking = true;
            self.out.push('+');
        }
        Ok(Last::Repeat)
    }

    /// Reads the rest of `{min,max}`. `None` if the brace is a plain character.
    fn bounds(&mut self) -> Result<Option<String>, Refusal> {
        let end = self.rest.find(|next: char| !next.is_ascii_digit() && next != ',').unwrap_or(self.rest.len());
        let (inside, after) = self.rest.split_at(end);
        let Some(after) = after.strip_prefix('}') else { return Ok(None) };
        let is_go = self.is_go();
        let count = |digits: &str| {
            let is_count = !digits.is_empty() && !digits.contains(',');
            let is_padded = digits.len() > 1 && digits.starts_with('0');
            (is_count && !(is_go && is_padded)).then(|| digits.parse().unwrap_or(usize::MAX))
        };
        let bounds = match inside.split_once(',') {
            None => count(inside).map(|exact| (exact, Some(exact))),
            Some((min, "")) => count(min).map(|min| (min, None)),
            Some(("", max)) if !is_go => count(max).map(|max| (0, Some(max))),
            Some((min, max)) => count(min).zip(count(max).map(Some)),
        };
        let Some((min, max)) = bounds else { return Ok(None) };
        if max.is_some_and(|max| max < min) {
            return Err(Refusal::Malformed("a repeat's minimum is above its maximum"));
        }
        if is_go && max.unwrap_or(min) > MAX_GO_REPEAT {
            return Err(Refusal::Malformed("a repeat count is above 1000"));
        }
        self.rest = after;
        // A maximum that the text cannot reach would only make the program longer.
        let max = max.filter(|&max| max < self.fit.max_bytes);
        self.positions.repeat(max.unwrap_or(min));
        Ok(Some(match max {
            Some(max) => format!("{{{min},{max}}}"),
            None => format!("{{{min},}}"),
        }))
    }
}
