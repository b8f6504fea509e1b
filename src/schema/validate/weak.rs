//! The plugin SDK's weak decoding of single values.

use super::coerce::Primitive;
use crate::value::{Kind, Number, Type, Value};

/// Only as a map's value does a bool or a fraction become an integer.
pub(super) fn decode(value: &Value, to: Primitive, is_in_map: bool) -> Option<Value> {
    match (to, &value.kind) {
        (Primitive::Bool, Kind::Number(number)) => Some((number.to_f64() != 0.0).into()),
        (Primitive::Bool, Kind::String(text)) => match text.as_str() {
            "1" | "t" | "T" | "true" | "TRUE" | "True" => Some(true.into()),
            "0" | "f" | "F" | "false" | "FALSE" | "False" | "" => Some(false.into()),
            _ => None,
        },
        (Primitive::Int | Primitive::Float, Kind::String(text)) if text.is_empty() => Some(0.into()),
        (Primitive::Int, Kind::Bool(flag)) if is_in_map => Some(i64::from(*flag).into()),
        (Primitive::Int, Kind::Number(number)) if is_in_map => Some((number.to_f64() as i64).into()),
        (Primitive::Int, Kind::Number(_)) => Some(value.clone()),
        (Primitive::Int, Kind::String(text)) => go_integer(text).map(Value::from),
        (Primitive::Float, Kind::Bool(flag)) => Some(i64::from(*flag).into()),
        (Primitive::Float, Kind::String(text)) => {
            // No value is NaN, and no rule could say anything of it.
            let number = Number::from_f64(go_float(text)?);
            Some(number.map_or(Value::unknown(Type::Number), |number| Kind::Number(number).into()))
        }
        (Primitive::String, Kind::Bool(flag)) => Some(if *flag { "1" } else { "0" }.into()),
        (Primitive::String, Kind::Number(number)) => Some(number.to_string().as_str().into()),
        _ => None,
    }
}

fn split_sign(text: &str) -> (bool, &str) {
    (text.starts_with('-'), text.strip_prefix(['+', '-']).unwrap_or(text))
}

/// In lower case and without underscores, which may stand only between digits or after a base prefix.
fn normalized(text: &str) -> Option<String> {
    let text = text.to_ascii_lowercase();
    let (bytes, is_hex) = (text.as_bytes(), text.starts_with("0x"));
    let has_prefix = is_hex || text.starts_with("0o") || text.starts_with("0b");
    let is_digit =
        |at: usize| bytes.get(at).is_some_and(|it| it.is_ascii_digit() || (is_hex && it.is_ascii_hexdigit()));
    let is_sound = |at: usize| at > 0 && (is_digit(at - 1) || (has_prefix && at == 2)) && is_digit(at + 1);
    let is_unsigned = !text.starts_with(['+', '-']);
    (is_unsigned && text.match_indices('_').all(|(at, _)| is_sound(at))).then(|| text.replace('_', ""))
}

fn go_integer(text: &str) -> Option<i64> {
    let (is_negative, text) = split_sign(text);
    let text = normalized(text)?;
    let (radix, digits) = [(16, "0x"), (8, "0o"), (2, "0b")]
        .into_iter()
        .find_map(|(radix, prefix)| Some((radix, text.strip_prefix(prefix)?)))
        .unwrap_or((if text.starts_with('0') { 8 } else { 10 }, &text));
    let size = i128::from(u64::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))?);
    i64::try_from(if is_negative { -size } else { size }).ok()
}

fn go_float(text: &str) -> Option<f64> {
    if text.eq_ignore_ascii_case("nan") {
        return Some(f64::NAN);
    }
    let (is_negative, text) = split_sign(text);
    let text = normalized(text)?;
    let size = match text.strip_prefix("0x") {
        Some(digits) => hexadecimal_float(digits)?,
        None => text.parse().ok()?,
    };
    (size.is_finite() || text.starts_with("inf")).then_some(if is_negative { -size } else { size })
}

fn hexadecimal_float(text: &str) -> Option<f64> {
    let (mantissa, exponent) = text.split_once('p')?;
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let mut digits = whole.chars().chain(fraction.chars()).peekable();
    digits.peek()?;
    let size = digits.try_fold(0.0, |size, digit| Some(size * 16.0 + f64::from(digit.to_digit(16)?)))?;
    Some(size * (f64::from(exponent.parse::<i32>().ok()?) - 4.0 * fraction.len() as f64).exp2())
}
