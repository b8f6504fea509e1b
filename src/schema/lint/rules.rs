//! Rules, bounds and defaults.

use super::Linter;
use crate::diagnostic::{Findings, Severity};
use crate::schema::{
    Attribute, Content, Enforcement, Entry, Format, Node, Origin, Outcome, Pattern, Policy, Presence, Rule, Shape,
    codes, validate_node,
};
use crate::value::Marks;

impl<'a> Linter<'a> {
    pub(super) fn default(&mut self, attribute: &Attribute) {
        let Presence::Default(default) = &attribute.presence else { return };
        let value = default.clone().marked(if attribute.is_secret() { Marks::SENSITIVE } else { Marks::NONE });
        let entry = Entry { content: Content::Value(value), span: None, origin: Origin::Literal };
        let policy = match self.target.role {
            super::Role::CloudFormation => Policy::CloudFormation { strict: false },
            _ => Policy::Terraform { deep: true },
        };
        let mut found = Findings::default();
        validate_node(&attribute.node, &self.target.schema.definitions, &entry, "it", policy, &|_| true, &mut found);
        for fault in found.diagnostics {
            let finding = self.finding(
                fault.severity,
                codes::INVALID_DEFAULT,
                format!("refuses its own default: {}", fault.message),
            );
            self.findings.push(finding);
        }
    }

    pub(super) fn rules(&mut self, node: &'a Node) {
        if let Shape::List(_, count) | Shape::Set(_, count) = &node.shape {
            self.bounds("item count", Some(count.min), count.max);
        }
        for constraint in &node.rules {
            self.rule(&constraint.check, &node.shape);
        }
        let enforced = || node.rules.iter().filter(|it| it.enforcement == Enforcement::Error).map(|it| &it.check);
        for rule in enforced() {
            let Rule::OneOf { values, ignore_case: false } = rule else { continue };
            let is_refused = |value: &&String| {
                let others =
                    enforced().filter(|other| !std::ptr::eq(*other, rule) && !matches!(other, Rule::Callback(_)));
                others.into_iter().any(|other| other.test(&value.as_str().into()) == Outcome::Fail)
            };
            let refused: Vec<&String> = values.iter().filter(is_refused).collect();
            if let Some(first) = refused.first() {
                let severity = if refused.len() == values.len() { Severity::Error } else { Severity::Warning };
                let fault = format!("allows {first:?}, which another of its rules refuses");
                self.findings.push(self.finding(severity, codes::UNSATISFIABLE, fault));
            }
        }
    }

    pub(super) fn rule(&mut self, rule: &Rule, shape: &'a Shape) {
        let shape = self.resolve(shape);
        if let Some(wanted) = wanted_kind(rule, shape) {
            self.error(codes::INAPPLICABLE_RULE, format!("is not {wanted}, so it cannot be {rule:.4}"));
        }
        match rule {
            Rule::OneOf { values, .. } if values.is_empty() => self.error(codes::EMPTY_RULE, "allows no value at all"),
            Rule::NumberOneOf(values) if values.is_empty() => self.error(codes::EMPTY_RULE, "allows no value at all"),
            Rule::Any(rules) if rules.is_empty() => self.error(codes::EMPTY_RULE, "must pass one of no rules"),
            Rule::MultipleOf(factor) if *factor == 0.0 => self.error(codes::EMPTY_RULE, "must be a multiple of 0"),
            Rule::Range { min, max } => self.bounds("range", *min, *max),
            Rule::Length { min, max, .. } => self.bounds("length", Some(*min), *max),
            Rule::Size { min, max } => self.bounds("size", Some(*min), *max),
            Rule::Format(Format::CidrNetwork { min_prefix, max_prefix }) => {
                self.bounds("prefix length", Some(min_prefix), Some(max_prefix));
            }
            Rule::Matches(pattern) | Rule::DoesNotMatch(pattern) => self.pattern(pattern),
            Rule::Keys(rule) => self.rule(rule, &Shape::String),
            Rule::Values(rule) => self.rule(rule, shape.element().map_or(&Shape::Dynamic, |element| &element.shape)),
            Rule::All(rules) | Rule::Any(rules) => rules.iter().for_each(|rule| self.rule(rule, shape)),
            _ => {}
        }
    }

    fn bounds<T: PartialOrd + std::fmt::Display>(&mut self, what: &str, min: Option<T>, max: Option<T>) {
        if let Some((min, max)) = min.zip(max).filter(|(min, max)| min > max) {
            self.error(codes::EMPTY_RULE, format!("has a {what} whose minimum, {min}, is above its maximum, {max}"));
        }
    }

    pub(super) fn pattern(&mut self, pattern: &Pattern) {
        if let Some(reason) = pattern.syntax_error() {
            self.error(codes::INVALID_PATTERN, format!("has the malformed pattern `{}`: {reason}", pattern.source));
        } else if pattern.is_match("").is_none() {
            self.warning(
                codes::INVALID_PATTERN,
                format!("has the pattern `{}`, which terravet cannot run", pattern.source),
            );
        }
    }
}

/// The kind of value that a rule is for, if the shape is not of that kind.
fn wanted_kind(rule: &Rule, shape: &Shape) -> Option<&'static str> {
    let is_number = matches!(shape, Shape::Int | Shape::Float);
    let is_sequence = matches!(shape, Shape::List(..) | Shape::Set(..) | Shape::Tuple(_));
    let is_mapping = matches!(shape, Shape::Map(_) | Shape::Object(_));
    let are_flags = |values: &[String]| values.iter().all(|value| value == "true" || value == "false");
    let (fits, wanted) = match rule {
        _ if matches!(shape, Shape::Dynamic | Shape::AnyOf(_) | Shape::Named(_)) => return None,
        Rule::All(_) | Rule::Any(_) | Rule::Callback(_) => return None,
        // The only way to name a bool's value.
        Rule::OneOf { values, .. } | Rule::NoneOf { values, .. } if *shape == Shape::Bool && are_flags(values) => {
            return None;
        }
        Rule::OneOf { values, .. } | Rule::NoneOf { values, .. } if is_number => {
            (values.iter().all(|value| value.parse::<f64>().is_ok()), "a string")
        }
        Rule::OneOf { .. }
        | Rule::NoneOf { .. }
        | Rule::Length { .. }
        | Rule::Matches(_)
        | Rule::DoesNotMatch(_)
        | Rule::ExcludesCharacters(_)
        | Rule::Format(_) => (*shape == Shape::String, "a string"),
        Rule::NumberOneOf(_) | Rule::NumberNoneOf(_) | Rule::Range { .. } | Rule::MultipleOf(_) => {
            (is_number, "a number")
        }
        Rule::NotZero => (!is_sequence && !is_mapping, "a single value"),
        Rule::Size { .. } | Rule::Values(_) => (is_sequence || is_mapping, "a collection"),
        Rule::Unique | Rule::UniqueBy(_) => (is_sequence, "a list"),
        Rule::Keys(_) | Rule::HasKeys(_) => (is_mapping, "a map"),
    };
    (!fits).then_some(wanted)
}
