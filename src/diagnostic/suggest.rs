//! The nearest known name to a misspelt one.

/// Longer text is no misspelt name, and comparing it would take quadratic time.
const MAX_NAME_BYTES: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Suggestion<'a> {
    pub name: &'a str,
    /// No other candidate is near, so a tool may apply this one unasked.
    pub is_sole: bool,
}

pub(crate) fn nearest<'a>(wrong: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<Suggestion<'a>> {
    if wrong.len() > MAX_NAME_BYTES {
        return None;
    }
    let reach = (wrong.len() / 3).clamp(1, 2);
    let wrong_letters = letters(wrong);
    let mut best: Option<(usize, &str)> = None;
    let mut near_count = 0;
    for name in candidates {
        // Each edit changes the length by at most one, and the set of letters by at most two.
        let may_be_near = name.len().abs_diff(wrong.len()) <= reach
            && (letters(name) ^ wrong_letters).count_ones() as usize <= 2 * reach;
        if !may_be_near || name == wrong || best.is_some_and(|(_, found)| found == name) {
            continue;
        }
        let distance = if name.eq_ignore_ascii_case(wrong) { 0 } else { strsim::osa_distance(wrong, name) };
        if distance <= reach && distance < wrong.len() {
            near_count += 1;
            best = Some(best.map_or((distance, name), |found| found.min((distance, name))));
        }
    }
    best.map(|(_, name)| Suggestion { name, is_sole: near_count == 1 })
}

fn letters(name: &str) -> u64 {
    name.bytes().fold(0, |set, byte| set | 1 << (byte.to_ascii_lowercase() % 64))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("idd", &["id", "arn"], Some(("id", true)))]
    #[case("cidr_blok", &["cidr_blocks", "cidr_block"], Some(("cidr_block", false)))]
    #[case("nmae", &["name"], Some(("name", true)))]
    #[case("http", &["HTTP", "TCP"], Some(("HTTP", true)))]
    #[case("x", &["y"], None)]
    #[case("region", &["zone"], None)]
    fn picks_the_nearest(#[case] wrong: &str, #[case] names: &[&str], #[case] expected: Option<(&str, bool)>) {
        assert_eq!(nearest(wrong, names.iter().copied()).map(|found| (found.name, found.is_sole)), expected);
    }
}
