//! Provider versions, and constraints on them.

use std::cmp::Ordering;
use std::fmt;

use serde::{Deserialize, Serialize};

/// A semantic version. Build metadata is dropped.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Version {
    pub major: u64,
    pub minor: u64,
    pub patch: u64,
    /// What follows the dash of a pre-release.
    pub pre: Option<String>,
}

impl Version {
    pub const fn new(major: u64, minor: u64, patch: u64) -> Self {
        Self { major, minor, patch, pre: None }
    }

    /// Missing numbers are 0. The error says what is wrong with the text.
    pub fn parse(text: &str) -> Result<Self, String> {
        Self::parse_counting(text).map(|(version, _)| version)
    }

    /// Also gives how many numbers were written.
    fn parse_counting(text: &str) -> Result<(Self, usize), String> {
        let invalid = || format!("`{text}` is not a version such as 5.82.2");
        let (rest, build) = split_off(text, '+');
        let (numbers, pre) = split_off(rest, '-');
        let parts: Vec<u64> =
            numbers.split('.').map(|part| part.parse().map_err(|_| invalid())).collect::<Result<_, _>>()?;
        if parts.len() > 3 || ![pre, build].into_iter().flatten().all(is_label) {
            return Err(invalid());
        }
        let part = |index: usize| parts.get(index).copied().unwrap_or(0);
        Ok((Self { pre: pre.map(str::to_owned), ..Self::new(part(0), part(1), part(2)) }, parts.len()))
    }

    /// Whether this version's schema stands for `other`: it is the same, or an earlier patch of the same minor.
    pub fn covers(&self, other: &Version) -> bool {
        let is_release = self.pre.is_none() && other.pre.is_none();
        self == other
            || (is_release && (self.major, self.minor) == (other.major, other.minor) && other.patch < self.patch)
    }

    pub(super) fn first_of_minor(&self) -> Self {
        Self::new(self.major, self.minor, 0)
    }

    pub(super) fn next_major(&self) -> Self {
        Self::new(self.major.saturating_add(1), 0, 0)
    }

    pub(super) fn next_minor(&self) -> Self {
        Self::new(self.major, self.minor.saturating_add(1), 0)
    }

    /// The first release that is later than this version.
    fn next_release(&self) -> Self {
        Self::new(self.major, self.minor, self.patch.saturating_add(self.pre.is_none().into()))
    }
}

fn split_off(text: &str, separator: char) -> (&str, Option<&str>) {
    text.split_once(separator).map_or((text, None), |(before, after)| (before, Some(after)))
}

fn is_label(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-~".contains(&byte))
}

impl Ord for Version {
    fn cmp(&self, other: &Self) -> Ordering {
        fn identifiers(version: &Version) -> impl Iterator<Item = (Result<u64, ()>, &str)> {
            version.pre.iter().flat_map(|pre| pre.split('.')).map(|part| (part.parse().map_err(drop), part))
        }
        let key = |version: &Self| (version.major, version.minor, version.patch, version.pre.is_none());
        key(self).cmp(&key(other)).then_with(|| identifiers(self).cmp(identifiers(other)))
    }
}

impl PartialOrd for Version {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}.{}", self.major, self.minor, self.patch)?;
        self.pre.iter().try_for_each(|pre| write!(f, "-{pre}"))
    }
}

/// A version constraint such as `>= 5.0, < 7`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct VersionConstraint {
    text: String,
    bounds: Vec<Bound>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Bound {
    Exactly(Version),
    Not(Version),
    Above(Version),
    AtLeast(Version),
    Below(Version),
    AtMost(Version),
}

/// Splits off the operator. Longer operators come first, so that `>=` is not read as `>`.
fn operator_of(clause: &str) -> (&'static str, &str) {
    let operators = ["~>", ">=", "<=", "!=", ">", "<", "="];
    operators.into_iter().find_map(|operator| Some((operator, clause.strip_prefix(operator)?))).unwrap_or(("=", clause))
}

fn malformed(text: &str) -> String {
    format!("`{text}` is not a version constraint such as `~> 5.0` or `>= 5.0, < 7.0`")
}

impl VersionConstraint {
    /// Reads a provider's constraint, as strictly as `init` does.
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut bounds = Vec::new();
        for clause in text.split(',') {
            let (operator, rest) = operator_of(clause.trim());
            let rest = rest.strip_prefix(' ').unwrap_or(rest);
            let (version, numbers) = Version::parse_counting(rest).map_err(|_| match rest.strip_prefix('v') {
                Some(bare) if Version::parse(bare).is_ok() => {
                    format!("a provider version takes no `v`: write `{bare}`")
                }
                _ => malformed(text),
            })?;
            if operator == "~>" {
                bounds.push(Bound::Below(if numbers == 3 { version.next_minor() } else { version.next_major() }));
            }
            bounds.push(match operator {
                "~>" | ">=" => Bound::AtLeast(version),
                "<=" => Bound::AtMost(version),
                "!=" => Bound::Not(version),
                ">" => Bound::Above(version),
                "<" => Bound::Below(version),
                _ => Bound::Exactly(version),
            });
        }
        Ok(Self { text: text.trim().to_owned(), bounds })
    }

    /// Reads the looser syntax of `required_version` and of a module's `version`.
    ///
    /// A clause with a pre-release or a fourth number admits everything, since we cannot prove what it refuses.
    pub fn parse_loose(text: &str) -> Result<Self, String> {
        let mut bounds = Vec::new();
        for clause in text.split(',') {
            let (operator, version) = operator_of(clause.trim());
            let version = version.trim_start();
            let version = version.strip_prefix('v').unwrap_or(version);
            let numbers = version.split(|c: char| !c.is_ascii_digit() && c != '.').next().unwrap_or_default();
            let suffix = &version[numbers.len()..];
            if numbers.split('.').any(str::is_empty) || !suffix.split('+').all(|part| part.is_empty() || is_label(part))
            {
                return Err(malformed(text));
            }
            // Here `~> 1` has no upper bound.
            let operator = if operator == "~>" && !numbers.contains('.') { ">=" } else { operator };
            if let (Ok(plain), "") = (Self::parse(&format!("{operator}{numbers}")), suffix) {
                bounds.extend(plain.bounds);
            }
        }
        Ok(Self { text: text.trim().to_owned(), bounds })
    }

    pub fn admits_release(&self, [major, minor, patch]: [u32; 3]) -> bool {
        self.admits(&Version::new(major.into(), minor.into(), patch.into()))
    }

    /// What satisfies every one of `constraints`.
    pub(super) fn all<'a>(constraints: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut distinct: Vec<&Self> = constraints.into_iter().collect();
        distinct.sort_by_key(|constraint| &constraint.text);
        distinct.dedup();
        Self {
            text: distinct.iter().map(|constraint| constraint.text.as_str()).collect::<Vec<_>>().join(", "),
            bounds: distinct.iter().flat_map(|constraint| &constraint.bounds).cloned().collect(),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.bounds.is_empty()
    }

    pub(super) fn admits(&self, version: &Version) -> bool {
        self.bounds.iter().all(|bound| match bound {
            Bound::Exactly(limit) => version == limit,
            Bound::Not(limit) => version != limit,
            Bound::Above(limit) => version > limit,
            Bound::AtLeast(limit) => version >= limit,
            Bound::Below(limit) => version < limit,
            Bound::AtMost(limit) => version <= limit,
        })
    }

    /// The earliest admitted version that is not before `floor`. A pre-release counts only where it is named exactly.
    pub(super) fn earliest_from(&self, floor: &Version) -> Option<Version> {
        let mut candidate = floor.clone();
        let mut excluded = Vec::new();
        for bound in &self.bounds {
            match bound {
                Bound::Exactly(limit) => return (limit >= floor && self.admits(limit)).then(|| limit.clone()),
                Bound::AtLeast(limit) => candidate = candidate.max(limit.clone()),
                Bound::Above(limit) => candidate = candidate.max(limit.next_release()),
                Bound::Not(limit) => excluded.push(limit),
                Bound::Below(_) | Bound::AtMost(_) => {}
            }
        }
        candidate.pre = None;
        excluded.sort();
        for limit in excluded {
            if *limit == candidate {
                candidate = candidate.next_release();
            }
        }
        self.admits(&candidate).then_some(candidate)
    }

    /// Whether it admits a version that the schema of `known` stands for.
    pub(super) fn admits_covered_by(&self, known: &Version) -> bool {
        self.earliest_from(&known.first_of_minor().min(known.clone())).is_some_and(|earliest| known.covers(&earliest))
    }
}

impl fmt::Display for VersionConstraint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("~> 5", "5.100.0", "6.0.0")]
    #[case("~> 5.1", "5.100.0", "5.0.9")]
    #[case("~>5.1.2", "5.1.9", "5.2.0")]
    #[case("3.9", "3.9.0", "3.9.1")]
    #[case("> 3", "3.0.1", "3.0.0")]
    #[case("<= 3", "3.0.0", "3.0.1")]
    #[case(" >= 3 , < 4, != 3.5.0 ", "3.5.1", "3.5.0")]
    #[case("= 6.0.0-beta2", "6.0.0-beta2", "6.0.0")]
    #[case("> 1.0.0-rc.9", "1.0.0-rc.10", "1.0.0-beta")]
    fn admits_and_refuses(#[case] constraint: &str, #[case] inside: &str, #[case] outside: &str) {
        let constraint = VersionConstraint::parse(constraint).unwrap();
        assert!(constraint.admits(&Version::parse(inside).unwrap()));
        assert!(!constraint.admits(&Version::parse(outside).unwrap()));
    }

    #[rstest]
    #[case("", false)]
    #[case(">= 3.9,", false)]
    #[case("== 3.9.0", false)]
    #[case("=> 3.0", false)]
    #[case("3.*", false)]
    #[case(">= 3.0 < 4", false)]
    #[case("v3.9.0", true)]
    #[case("~> 3.9.0.0", true)]
    #[case(">=  3.9", true)]
    #[case(">= 3.0.0beta", true)]
    fn refuses_what_init_refuses(#[case] text: &str, #[case] is_loosely_valid: bool) {
        assert!(VersionConstraint::parse(text).is_err());
        assert_eq!(VersionConstraint::parse_loose(text).is_ok(), is_loosely_valid);
    }

    #[rstest]
    #[case("< 2", Some("0.0.0"))]
    #[case("> 5.1, != 5.1.2, != 5.1.1", Some("5.1.3"))]
    #[case(">= 5, 6.0.0-beta1", Some("6.0.0-beta1"))]
    #[case("~> 5.0, >= 6", None)]
    #[case("> 1.0.0, < 1.0.1", None)]
    #[case("1.0.0, 1.0.1", None)]
    fn finds_the_earliest_version(#[case] constraint: &str, #[case] expected: Option<&str>) {
        let earliest = VersionConstraint::parse(constraint).unwrap().earliest_from(&Version::default());
        assert_eq!(earliest.map(|version| version.to_string()).as_deref(), expected);
    }
}
