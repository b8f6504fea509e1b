//! The tokens outside templates, one at a time. The parser reads the text of a template itself.

use std::ops::Range;

use memchr::{memchr, memmem};

use super::BinaryOperator;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Name,
    Number,
    Quote,
    /// `<<MARKER` or `<<-MARKER`, and the line break after it.
    Heredoc,
    Operator(BinaryOperator),
    Not,
    OpenBrace,
    CloseBrace,
    /// `~}`
    StripCloseBrace,
    OpenBracket,
    CloseBracket,
    OpenParen,
    CloseParen,
    Comma,
    Dot,
    Ellipsis,
    Colon,
    DoubleColon,
    Question,
    Assign,
    Arrow,
    Newline,
    End,
    /// `/*` with no `*/` after it, and the rest of the text.
    UnclosedComment,
    /// `<<` that does not start a heredoc.
    BadHeredoc,
    /// A character that has no meaning here.
    Stray,
}

pub(super) const STAR: Kind = Kind::Operator(BinaryOperator::Multiply);
pub(super) const MINUS: Kind = Kind::Operator(BinaryOperator::Subtract);

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    pub start: usize,
    pub end: usize,
}

impl Token {
    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }
}

pub(super) struct Lexer<'a> {
    pub text: &'a str,
    /// Collects the comments, if set.
    pub comments: Option<Vec<Range<usize>>>,
}

const IS_NAME_BYTE: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0u8;
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'-';
        byte += 1;
    }
    table
};

impl Lexer<'_> {
    /// The byte at an offset, or 0 past the end.
    #[inline]
    pub fn byte(&self, at: usize) -> u8 {
        self.text.as_bytes().get(at).copied().unwrap_or(0)
    }

    /// The first token at or after `start`. A line break is one only if `sees_newlines`.
    pub fn token(&mut self, mut start: usize, sees_newlines: bool) -> Token {
        loop {
            start = self.blanks_end(start);
            let (kind, end) = match self.byte(start) {
                b'a'..=b'z' | b'A'..=b'Z' | b'_' => (Kind::Name, self.name_end(start + 1)),
                b'\n' => (Kind::Newline, start + 1),
                b'\r' if self.byte(start + 1) == b'\n' => (Kind::Newline, start + 2),
                b'"' => (Kind::Quote, start + 1),
                b'0'..=b'9' => (Kind::Number, self.number_end(start)),
                first @ (b'#' | b'/') if first == b'#' || matches!(self.byte(start + 1), b'/' | b'*') => {
                    match self.skip_comment(start) {
                        Some(end) => {
                            start = end;
                            continue;
                        }
                        None => (Kind::UnclosedComment, self.text.len()),
                    }
                }
                _ => self.symbol(start),
            };
            if kind != Kind::Newline || sees_newlines {
                return Token { kind, start, end };
            }
            start = end;
        }
    }

    #[inline]
    pub fn blanks_end(&self, mut at: usize) -> usize {
        while matches!(self.byte(at), b' ' | b'\t') {
            at += 1;
        }
        at
    }

    /// The offset of the next line feed, or the end of the text.
    pub fn line_end(&self, at: usize) -> usize {
        memchr(b'\n', &self.text.as_bytes()[at..]).map_or(self.text.len(), |length| at + length)
    }

    #[inline]
    fn symbol(&self, start: usize) -> (Kind, usize) {
        use BinaryOperator::*;
        let (kind, length) = match (self.byte(start), self.byte(start + 1)) {
            (b'=', b'=') => (Kind::Operator(Equal), 2),
            (b'=', b'>') => (Kind::Arrow, 2),
            (b'=', _) => (Kind::Assign, 1),
            (b'.', b'.') if self.byte(start + 2) == b'.' => (Kind::Ellipsis, 3),
            (b'.', _) => (Kind::Dot, 1),
            (b',', _) => (Kind::Comma, 1),
            (b'{', _) => (Kind::OpenBrace, 1),
            (b'}', _) => (Kind::CloseBrace, 1),
            (b'~', b'}') => (Kind::StripCloseBrace, 2),
            (b'[', _) => (Kind::OpenBracket, 1),
            (b']', _) => (Kind::CloseBracket, 1),
            (b'(', _) => (Kind::OpenParen, 1),
            (b')', _) => (Kind::CloseParen, 1),
            (b':', b':') => (Kind::DoubleColon, 2),
            (b':', _) => (Kind::Colon, 1),
            (b'?', _) => (Kind::Question, 1),
            (b'!', b'=') => (Kind::Operator(NotEqual), 2),
            (b'!', _) => (Kind::Not, 1),
            (b'<', b'<') => return self.heredoc_opener(start),
            (b'<', b'=') => (Kind::Operator(LessOrEqual), 2),
            (b'<', _) => (Kind::Operator(Less), 1),
            (b'>', b'=') => (Kind::Operator(GreaterOrEqual), 2),
            (b'>', _) => (Kind::Operator(Greater), 1),
            (b'&', b'&') => (Kind::Operator(And), 2),
            (b'|', b'|') => (Kind::Operator(Or), 2),
            (b'+', _) => (Kind::Operator(Add), 1),
            (b'-', _) => (MINUS, 1),
            (b'*', _) => (STAR, 1),
            (b'/', _) => (Kind::Operator(Divide), 1),
            (b'%', _) => (Kind::Operator(Modulo), 1),
            _ => match self.text[start..].chars().next() {
                None => (Kind::End, 0),
                Some(first) if starts_name(first) => return (Kind::Name, self.name_end(start)),
                Some(first) => (Kind::Stray, first.len_utf8()),
            },
        };
        (kind, start + length)
    }

    #[inline]
    fn name_end(&self, mut at: usize) -> usize {
        while IS_NAME_BYTE[self.byte(at) as usize] {
            at += 1;
        }
        if self.byte(at).is_ascii() {
            return at;
        }
        self.text[at..].find(|next| !continues_name(next)).map_or(self.text.len(), |length| at + length)
    }

    /// Takes any run of digits, dots and exponents that does not end in a dot, so `1.2.3` is one bad number.
    fn number_end(&self, mut at: usize) -> usize {
        let mut end = at;
        loop {
            match (self.byte(at), self.byte(at + 1)) {
                (b'0'..=b'9', _) => (at, end) = (at + 1, at + 1),
                (b'.', _) | (b'e' | b'E', b'0'..=b'9') => at += 1,
                (b'e' | b'E', b'+' | b'-') if self.byte(at + 2).is_ascii_digit() => at += 2,
                _ => return end,
            }
        }
    }

    fn heredoc_opener(&self, start: usize) -> (Kind, usize) {
        let marker = start + 2 + usize::from(self.byte(start + 2) == b'-');
        let end = if self.text[marker..].starts_with(starts_name) { self.name_end(marker) } else { marker };
        match (self.byte(end), self.byte(end + 1)) {
            (b'\n', _) if end > marker => (Kind::Heredoc, end + 1),
            (b'\r', b'\n') if end > marker => (Kind::Heredoc, end + 2),
            _ => (Kind::BadHeredoc, end),
        }
    }

    /// The end of the comment at `start`. A line comment leaves its line break.
    fn skip_comment(&mut self, start: usize) -> Option<usize> {
        let end = if self.text[start..].starts_with("/*") {
            start + 4 + memmem::find(&self.text.as_bytes()[start + 2..], b"*/")?
        } else {
            let end = self.line_end(start);
            end - usize::from(self.byte(end - 1) == b'\r' && end < self.text.len())
        };
        // Recovery reads some text twice.
        if let Some(comments) = &mut self.comments
            && comments.last().is_none_or(|last| last.end <= start)
        {
            comments.push(start..end);
        }
        Some(end)
    }
}

fn starts_name(character: char) -> bool {
    character == '_'
        || unicode_ident::is_xid_start(character)
        || is_id_but_not_xid(character)
        || matches!(character, '\u{e33}' | '\u{eb3}' | '\u{ff9e}' | '\u{ff9f}')
}

fn continues_name(character: char) -> bool {
    character == '-' || unicode_ident::is_xid_continue(character) || is_id_but_not_xid(character)
}

/// HCL takes Unicode's ID classes, which hold a few characters more than the XID classes.
fn is_id_but_not_xid(character: char) -> bool {
    let code = u32::from(character);
    matches!(code, 0x37a | 0x309b | 0x309c | 0xfc5e..=0xfc63 | 0xfdfa | 0xfdfb)
        || (0xfe70..=0xfe7e).contains(&code) && code % 2 == 0
}
