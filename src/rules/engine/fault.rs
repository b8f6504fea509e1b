//! Runs the tests that look at one instance.

use super::grammar;
use super::term::{Held, Sort, Term};
use super::walk::{Walker, any, not};
use crate::diagnostic::nearest;
use crate::provider::TypeKind;
use crate::rules::language::{Certainty, Rule, Test, ValueTest, fits, one_or_more};
use crate::source::Span;
use crate::syntax::hcl::{Expr, ExprKind};

/// How a test failed.
#[derive(Default)]
pub(in crate::rules) struct Fault<'a> {
    /// Where to report it, unless the rule says.
    pub place: Option<Term<'a>>,
    /// What to say, unless the rule has a message.
    pub phrase: String,
    /// The message starts by showing the value at `place`.
    pub shows_value: bool,
    /// The phrase says more than the rule's message could.
    pub keeps_phrase: bool,
    /// A place within a text that could not be read as a document.
    pub inner_span: Option<Span>,
    pub help: Option<String>,
    /// Stands in for the rule's own, if that is `Documented`.
    pub certainty: Option<Certainty>,
}

/// More choices than this are no help in a message.
const MAX_LISTED: usize = 12;
const MAX_WANTED: usize = 3;

impl<'a> Walker<'_, 'a> {
    /// The faults by a test of the instance as a whole, or of `it`.
    pub(super) fn faults(&mut self, rule: &Rule, test: Test, expr: &Expr) -> Vec<Fault<'a>> {
        if matches!(test, Test::Refuse | Test::Ensure) {
            let is_broken = self.is_surely(expr, test == Test::Refuse);
            return is_broken.then(Fault::default).into_iter().collect();
        }
        let named: Vec<_> = one_or_more(expr).iter().map(|item| (self.eval(item), item)).collect();
        let states: Vec<_> = named.iter().map(|(term, _)| self.is_set(term)).collect();
        let name = |(term, item): &(Term, &Expr)| self.name_of(term).unwrap_or_else(|| rule.text(item.span).to_owned());
        let those = |state| named.iter().zip(&states).filter(move |(_, it)| **it == Some(state)).map(|(it, _)| it);
        let fault = |place: &Term<'a>, phrase| Fault { place: Some(place.clone()), phrase, ..Fault::default() };
        match test {
            Test::Requires => those(false).map(|it| fault(&it.0, format!("{} is required", name(it)))).collect(),
            Test::Forbids => those(true).map(|it| fault(&it.0, format!("{} may not be set", name(it)))).collect(),
            Test::RequiresAny if any(states.iter().copied(), false) == Some(false) => {
                let phrase = format!("one of {} is required", Vec::from_iter(named.iter().map(name)).join(", "));
                named.iter().take(1).map(|it| fault(&it.0, phrase.clone())).collect()
            }
            Test::Exclusive => match Vec::from_iter(those(true))[..] {
                [first, second, ..] => {
                    vec![fault(&second.0, format!("{} may not be set together with {}", name(second), name(first)))]
                }
                _ => Vec::new(),
            },
            _ => Vec::new(),
        }
    }

    /// The faults of one single value. Only a grammar finds several.
    pub(super) fn value_faults(
        &mut self,
        rule: &Rule,
        test: ValueTest,
        expr: &Expr,
        value: &Term<'a>,
    ) -> Vec<Fault<'a>> {
        if test != ValueTest::Grammar {
            return self.value_fault(rule, test, expr, value).into_iter().collect();
        }
        let names: Vec<_> = one_or_more(expr).iter().filter_map(Expr::literal_text).map(Into::into).collect();
        grammar::faults(self, &names, value)
    }

    fn value_fault(&mut self, rule: &Rule, test: ValueTest, expr: &Expr, value: &Term<'a>) -> Option<Fault<'a>> {
        if matches!(value.held(), Some(Held::Default(_))) && rule.when.is_none() {
            return None;
        }
        let argument = self.eval(expr);
        let fault =
            |phrase: String| Fault { place: Some(value.clone()), phrase, shows_value: true, ..Fault::default() };
        match test {
            ValueTest::Grammar => None,
            ValueTest::Wants => self.wrong_attribute(rule, &argument, value),
            ValueTest::Length => {
                let (text, (least, most)) = (self.text(value)?, self.bounds(&argument));
                let length = text.least_length() as f64;
                let is_short = text.known().is_some() && least.is_some_and(|least| length < least);
                let is_long = most.is_some_and(|most| length > most);
                (is_short || is_long).then(|| fault(format!("it must have {} characters", between(least, most))))
            }
            ValueTest::Range => {
                let is_optional = value.part().is_some_and(|part| part.is_optional);
                let number = self.number(value).filter(|number| *number != 0.0 || !is_optional)?;
                let (least, most) = self.bounds(&argument);
                let is_outside = least.is_some_and(|it| number < it) || most.is_some_and(|it| number > it);
                is_outside.then(|| fault(format!("it must be {}", between(least, most))))
            }
            ValueTest::Pattern | ValueTest::NotPattern => {
                let (text, source) = (self.text(value)?, self.string(&argument)?);
                let source = if rule.ignores_case { format!("(?i){source}").into() } else { source };
                let is_found = text.matches(&source, &self.world.automata)?;
                (is_found == (test == ValueTest::NotPattern)).then(|| fault(String::new()))
            }
            ValueTest::NoneOf => {
                self.is_among(rule, value, &argument)?.then(|| fault("this value is not allowed".into()))
            }
            ValueTest::OneOf => {
                let is_zero = value.plain().and_then(|it| it.as_i64()) == Some(0);
                let is_unsent = is_zero && value.part().is_some_and(|part| part.is_optional);
                not(self.is_among(rule, value, &argument)).filter(|is_missing| *is_missing && !is_unsent)?;
                let choices: Vec<_> = argument.elements().terms.iter().filter_map(|it| self.string(it)).collect();
                let help = self.suggestion(value, choices.iter().map(|choice| choice.as_str()));
                let phrase = match choices.len() {
                    _ if self.has_seen_secret => "this value is not allowed".into(),
                    1 => format!("it must be {}", choices[0]),
                    2..=MAX_LISTED => format!("it must be one of {}", choices.join(", ")),
                    _ => "this value is not offered".into(),
                };
                Some(Fault { help, ..fault(phrase) })
            }
            ValueTest::Catalogue => {
                let catalogue = self.world.catalogue(&self.string(&argument)?)?;
                let name = self.string(value).filter(|name| !catalogue.has(name))?;
                let near = (!self.has_seen_secret && self.world.may_suggest()).then(|| catalogue.nearest(&name));
                let help = near.flatten().map(|near| format!("did you mean `{near}`?"));
                let certainty = (!catalogue.is_closed).then_some(Certainty::Catalogue);
                let phrase = format!("no such {} is known", catalogue.noun);
                self.catalogue = Some(catalogue);
                Some(Fault { help, certainty, ..fault(phrase) })
            }
        }
    }

    pub(in crate::rules) fn suggestion<'n>(
        &mut self,
        value: &Term<'a>,
        names: impl Iterator<Item = &'n str>,
    ) -> Option<String> {
        let wrong = self.string(value).filter(|_| !self.has_seen_secret && self.world.may_suggest())?;
        nearest(&wrong, names).map(|near| format!("did you mean `{}`?", near.name))
    }

    fn bounds(&mut self, pair: &Term<'a>) -> (Option<f64>, Option<f64>) {
        match &*pair.elements().terms {
            [least, most] => (self.number(least), self.number(most)),
            _ => (None, None),
        }
    }

    fn is_among(&mut self, rule: &Rule, value: &Term<'a>, choices: &Term<'a>) -> Option<bool> {
        let items = choices.elements();
        let equal = |choice: &Term<'a>| match rule.ignores_case {
            true => Some(self.string(choice)?.eq_ignore_ascii_case(&self.string(value)?)),
            false => self.equal(choice, value),
        };
        any(items.terms.iter().map(equal), items.is_open || choices.sort() == Sort::Null)
    }

    /// A reference to the wrong attribute, such as a name in place of an id.
    fn wrong_attribute(&mut self, rule: &Rule, wanted: &Term<'a>, value: &Term<'a>) -> Option<Fault<'a>> {
        let link = self.world.link_of(value.plain()?)?;
        let (attribute, holder) = (link.attribute()?, &self.world.deployment.instances[link.instance]);
        // The other attributes of a data source need not be those of the resource of the same name.
        if holder.kind != TypeKind::Resource && (holder.kind != TypeKind::Data || !["name", "arn"].contains(&attribute))
        {
            return None;
        }
        let type_name = self.world.type_key(link.instance).trim_start_matches("data.");
        let given = [type_name, attribute].join(".");
        let wanted: Vec<_> = wanted.elements().terms.iter().filter_map(|it| self.string(it)).collect();
        let better = wanted.iter().find_map(|it| it.strip_prefix(type_name)?.strip_prefix('.'));
        let is_rejected = rule.rejects.iter().flat_map(one_or_more).any(|pattern| match &pattern.kind {
            ExprKind::Literal(pattern) => pattern.as_str().is_some_and(|pattern| fits(pattern, &given)),
            _ => false,
        });
        if wanted.iter().any(|it| fits(it.trim_start_matches("data."), &given)) || (better.is_none() && !is_rejected) {
            return None;
        }
        let help = |better: &str| match self.written_reference(link.instance, better) {
            Some(reference) => format!("use `{reference}`"),
            None => format!("use its `{better}` in place of its `{attribute}`"),
        };
        Some(Fault {
            place: Some(value.clone()),
            phrase: self.sentence(&format!("it takes {}", wanted[..wanted.len().min(MAX_WANTED)].join(" or "))),
            shows_value: true,
            help: better.map(help),
            ..Fault::default()
        })
    }
}

fn between(least: Option<f64>, most: Option<f64>) -> String {
    match (least, most) {
        (Some(least), Some(most)) if least == most => least.to_string(),
        (Some(least), Some(most)) => format!("from {least} to {most}"),
        (Some(least), None) => format!("at least {least}"),
        (None, most) => format!("at most {}", most.unwrap_or_default()),
    }
}
