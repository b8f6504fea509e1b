//! The Parameters section: types, constraints, defaults and supplied values.

use smol_str::SmolStr;

use super::checker::{Checker, Pass};
use super::entries::{text_value, unknown_list, unknown_text};
use super::functions::{Call, Function};
use super::pack::Language;
use super::{Parameters, codes};
use crate::diagnostic::{Diagnostic, Severity, nearest};
use crate::schema::{self, Constraint, Content, Dialect, Entry, ItemCount, LengthUnit, Origin, Pattern, Rule, Shape};
use crate::source::Span;
use crate::syntax::yaml::{self, Kind, Node, Pair};
use crate::value::{Marks, Value};

/// What the rest of the template sees of a parameter.
pub(super) struct Parameter<'t> {
    /// What `Ref` gives.
    pub value: Value,
    /// If there are any, `value` is one of them.
    allowed: &'t [Node],
}

/// A parameter type, taken apart.
#[derive(Clone, Copy)]
struct ParameterType<'t> {
    element: &'t str,
    is_list: bool,
    /// The parameter takes the name of a stored value, and `Ref` gives that value.
    is_stored: bool,
}

impl<'t> ParameterType<'t> {
    fn parse(name: &'t str) -> Self {
        let inside = |name: &'t str, outer: &str| name.strip_prefix(outer)?.strip_prefix('<')?.strip_suffix('>');
        let stored = inside(name, &Language::get().facts.stored_parameter_type);
        let name = stored.unwrap_or(name);
        let element = inside(name, "List").or((name == "CommaDelimitedList").then_some("String"));
        Self { element: element.unwrap_or(name), is_list: element.is_some(), is_stored: stored.is_some() }
    }

    fn takes_list(self) -> bool {
        self.is_list && !self.is_stored
    }

    fn takes_numbers(self) -> bool {
        self.element == "Number" && !self.is_stored
    }

    fn value(self, text: &str) -> Value {
        if self.takes_list() { Value::tuple(members(text).map(text_value)) } else { text_value(text) }
    }
}

/// The members of a list parameter's value.
pub(super) fn members(text: &str) -> impl Iterator<Item = &str> {
    text.split(',').map(str::trim)
}

/// Anything but a clear no counts, so that a mistake in `NoEcho` does not print the secret.
pub(super) fn is_secret(declaration: &Node) -> bool {
    let mut flags = declaration.pairs().iter().filter(|pair| pair.key.eq_ignore_ascii_case("NoEcho"));
    flags.any(|flag| !flag.value.text().is_some_and(|text| text.eq_ignore_ascii_case("false")))
}

pub(super) fn is_stored(declaration: &Node) -> bool {
    declaration.get("Type").and_then(Node::text).is_some_and(|name| ParameterType::parse(name).is_stored)
}

fn allowed_values(declaration: &Node) -> &[Node] {
    declaration.get("AllowedValues").and_then(Node::as_list).unwrap_or_default()
}

/// A value that a parameter is given.
struct Given {
    text: SmolStr,
    span: Option<Span>,
}

impl<'t> Checker<'t> {
    pub fn check_parameters(&mut self) {
        for &item in &self.template.parameters.items {
            self.expect_name("LogicalId", item);
            self.check_declaration(item);
            let parameter = match item.value.get("Type").and_then(|node| self.parameter_type(node)) {
                Some(ty) => self.check_values(item, ty),
                None => Parameter { value: Value::DYNAMIC, allowed: &[] },
            };
            self.parameters.push(parameter);
        }
        if let Pass::WithValues(supplied) = self.pass {
            self.check_supplied_names(supplied);
        }
    }

    /// The values that `node` is limited to, if it refers to a parameter that lists them.
    pub fn allowed_values(&self, node: &Node) -> &'t [Node] {
        let name = Call::of(node).filter(|call| call.function == Function::Ref).and_then(|call| call.argument.text());
        let position = name.and_then(|name| self.template.parameters.position(name));
        position.and_then(|position| self.parameters.get(position)).map_or(&[], |parameter| parameter.allowed)
    }

    fn check_declaration(&mut self, item: &Pair) {
        let is_secret = is_secret(&item.value);
        let outline = self.outline(&item.value, item.key_span, &mut |checker, pair| {
            let mut entry = checker.literal(&pair.value);
            if is_secret && may_hold_value(&pair.key) {
                checker.mask(pair.value.span);
                if let Content::Value(value) = &mut entry.content {
                    value.marks = Marks::SENSITIVE;
                }
            }
            Some(entry)
        });
        self.expect("Parameter", &outline, &item.key);
    }

    /// Hides a value from reports, and with an alias also the line that it stands for.
    fn mask(&mut self, span: Span) {
        self.findings.secrets.push(span);
        let text = self.file.text();
        if let Some(anchor) = text.get(span.range()).and_then(|written| written.strip_prefix('*'))
            && self.can_afford(span.range().start / 16)
            && let Some(at) = text[..span.range().start].rfind(&format!("&{anchor}"))
        {
            let value = text[at + 1 + anchor.len()..].trim_start();
            let start = text.len() - value.len();
            self.findings.secrets.push(self.file.span(start..start + value.lines().next().map_or(0, str::len)));
        }
    }

    fn parameter_type(&mut self, node: &'t Node) -> Option<ParameterType<'t>> {
        let name = node.text()?;
        let ty = ParameterType::parse(name);
        let known = self.language.facts.parameter_types.iter().map(|(known, _)| known.as_str());
        if known.clone().any(|known| known == ty.element) {
            return Some(ty);
        }
        // CloudFormation takes some undocumented types inside its wrappers.
        let severity = if ty.element == name { Severity::Error } else { Severity::Warning };
        let finding = Diagnostic::new(severity, codes::PARAMETER_TYPE, format!("{name} is not a parameter type"))
            .with_help("use String, Number, CommaDelimitedList, List<Number> or one of AWS's parameter types");
        let finding = self.with_suggestion(finding, ty.element, node.span, known.chain(["CommaDelimitedList"]));
        self.report(finding);
        None
    }

    fn check_values(&mut self, item: &'t Pair, ty: ParameterType<'t>) -> Parameter<'t> {
        let default = item.value.get("Default");
        let default = default.and_then(|node| Some(Given { text: given_text(node, ty)?, span: Some(node.span) }));
        // An empty default is how templates make a number optional.
        if let Some(default) = default.as_ref().filter(|default| !(default.text.is_empty() && ty.takes_numbers())) {
            self.check_value(item, ty, default, &format!("the default of {}", item.key));
        }
        let used = match self.pass {
            Pass::WithValues(supplied) => self.supplied_value(item, ty, supplied, default),
            Pass::Only | Pass::WithoutValues => default,
        };
        let marks = if is_secret(&item.value) { Marks::SENSITIVE } else { Marks::NONE };
        let used = used.filter(|_| !ty.is_stored).map(|given| (ty.value(&given.text).marked(marks), given.span));
        if let Some((value, span)) = used.as_ref().filter(|_| self.is_last_pass()) {
            self.look_up_parameter(ty, value, span.unwrap_or(item.key_span));
        }
        let value = match used {
            Some((value, _)) if matches!(self.pass, Pass::WithValues(_)) => value,
            _ if ty.is_list => unknown_list(),
            _ => unknown_text(),
        };
        let is_plain = !ty.is_list && !ty.is_stored && marks == Marks::NONE;
        Parameter { value, allowed: if is_plain { allowed_values(&item.value) } else { &[] } }
    }

    /// The value that a deployment uses, if it is known and passes.
    fn supplied_value(
        &mut self,
        item: &Pair,
        ty: ParameterType<'t>,
        supplied: &Parameters,
        default: Option<Given>,
    ) -> Option<Given> {
        let Some(supplied) = supplied.values.get(&item.key) else {
            if item.value.get("Default").is_none() {
                let missing =
                    Diagnostic::error(codes::MISSING_PARAMETER, format!("parameter {} has no value", item.key));
                self.report(missing.at(item.key_span).with_help("add it to the parameters file, or give it a Default"));
            }
            return default;
        };
        let given = Given { text: supplied.text.clone()?, span: supplied.span };
        self.check_value(item, ty, &given, &format!("parameter {}", item.key)).then_some(given)
    }

    /// Whether a value meets its parameter's constraints.
    fn check_value(&mut self, item: &Pair, ty: ParameterType<'t>, given: &Given, subject: &str) -> bool {
        let is_secret = is_secret(&item.value);
        let value = ty.value(&given.text).marked(if is_secret { Marks::SENSITIVE } else { Marks::NONE });
        let span = given.span.or(Some(item.key_span));
        let entry = Entry { content: Content::Value(value), span, origin: Origin::Reference };
        let before = self.findings.diagnostics.len();
        let constraints = constraints(&item.value, ty, &given.text, |cost| self.can_afford(cost));
        self.validate(&constraints, &[], &entry, subject, false);
        for found in &mut self.findings.diagnostics[before..] {
            if is_secret && item.value.get("AllowedValues").is_some() {
                // The allowed values of a secret are secrets too.
                *found = Diagnostic::error(found.code, format!("{subject} breaks its constraints")).at(span);
            }
            if span.is_some_and(|span| span.file() != self.file.id()) {
                *found = found.clone().with_related(item.key_span, "declared here");
            }
        }
        self.findings.diagnostics.len() == before
    }

    fn look_up_parameter(&mut self, ty: ParameterType<'t>, value: &Value, span: Span) {
        let types = &self.language.facts.parameter_types;
        let Some((_, Some(listing))) = types.iter().find(|(name, _)| name == ty.element) else { return };
        for member in value.as_slice().unwrap_or(std::slice::from_ref(value)) {
            if let Some(missing) = self.validator.inventory.look_up(listing, &member.clone().marked(value.marks)) {
                self.missing_from_inventory.extend(member.as_str().map(SmolStr::new));
                self.report(missing.at(span));
            }
        }
    }

    fn check_supplied_names(&mut self, supplied: &Parameters) {
        let section = &self.template.parameters;
        for (name, value) in &supplied.values {
            let declaration = section.get(name);
            if declaration.is_none_or(|item| is_secret(&item.value)) {
                self.findings.secrets.extend(value.span);
            }
            if declaration.is_none() && !section.is_open {
                let message = format!("{} has no parameter {name}", self.file.path().display());
                let known = section.names().take_while(|known| self.can_afford(known.len()));
                let suggestion = nearest(name, known);
                let unknown = Diagnostic::error(codes::UNKNOWN_PARAMETER, message).at(value.name_span);
                self.report(unknown.suggesting(suggestion, None));
            }
        }
    }
}

/// A misspelt key may be meant as the default.
fn may_hold_value(key: &str) -> bool {
    let harmless = ["Type", "NoEcho", "AllowedPattern", "MinLength", "MaxLength", "MinValue", "MaxValue"];
    !harmless.contains(&key) && !key.ends_with("Description")
}

fn given_text(node: &Node, ty: ParameterType<'_>) -> Option<SmolStr> {
    match &node.kind {
        Kind::Number(text) if ty.takes_numbers() => Some(yaml::decimal(text).into()),
        _ => node.text().map(SmolStr::new),
    }
}

/// A parameter's declaration as a schema for the value `text`.
fn constraints(
    declaration: &Node,
    ty: ParameterType<'_>,
    text: &str,
    afford: impl FnOnce(usize) -> bool,
) -> schema::Node {
    let field = |key: &str| declaration.get(key).and_then(|node| given_text(node, ty));
    let allowed: Vec<String> =
        allowed_values(declaration).iter().filter_map(|node| given_text(node, ty)).map(String::from).collect();
    let mut rules = Vec::new();
    // A list passes if it is allowed as a whole, or member by member.
    if !allowed.is_empty() && !allowed.iter().any(|value| value == text) {
        rules.push(match allowed.iter().map(|value| value.parse()).collect() {
            Ok(numbers) if ty.takes_numbers() => Rule::NumberOneOf(numbers),
            _ => Rule::OneOf { values: allowed, ignore_case: false },
        });
    }
    if ty.takes_numbers() {
        let [min, max] = ["MinValue", "MaxValue"].map(|key| field(key)?.parse().ok());
        rules.extend(min.or(max).map(|_| Rule::Range { min, max }));
    } else {
        let [min, max] = ["MinLength", "MaxLength"].map(|key| field(key)?.parse().ok());
        rules.extend(min.or(max).map(|_| Rule::Length { min: min.unwrap_or(0), max, unit: LengthUnit::Characters }));
        let anchored = field("AllowedPattern").filter(|pattern| !pattern.is_empty()).map(|it| format!("^(?:{it})$"));
        let pattern = anchored.map(|source| Pattern { source, dialect: Dialect::CloudFormation });
        let cost = |pattern: &Pattern| match ty.takes_list() {
            true => members(text)
                .map(|member| pattern.source.len() + pattern.cost_for(member))
                .fold(0, usize::saturating_add),
            false => pattern.cost_for(text),
        };
        rules.extend(pattern.filter(|pattern| afford(cost(pattern))).map(Rule::Matches));
    }
    let message = field("ConstraintDescription").map(String::from);
    let rules = rules.into_iter().map(|rule| Constraint { message: message.clone(), ..rule.into() }).collect();
    let element = schema::Node { shape: if ty.takes_numbers() { Shape::Float } else { Shape::String }, rules };
    if ty.takes_list() { Shape::List(Box::new(element), ItemCount::default()).into() } else { element }
}
