//! Seeded values for the audit. Shares nothing with the learner's probes, so that it can find what they overlook.

use fastrand::Rng;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use regex::Regex;
use terravet::schema::Rule;

pub const TEXTS: &str = include_str!("texts.txt");
const CHARACTERS: &str = "abcxyzABZ0159--__..//:: ,@*+=#$%&()[]{}<>?!~'\"\\|;^\n\tüß日";

pub struct Draw {
    pub rng: Rng,
    runner: TestRunner,
    /// What proptest's generator cannot read: anchors, and flags at the start.
    assertions: Regex,
}

impl Draw {
    pub fn new(seed: u64) -> Result<Self, regex::Error> {
        let bytes = [seed.to_le_bytes(); 4];
        let runner =
            TestRunner::new_with_rng(Config::default(), TestRng::from_seed(RngAlgorithm::ChaCha, bytes.as_flattened()));
        Ok(Self {
            rng: Rng::with_seed(seed),
            runner,
            assertions: Regex::new(r"(^|[(|:)])(?:\^+|\\A)|(?:\$|\\z)($|[)|])")?,
        })
    }

    /// A text that the rules suggest, one that the provider accepted, or an everyday one; more often than not changed.
    pub fn text(&mut self, rules: &[Rule], accepted: &[String]) -> String {
        let mut text = self.seed_text(rules, accepted);
        for _ in 0..[0, 0, 1, 1, 1, 2][self.rng.usize(..6)] {
            let other = self.seed_text(rules, accepted);
            text = self.change(&text, &other);
        }
        text
    }

    fn seed_text(&mut self, rules: &[Rule], accepted: &[String]) -> String {
        let chosen = match self.rng.u8(..10) {
            0..4 => self.rng.choice(rules).and_then(|rule| self.suggested(rule)),
            4..8 => self.rng.choice(accepted).cloned(),
            _ => None,
        };
        chosen.or_else(|| self.rng.choice(Vec::from_iter(TEXTS.lines())).map(str::to_owned)).unwrap_or_default()
    }

    fn suggested(&mut self, rule: &Rule) -> Option<String> {
        match rule {
            Rule::OneOf { values, .. } | Rule::NoneOf { values, .. } => self.rng.choice(values).cloned(),
            Rule::Length { min, max, .. } => {
                let bound = if self.rng.bool() { *min } else { max.unwrap_or(*min) };
                let length = (bound + self.rng.u64(0..5)).saturating_sub(2).min(20_000);
                Some((0..length).map(|_| if self.rng.u8(..200) == 0 { 'ü' } else { self.rng.lowercase() }).collect())
            }
            Rule::Matches(pattern) | Rule::DoesNotMatch(pattern) => {
                let source = self.assertions.replace_all(pattern.as_str(), "$1$2");
                let source = source.replace(r"\d", "[0-9]").replace(r"\w", "[0-9A-Za-z_]").replace("[^/]*", "[a-z]{3}");
                let source = source.replace("[^:]*", "[a-z]{3}").replace("/*", "/").replace(".*", "[a-z/]{0,9}");
                Some(proptest::string::string_regex(&source).ok()?.new_tree(&mut self.runner).ok()?.current())
            }
            Rule::Any(rules) | Rule::All(rules) => self.rng.choice(rules).and_then(|rule| self.suggested(rule)),
            _ => None,
        }
    }

    fn change(&mut self, text: &str, other: &str) -> String {
        let mut letters: Vec<char> = text.chars().collect();
        let at = self.rng.usize(..=letters.len());
        let new = self.rng.choice(Vec::from_iter(CHARACTERS.chars())).unwrap_or('a');
        match self.rng.u8(..10) {
            0 | 1 => letters.insert(at, new),
            2 if at < letters.len() => letters[at] = new,
            3 if at < letters.len() => drop(letters.remove(at)),
            4 if at < letters.len() => letters[at] = letters[at].to_ascii_uppercase(),
            5 => letters.truncate(at),
            6 => return if self.rng.bool() { text.to_uppercase() } else { text.to_lowercase() },
            7 => letters.extend([new].into_iter().chain(other.chars())),
            8 => drop(letters.splice(at..at, std::iter::repeat_n(self.rng.alphanumeric(), 1 << self.rng.u8(..9)))),
            _ => letters.insert(if self.rng.bool() { 0 } else { letters.len() }, new),
        }
        letters.into_iter().collect()
    }

    /// As decimal text.
    pub fn number(&mut self, rules: &[Rule]) -> String {
        let landmarks: Vec<f64> = rules.iter().flat_map(landmarks).collect();
        let base = match self.rng.choice(landmarks).filter(|_| self.rng.u8(..4) > 0) {
            Some(landmark) => landmark,
            None => self.rng.i64(-3..10).saturating_mul(10i64.pow(self.rng.u32(..7))) as f64,
        };
        let number = match self.rng.u8(..10) {
            0..3 => base,
            3..7 => base + f64::from(self.rng.i8(-3..=3)),
            7 => base * f64::from(self.rng.i8(-1..=4)),
            8 => (base / 2.0).round(),
            _ => base + f64::from(self.rng.i8(-3..=3)) / 4.0,
        };
        number.to_string()
    }
}

fn landmarks(rule: &Rule) -> Vec<f64> {
    match rule {
        Rule::Range { min, max } => min.iter().chain(max).copied().collect(),
        Rule::NumberOneOf(numbers) | Rule::NumberNoneOf(numbers) => numbers.clone(),
        Rule::MultipleOf(factor) => vec![*factor],
        Rule::Any(rules) | Rule::All(rules) => rules.iter().flat_map(landmarks).collect(),
        _ => Vec::new(),
    }
}
