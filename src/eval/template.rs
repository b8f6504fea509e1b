//! String templates and their directives.

use std::ops::ControlFlow;

use super::comprehension::is_idle;
use super::conditional::branch_mode;
use super::mistakes::{Mode, Proof};
use super::runtime::{Limit, MAX_STRING_BYTES, STEP_COST};
use super::{Evaluator, codes, derived, inherited, inherited_from_bounds};
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::syntax::hcl::{Expr, ForClause, TemplatePart};
use crate::value::{Kind, Marks, Summary, Type, Value, convert};

/// A template's result so far. Its text stops growing at the first unknown part.
#[derive(Default)]
struct Rendered {
    text: String,
    marks: Marks,
    is_unknown: bool,
}

impl Rendered {
    fn make_unknown(&mut self, marks: Marks) {
        self.marks |= marks;
        self.is_unknown = true;
    }
}

impl Evaluator<'_> {
    pub(super) fn template(&mut self, parts: &[TemplatePart], span: Span) -> Value {
        if let [TemplatePart::Interpolation(only)] = parts {
            return self.eval(only);
        }
        let mut rendered = Rendered::default();
        if self.checked(|this| this.render(parts, span, &mut rendered)).is_none() {
            self.failed(Type::String)
        } else if rendered.is_unknown {
            let prefix = if rendered.text.is_empty() { Marks::NONE } else { Marks::BOUNDED };
            derived(Type::String, rendered.marks, Marks::NOT_NULL | prefix)
        } else {
            Value::text(&rendered.text).marked(rendered.marks)
        }
    }

    fn render(&mut self, parts: &[TemplatePart], span: Span, rendered: &mut Rendered) {
        for part in parts {
            match part {
                TemplatePart::Text(text) => self.append(text, span, rendered),
                TemplatePart::Interpolation(expr) => self.interpolate(expr, rendered),
                TemplatePart::If { condition, then, otherwise } => {
                    self.render_branches(condition, [(true, &then[..]), (false, &otherwise[..])], span, rendered);
                }
                TemplatePart::For { clause, body } => self.render_loop(clause, body, span, rendered),
            }
        }
    }

    fn append(&mut self, text: &str, span: Span, rendered: &mut Rendered) {
        if rendered.is_unknown {
            return;
        }
        if rendered.text.len() + text.len() > MAX_STRING_BYTES {
            self.cut_off(Limit::Size, span);
            rendered.make_unknown(Marks::OPAQUE);
        } else if self.afford(text.len() / Summary::BYTES_PER_WEIGHT * STEP_COST, span) {
            rendered.text.push_str(text);
        } else {
            rendered.make_unknown(Marks::OPAQUE);
        }
    }

    fn interpolate(&mut self, expr: &Expr, rendered: &mut Rendered) {
        let value = self.eval(expr);
        let refusal = || {
            let help = if value.is_null() {
                "give it a fallback, as in `coalesce(value, \"none\")`"
            } else {
                "pick one element, or turn it into text with `join` or `jsonencode`"
            };
            Diagnostic::error(codes::INVALID_INTERPOLATION, format!("{} cannot be put into a string", value.describe()))
                .at(expr.span)
                .with_help(help)
        };
        rendered.marks |= inherited(&value);
        match (&value.kind, convert(&value, &Type::String)) {
            (Kind::Unknown(_), converted) => {
                if converted.is_err() {
                    self.foresee(refusal);
                }
                rendered.is_unknown = true;
            }
            (_, Ok(Value { kind: Kind::String(text), .. })) => self.append(&text, expr.span, rendered),
            _ => drop(self.fail(Proof::of_mismatch(&value, &Type::String), refusal)),
        }
    }

    fn render_branches(
        &mut self,
        condition: &Expr,
        branches: [(bool, &[TemplatePart]); 2],
        span: Span,
        rendered: &mut Rendered,
    ) {
        let Some(condition) = self.condition(condition) else { return };
        rendered.marks |= inherited(&condition);
        rendered.is_unknown |= condition.is_unknown();
        for (when, parts) in branches {
            match branch_mode(&condition, when) {
                Mode::Strict => self.render(parts, span, rendered),
                mode => {
                    let mut unused = Rendered { is_unknown: true, ..Rendered::default() };
                    self.in_mode(mode, |this| this.render(parts, span, &mut unused));
                    rendered.marks |= unused.marks.only(Marks::SECRET);
                }
            }
        }
    }

    fn render_loop(&mut self, clause: &ForClause, body: &[TemplatePart], span: Span, rendered: &mut Rendered) {
        let Some(collection) = self.collection(clause) else { return };
        if is_idle(&collection) {
            let mut unused = Rendered { is_unknown: true, ..Rendered::default() };
            self.rehearse(clause, &collection, |this| this.render(body, span, &mut unused));
        }
        let outer_marks = rendered.marks;
        rendered.marks |= inherited_from_bounds(&collection);
        rendered.is_unknown |= collection.is_unknown();
        let round = |this: &mut Self| {
            this.render(body, span, rendered);
            ControlFlow::Continue(())
        };
        if !self.repeat(clause, &collection, round) {
            rendered.make_unknown(Marks::OPAQUE);
        }
        // The real tools lose the marks of a loop whose text is unknown.
        if rendered.is_unknown {
            rendered.marks = outer_marks | rendered.marks.only(Marks::ORIGIN);
        }
    }
}
