//! Every text that is one small step from a given one. Where a rule is wrong about a single character in a single place,
//! drawn values seldom show it.

use std::collections::BTreeSet;

/// Stand for the letters and digits, and for what is outside of ASCII.
const KINDS: &str = "agzAGZ019ü";
const SPACES: &str = " \t\n";
const URL_ESCAPE: &str = "%20";
/// Of the places where a part of a long text starts or ends, only the last are tried.
const MAX_SEAMS: usize = 4;

pub fn neighbours(text: &str) -> BTreeSet<String> {
    let characters = || (' '..='~').filter(char::is_ascii_punctuation).chain(KINDS.chars()).chain(SPACES.chars());
    let mut found = BTreeSet::from([text.to_uppercase(), text.to_lowercase()]);
    for place in places(text) {
        let (head, tail) = text.split_at(place);
        let rest = tail.get(tail.ceil_char_boundary(1)..).unwrap_or_default();
        found.extend(characters().flat_map(|new| [format!("{head}{new}{tail}"), format!("{head}{new}{rest}")]));
        found.extend([[head, rest].concat(), [head, URL_ESCAPE, tail].concat(), head.into(), tail.into()]);
    }
    found
}

/// Both ends, the middle, and where letters and digits meet other characters.
fn places(text: &str) -> BTreeSet<usize> {
    let pairs = text.chars().zip(text.char_indices().skip(1));
    let seams = pairs.filter(|(before, (_, after))| before.is_alphanumeric() != after.is_alphanumeric());
    let seams = Vec::from_iter(seams.map(|(_, (place, _))| place));
    seams.into_iter().rev().take(MAX_SEAMS).chain([0, text.floor_char_boundary(text.len() / 2), text.len()]).collect()
}
