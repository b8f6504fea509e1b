//! Tests a value against a rule.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashSet, FxHasher};

use super::{LengthUnit, Rule};
use crate::diagnostic::AttributePath;
use crate::value::{Kind, Number, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Pass,
    Fail,
    /// It depends on an unknown value, or on a pattern that cannot run.
    Undecided,
    /// The rule is for another kind of value.
    Inapplicable,
}

impl From<bool> for Outcome {
    fn from(passes: bool) -> Self {
        if passes { Outcome::Pass } else { Outcome::Fail }
    }
}

impl Outcome {
    /// The first of `ranking` that is among the outcomes.
    fn strongest(outcomes: impl Iterator<Item = Outcome>, ranking: [Outcome; 3]) -> Option<Outcome> {
        outcomes.filter_map(|outcome| ranking.iter().position(|rank| *rank == outcome)).min().map(|rank| ranking[rank])
    }

    fn all(outcomes: impl Iterator<Item = Outcome>) -> Option<Outcome> {
        Self::strongest(outcomes, [Outcome::Fail, Outcome::Undecided, Outcome::Pass])
    }
}

impl Rule {
    /// A rule for strings reads a number or a bool as its text, and a rule for numbers reads a numeric string.
    pub(crate) fn test(&self, value: &Value) -> Outcome {
        match value.kind {
            Kind::Unknown(_) => Outcome::Undecided,
            Kind::Null(_) => Outcome::Inapplicable,
            _ => self.test_known(value).unwrap_or(Outcome::Inapplicable),
        }
    }

    /// Whether the value passes. `None` if that cannot be told.
    pub(crate) fn accepts(&self, value: &Value) -> Option<bool> {
        Some(self.test(value)).filter(|outcome| *outcome != Outcome::Undecided).map(|outcome| outcome != Outcome::Fail)
    }

    fn test_known(&self, value: &Value) -> Option<Outcome> {
        let found = |is_found: Option<bool>, wanted| is_found.map_or(Outcome::Undecided, |it| (it == wanted).into());
        Some(match self {
            Rule::OneOf { values, ignore_case } => is_among(&text_of(value)?, values, *ignore_case).into(),
            Rule::NoneOf { values, ignore_case } => (!is_among(&text_of(value)?, values, *ignore_case)).into(),
            Rule::NumberOneOf(numbers) => numbers.contains(&number_of(value)?).into(),
            Rule::NumberNoneOf(numbers) => (!numbers.contains(&number_of(value)?)).into(),
            Rule::Range { min, max } => {
                let number = number_of(value)?;
                (min.is_none_or(|min| number >= min) && max.is_none_or(|max| number <= max)).into()
            }
            Rule::MultipleOf(factor) => is_multiple(value, *factor)?.into(),
            Rule::Length { min, max, unit } => is_within(unit.measure(&text_of(value)?), *min, *max).into(),
            Rule::Matches(pattern) => found(pattern.is_match(&text_of(value)?), true),
            Rule::DoesNotMatch(pattern) => found(pattern.is_match(&text_of(value)?), false),
            Rule::ExcludesCharacters(banned) => (!text_of(value)?.contains(|next| banned.contains(next))).into(),
            Rule::Format(format) => format.accepts(&text_of(value)?).into(),
            Rule::Size { min, max } => {
                let size = value.as_slice().map(<[_]>::len).or(value.as_fields().map(|fields| fields.len()))?;
                is_within(size, *min, *max).into()
            }
            Rule::Unique => uniqueness(value.as_slice()?),
            Rule::UniqueBy(keys) => {
                let key_of = |item: &Value| keys.iter().map(|key| item.get(key).cloned()).collect::<Option<Vec<_>>>();
                uniqueness(&value.as_slice()?.iter().filter_map(key_of).map(Value::tuple).collect::<Vec<_>>())
            }
            Rule::NotZero => match &value.kind {
                Kind::Bool(flag) => (*flag).into(),
                Kind::Number(number) => (number.to_f64() != 0.0).into(),
                _ => (!value.as_str()?.is_empty()).into(),
            },
            Rule::Keys(rule) => Outcome::all(value.as_fields()?.iter().map(|(key, _)| rule.test(&key.as_str().into())))
                .unwrap_or(Outcome::Pass),
            Rule::Values(rule) => match value.as_slice() {
                Some(items) => Outcome::all(items.iter().map(|item| rule.test(item))),
                None => Outcome::all(value.as_fields()?.iter().map(|(_, item)| rule.test(item))),
            }
            .unwrap_or(Outcome::Pass),
            Rule::HasKeys(keys) => value.as_fields().map(|_| missing_keys(value, keys).next().is_none())?.into(),
            Rule::All(rules) => Outcome::all(rules.iter().map(|rule| rule.test(value)))?,
            Rule::Any(rules) => Outcome::strongest(
                rules.iter().map(|rule| rule.test(value)),
                [Outcome::Pass, Outcome::Undecided, Outcome::Fail],
            )?,
            Rule::Callback(_) if !value.is_wholly_known() => Outcome::Undecided,
            Rule::Callback(callback) => callback.0(value, &AttributePath::default()).remarks.is_empty().into(),
        })
    }
}

impl LengthUnit {
    pub(super) fn measure(self, text: &str) -> usize {
        match self {
            LengthUnit::Bytes => text.len(),
            LengthUnit::Characters => text.chars().count(),
        }
    }
}

pub(super) fn text_of(value: &Value) -> Option<Cow<'_, str>> {
    match &value.kind {
        Kind::String(text) => Some(Cow::Borrowed(text)),
        Kind::Number(number) => Some(Cow::Owned(number.to_string())),
        Kind::Bool(flag) => Some(Cow::Borrowed(if *flag { "true" } else { "false" })),
        _ => None,
    }
}

fn number_of(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| Some(Number::parse(value.as_str()?)?.to_f64()))
}

fn is_among(text: &str, values: &[String], ignore_case: bool) -> bool {
    let folded = |text| str::chars(text).flat_map(char::to_lowercase);
    values.iter().any(|value| value == text || (ignore_case && folded(value).eq(folded(text))))
}

fn is_within(count: usize, min: u64, max: Option<u64>) -> bool {
    (min..=max.unwrap_or(u64::MAX)).contains(&(count as u64))
}

fn is_multiple(value: &Value, factor: f64) -> Option<bool> {
    let number = number_of(value).filter(|_| factor != 0.0)?;
    if factor.fract() == 0.0 {
        let exact = value.as_i64().and_then(|whole| whole.checked_rem(factor as i64));
        return Some(exact.map_or(number % factor == 0.0, |remainder| remainder == 0));
    }
    // Binary floats hold neither 0.3 nor 0.1 exactly.
    let quotient = number / factor;
    Some((quotient - quotient.round()).abs() <= 1e-9 * quotient.abs().max(1.0))
}

pub(super) fn missing_keys<'k>(value: &Value, keys: &'k [String]) -> impl Iterator<Item = &'k String> {
    keys.iter().filter(|key| value.get(key).is_none_or(Value::is_null))
}

fn uniqueness(items: &[Value]) -> Outcome {
    if distinct(items).count() < items.len() {
        Outcome::Fail
    } else if items.len() > 1 && !items.iter().all(Value::is_wholly_known) {
        Outcome::Undecided
    } else {
        Outcome::Pass
    }
}

/// An element that holds an unknown counts as distinct from every other.
#[allow(clippy::mutable_key_type, reason = "the caches in a type play no part in its hash")]
pub(super) fn distinct(items: &[Value]) -> impl Iterator<Item = &Value> {
    let mut seen = FxHashSet::default();
    items.iter().filter(move |item| !item.is_wholly_known() || seen.insert(ByContent(item)))
}

/// Compares known values without regard to marks, or to whether a sequence is a list or a tuple.
struct ByContent<'v>(&'v Value);

impl PartialEq for ByContent<'_> {
    fn eq(&self, other: &Self) -> bool {
        let (a, b) = (self.0, other.0);
        if let (Some(a), Some(b)) = (a.as_slice(), b.as_slice()) {
            return a.iter().map(ByContent).eq(b.iter().map(ByContent));
        }
        if a.as_fields().is_some() && b.as_fields().is_some() {
            let members = |value| Value::entries(value).map(|(name, member)| (name, ByContent(member)));
            return members(a).eq(members(b));
        }
        a.kind == b.kind || (a.is_null() && b.is_null())
    }
}

impl Eq for ByContent<'_> {}

impl Hash for ByContent<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let mut own = FxHasher::default();
        text_of(self.0).hash(&mut own);
        self.0.as_slice().into_iter().flatten().for_each(|item| ByContent(item).hash(&mut own));
        self.0.entries().for_each(|(name, member)| (name, ByContent(member)).hash(&mut own));
        state.write_u64(own.finish());
    }
}
