//! What an unquoted scalar means in YAML 1.1. Dates and times stay text.

use std::borrow::Cow;

use super::Kind;

pub(crate) fn resolve(text: &str) -> Kind {
    match text {
        "" | "~" | "null" | "Null" | "NULL" => Kind::Null,
        "true" | "True" | "TRUE" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" => Kind::Bool(true),
        "false" | "False" | "FALSE" | "no" | "No" | "NO" | "off" | "Off" | "OFF" => Kind::Bool(false),
        _ if is_number(text) => Kind::Number(text.into()),
        _ => Kind::String(text.into()),
    }
}

/// The text of a [`Kind::Number`] in base ten, without `_` or `+`.
pub(crate) fn decimal(text: &str) -> Cow<'_, str> {
    let text = text.strip_prefix('+').unwrap_or(text);
    let (sign, unsigned) = text.strip_prefix('-').map_or(("", text), |rest| ("-", rest));
    match radix(unsigned) {
        Some((radix, digits)) => u128::from_str_radix(&digits.replace('_', ""), radix)
            .map_or(Cow::Borrowed(text), |value| format!("{sign}{value}").into()),
        None if text.contains('_') => text.replace('_', "").into(),
        None => text.into(),
    }
}

/// The base and digits of a whole number that is not written in base ten.
fn radix(unsigned: &str) -> Option<(u32, &str)> {
    match unsigned.as_bytes() {
        [b'0', b'x', ..] => Some((16, &unsigned[2..])),
        [b'0', b'b', ..] => Some((2, &unsigned[2..])),
        [b'0', b'0'..=b'9' | b'_', ..] if !unsigned.contains('.') => Some((8, &unsigned[1..])),
        _ => None,
    }
}

fn is_number(text: &str) -> bool {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    if !unsigned.starts_with(|first: char| first.is_ascii_digit() || first == '.') {
        return false;
    }
    let are_digits = |text: &str, radix| text.chars().all(|digit| digit.is_digit(radix) || digit == '_');
    if let Some((radix, digits)) = radix(unsigned) {
        return !digits.is_empty() && are_digits(digits, radix);
    }
    let Some((whole, rest)) = unsigned.split_once('.') else { return are_digits(unsigned, 10) };
    let (fraction, exponent) = rest.split_once(['e', 'E']).unwrap_or((rest, "+0"));
    (!whole.is_empty() || fraction.starts_with(|first: char| first.is_ascii_digit()))
        && are_digits(whole, 10)
        && are_digits(fraction, 10)
        && exponent.strip_prefix(['+', '-']).is_some_and(|digits| digits.parse::<u32>().is_ok())
}
