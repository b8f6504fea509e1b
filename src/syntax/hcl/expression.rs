//! Operators, terms, calls and the steps after them.
//!
//! The functions that recurse keep few locals, so that the deepest allowed input fits a small stack in any build.

use super::lexer::{Kind, MINUS, STAR, Token};
use super::parser::{Limit, MAX_HEIGHT, Opened, Parsed, Parser, Stop};
use super::{BinaryOperator, Call, Expr, ExprKind, Ident, Reference, Step, UnaryOperator};
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::syntax::codes;
use crate::value::{self, Number, Value};

/// Most references have no more steps than this, and most calls no more arguments. A list left to itself would take
/// room for twice as many, and clearing fresh memory is a tenth of a run.
const USUAL_LENGTH: usize = 2;

impl Parser<'_> {
    pub fn whole_expression(&mut self) -> Expr {
        self.sees_newlines = false;
        self.resume_at(self.start);
        let parsed = self.expression().and_then(|expr| {
            self.expect(Kind::End, "the end of the expression")?;
            Ok(expr)
        });
        parsed.unwrap_or_else(|Stop| self.invalid(self.start..self.lexer.text.len()))
    }

    pub fn expression(&mut self) -> Parsed<Expr> {
        let outer_height = std::mem::take(&mut self.height);
        self.descend()?;
        let mut parsed = self.operand();
        if let Ok(expr) = &mut parsed
            && matches!(self.token.kind, Kind::Operator(_) | Kind::Question)
        {
            self.operations(expr, 0)?;
            self.conditional(expr)?;
        }
        self.depth -= 1;
        self.height = self.height.max(outer_height);
        parsed
    }

    /// Extends `left` by every operator that binds more tightly than `floor`.
    fn operations(&mut self, left: &mut Expr, floor: u8) -> Parsed<()> {
        while let Kind::Operator(operator) = self.token.kind
            && precedence(operator) > floor
        {
            self.advance();
            let left_height = std::mem::replace(&mut self.height, self.depth);
            self.descend()?;
            let mut right = self.operand()?;
            self.operations(&mut right, precedence(operator))?;
            self.depth -= 1;
            self.height = self.height.max(left_height + 1);
            if self.height > MAX_HEIGHT {
                return Err(self.past_limit(Limit::Height));
            }
            join(left, operator, right);
        }
        Ok(())
    }

    /// Reads `a ? b : c ? d : e` in a loop, so that a long chain counts as operators in a row and not as nesting.
    fn conditional(&mut self, expr: &mut Expr) -> Parsed<()> {
        let (mut branches, mut tallest_part) = (Vec::new(), self.height);
        while self.eat(Kind::Question) {
            self.height = self.depth;
            let then = self.expression()?;
            if !self.eat(Kind::Colon) {
                return Err(self.expected_in_expression("`:` and the value for a false condition"));
            }
            branches.push([take(expr), then]);
            *expr = self.operand()?;
            self.operations(expr, 0)?;
            tallest_part = tallest_part.max(self.height);
            self.height = tallest_part + branches.len();
            if self.height > MAX_HEIGHT {
                return Err(self.past_limit(Limit::Height));
            }
        }
        for [condition, then] in branches.into_iter().rev() {
            let span = condition.span.to(expr.span);
            *expr = Expr { kind: ExprKind::Conditional(Box::new([condition, then, take(expr)])), span };
        }
        Ok(())
    }

    /// A term with its unary operators and its steps.
    fn operand(&mut self) -> Parsed<Expr> {
        self.count_node()?;
        let mut parsed = match self.token.kind {
            Kind::Name => self.named(),
            Kind::Quote => self.quoted(),
            Kind::Number => self.number(),
            Kind::OpenBracket => self.tuple(),
            Kind::OpenBrace => self.object(),
            Kind::OpenParen => self.parenthesized(),
            Kind::Heredoc => self.heredoc(),
            Kind::Not => self.unary(UnaryOperator::Not),
            MINUS => self.unary(UnaryOperator::Negate),
            _ => Err(self.expected_in_expression("a value")),
        };
        if let Ok(term) = &mut parsed
            && matches!(self.token.kind, Kind::Dot | Kind::OpenBracket)
        {
            self.traversal(term)?;
        }
        parsed
    }

    fn unary(&mut self, operator: UnaryOperator) -> Parsed<Expr> {
        let sign = self.advance();
        self.descend()?;
        let operand = Box::new(self.operand()?);
        self.depth -= 1;
        Ok(Expr { span: self.span(sign.range()).to(operand.span), kind: ExprKind::Unary(operator, operand) })
    }

    fn parenthesized(&mut self) -> Parsed<Expr> {
        let opened = self.open();
        let inner = Box::new(self.expression()?);
        Ok(Expr { span: self.close(opened, Kind::CloseParen, "`)`")?, kind: ExprKind::Parenthesized(inner) })
    }

    fn number(&mut self) -> Parsed<Expr> {
        let token = self.token;
        let text = self.text_of(token);
        let Some(number) = text.parse::<i64>().ok().map(Number::from).or_else(|| Number::parse(text)) else {
            let help = "a number looks like 12, 1.5 or 2e-3; put a version or an address in double quotes";
            return Err(self.refuse(token.range(), "this is not a valid number", help));
        };
        self.advance();
        Ok(Expr { kind: ExprKind::Literal(value::Kind::Number(number).into()), span: self.span(token.range()) })
    }

    fn named(&mut self) -> Parsed<Expr> {
        let name = self.advance();
        if matches!(self.token.kind, Kind::OpenParen | Kind::DoubleColon) {
            self.call(name)
        } else {
            Ok(self.keyword_or_reference(name))
        }
    }

    fn keyword_or_reference(&self, name: Token) -> Expr {
        let kind = match self.text_of(name) {
            "true" => ExprKind::Literal(true.into()),
            "false" => ExprKind::Literal(false.into()),
            "null" => ExprKind::Literal(Value::NULL),
            _ => ExprKind::Reference(Box::new(Reference { root: self.ident(name), steps: Vec::new() })),
        };
        Expr { kind, span: self.span(name.range()) }
    }

    fn call(&mut self, first: Token) -> Parsed<Expr> {
        let mut call = self.callee(first)?;
        let opened = self.open();
        while !self.at(Kind::CloseParen) {
            call.arguments.push(self.expression()?);
            call.expands_last = self.eat(Kind::Ellipsis);
            if call.expands_last || !self.eat(Kind::Comma) {
                break;
            }
        }
        self.close_call(call, opened)
    }

    fn callee(&mut self, first: Token) -> Parsed<Box<Call>> {
        let mut name = self.ident(first);
        if self.at(Kind::DoubleColon) {
            let mut whole = name.name.to_string();
            while self.eat(Kind::DoubleColon) {
                let part = self.expect(Kind::Name, "a function's name after `::`")?;
                whole.extend(["::", self.text_of(part)]);
                name.span = self.span(first.start..part.end);
            }
            name.name = whole.into();
        }
        if !self.at(Kind::OpenParen) {
            return Err(self.expected_with_help("`(`", "a name with `::` is a function, and must be called"));
        }
        Ok(Box::new(Call { name, arguments: Vec::with_capacity(USUAL_LENGTH), expands_last: false }))
    }

    fn close_call(&mut self, call: Box<Call>, opened: Opened) -> Parsed<Expr> {
        if self.at(Kind::End) && !call.expands_last {
            let error = Diagnostic::error(codes::UNCLOSED, "this call is never closed").at(call.name.span);
            return Err(self.fail(error.with_help("add the missing `)`")));
        }
        let wanted = if call.expands_last { "`)` after `...`" } else { "`,` or `)`" };
        let span = call.name.span.to(self.close(opened, Kind::CloseParen, wanted)?);
        Ok(Expr { kind: ExprKind::Call(call), span })
    }

    fn traversal(&mut self, term: &mut Expr) -> Parsed<()> {
        if let ExprKind::Reference(reference) = &mut term.kind {
            reference.steps.reserve_exact(USUAL_LENGTH);
            self.steps(&mut reference.steps)?;
            term.span = extend(term.span, &reference.steps);
            return Ok(());
        }
        self.height += 1;
        let mut steps = Vec::new();
        self.steps(&mut steps)?;
        *term = Expr { span: extend(term.span, &steps), kind: ExprKind::Traverse(Box::new(take(term)), steps) };
        Ok(())
    }

    fn steps(&mut self, steps: &mut Vec<Step>) -> Parsed<()> {
        loop {
            match self.token.kind {
                Kind::Dot => self.dotted_step(steps)?,
                Kind::OpenBracket => self.bracketed_step(steps)?,
                _ => return Ok(()),
            }
        }
    }

    fn dotted_step(&mut self, steps: &mut Vec<Step>) -> Parsed<()> {
        let dot = self.advance();
        if !self.at(STAR) {
            steps.push(self.step_after_dot(dot)?);
            return Ok(());
        }
        // The legacy splat takes only the dotted steps after it.
        let star = self.advance();
        let mut each = Vec::new();
        while self.at(Kind::Dot) {
            let dot = self.advance();
            if self.at(STAR) {
                return Err(self.refuse(dot.start..self.token.end, "one `.*` cannot follow another", "write `[*]`"));
            }
            each.push(self.step_after_dot(dot)?);
        }
        steps.push(Step::Splat(each, self.span(dot.start..star.end)));
        Ok(())
    }

    #[inline]
    fn step_after_dot(&mut self, dot: Token) -> Parsed<Step> {
        self.count_node()?;
        let token = self.token;
        match token.kind {
            Kind::Name => {
                self.advance();
                Ok(Step::Attribute(self.ident(token)))
            }
            Kind::Number if self.text_of(token).contains('.') => {
                Err(self.refuse(token.range(), "indexes after a dot cannot be chained", "write them as `[0][1]`"))
            }
            Kind::Number => Ok(Step::Index(self.number()?, self.span(dot.start..token.end))),
            Kind::Quote => Err(self.expected_with_help("a name after `.`", "write a quoted key as `[\"key\"]`")),
            _ => Err(self.expected_in_expression("a name after `.`")),
        }
    }

    fn bracketed_step(&mut self, steps: &mut Vec<Step>) -> Parsed<()> {
        // `[*]` is read in the newline mode around it, and an index in its own.
        let opened = Opened { start: self.advance().start, outer_mode: self.sees_newlines };
        if self.eat(STAR) {
            return self.full_splat(opened, steps);
        }
        self.sees_newlines = false;
        self.skip_newlines();
        let key = self.expression()?;
        steps.push(Step::Index(key, self.close(opened, Kind::CloseBracket, "`]`")?));
        Ok(())
    }

    fn full_splat(&mut self, opened: Opened, steps: &mut Vec<Step>) -> Parsed<()> {
        let marker = self.close(opened, Kind::CloseBracket, "`]` after `[*`")?;
        let mut each = Vec::new();
        self.count_node()?;
        self.descend()?;
        self.steps(&mut each)?;
        self.depth -= 1;
        steps.push(Step::Splat(each, marker));
        Ok(())
    }

    #[cold]
    fn expected_in_expression(&mut self, wanted: &str) -> Stop {
        if self.at(Kind::Newline) {
            let help = "finish the expression on this line, or put all of it in parentheses";
            return self.expected_with_help(wanted, help);
        }
        self.expected(wanted)
    }

    pub fn name(&mut self, wanted: &str) -> Parsed<Ident> {
        self.expect(Kind::Name, wanted).map(|token| self.ident(token))
    }
}

fn precedence(operator: BinaryOperator) -> u8 {
    use BinaryOperator::*;
    match operator {
        Or => 1,
        And => 2,
        Equal | NotEqual => 3,
        Less | LessOrEqual | Greater | GreaterOrEqual => 4,
        Add | Subtract => 5,
        Multiply | Divide | Modulo => 6,
    }
}

fn take(expr: &mut Expr) -> Expr {
    Expr { kind: std::mem::replace(&mut expr.kind, ExprKind::Invalid), span: expr.span }
}

fn join(left: &mut Expr, operator: BinaryOperator, right: Expr) {
    let span = left.span.to(right.span);
    *left = Expr { kind: ExprKind::Binary(operator, Box::new([take(left), right])), span };
}

/// A span grown to the end of the last step.
fn extend(span: Span, steps: &[Step]) -> Span {
    match steps.last() {
        Some(Step::Splat(each, marker)) => extend(span.to(*marker), each),
        Some(step) => span.to(step.span()),
        None => span,
    }
}
