//! Tuples, objects and `for` expressions.

use super::lexer::{Kind, Token};
use super::parser::{Opened, Parsed, Parser, Stop};
use super::text::string_literal;
use super::{Expr, ExprKind, For, ForClause, Ident};

impl Parser<'_> {
    pub fn tuple(&mut self) -> Parsed<Expr> {
        let opened = self.open();
        if self.at_keyword("for") {
            return self.for_expression(opened, Kind::CloseBracket);
        }
        let mut items = Vec::new();
        while !self.at(Kind::CloseBracket) {
            items.push(self.expression()?);
            if !self.eat(Kind::Comma) {
                break;
            }
        }
        Ok(Expr { span: self.close(opened, Kind::CloseBracket, "`,` or `]`")?, kind: ExprKind::Tuple(items) })
    }

    pub fn object(&mut self) -> Parsed<Expr> {
        let opened = self.open();
        if self.at_keyword("for") {
            return self.for_expression(opened, Kind::CloseBrace);
        }
        self.sees_newlines = true;
        let mut members = Vec::new();
        while !self.at(Kind::CloseBrace) {
            let key = self.object_key(opened)?;
            members.push((key, self.expression()?));
            if !matches!(self.token.kind, Kind::Comma | Kind::Newline) {
                break;
            }
            self.token = self.lexer.token(self.token.end, false);
        }
        let span = self.close(opened, Kind::CloseBrace, "`,`, a new line or `}`")?;
        Ok(Expr { kind: ExprKind::Object(members), span })
    }

    /// A key, and the `=` or `:` after it.
    fn object_key(&mut self, opened: Opened) -> Parsed<Expr> {
        let first = self.token;
        if first.kind == Kind::Name {
            self.advance();
            if self.eat(Kind::Assign) || self.eat(Kind::Colon) {
                return Ok(self.bare_key(first));
            }
            self.token = first;
        }
        let key = self.expression();
        if key.is_ok() && !self.eat(Kind::Assign) && !self.eat(Kind::Colon) {
            return Err(self.key_without_value(opened));
        }
        key
    }

    fn bare_key(&self, name: Token) -> Expr {
        Expr { kind: string_literal(self.text_of(name)), span: self.span(name.range()) }
    }

    #[cold]
    fn key_without_value(&mut self, opened: Opened) -> Stop {
        let help = match self.token.kind {
            Kind::OpenBrace => {
                "an object holds no blocks: write `key = { ... }`, or drop the `=` that makes it an object"
            }
            Kind::Newline | Kind::Comma | Kind::CloseBrace => "write `key = value`; a list goes in `[` and `]`",
            _ => return self.unclosed_bracket(opened.start, "`=` after the key"),
        };
        self.expected_with_help("`=` after the key", help)
    }

    fn for_expression(&mut self, opened: Opened, closer: Kind) -> Parsed<Expr> {
        // It counts as a level of its own, since it takes about twice the stack to read and to evaluate.
        self.descend()?;
        let clause = self.for_clause()?;
        self.expect(Kind::Colon, "`:` after the collection")?;
        let value = self.expression()?;
        let mut body = Box::new(For { clause: *clause, key: None, value, groups: false, condition: None });
        if closer == Kind::CloseBrace {
            if !self.eat(Kind::Arrow) {
                let help = "a `for` in braces builds an object from `key => value`; for a list write `[for ...]`";
                return Err(self.expected_with_help("`=>`", help));
            }
            body.key = Some(std::mem::replace(&mut body.value, self.expression()?));
            body.groups = self.eat(Kind::Ellipsis);
        } else if matches!(self.token.kind, Kind::Arrow | Kind::Ellipsis) {
            let help = "a `for` in brackets builds a list; for an object write `{ for ... : key => value }`";
            return Err(self.expected_with_help("`if` or `]`", help));
        }
        if self.at_keyword("if") {
            self.advance();
            body.condition = Some(self.expression()?);
        }
        self.depth -= 1;
        let wanted = if closer == Kind::CloseBrace { "`}` after the `for`" } else { "`]` after the `for`" };
        Ok(Expr { span: self.close(opened, closer, wanted)?, kind: ExprKind::For(body) })
    }

    /// Reads from the keyword `for` to the end of the collection.
    pub fn for_clause(&mut self) -> Parsed<Box<ForClause>> {
        let (key_name, value_name) = self.for_names()?;
        Ok(Box::new(ForClause { key_name, value_name, collection: self.expression()? }))
    }

    fn for_names(&mut self) -> Parsed<(Option<Ident>, Ident)> {
        self.advance();
        if !self.at(Kind::Name) {
            return Err(self.expected_with_help("a name after `for`", "a first key that is named for needs quotes"));
        }
        let first = self.name("a name")?;
        let names = if self.eat(Kind::Comma) { (Some(first), self.name("a second name")?) } else { (None, first) };
        if !self.at_keyword("in") {
            return Err(self.expected("`in`"));
        }
        self.advance();
        Ok(names)
    }
}
