//! Functions of numbers.

use dashu_int::IBig;

use super::{Failure, Invocation, Outcome, wrong};
use crate::value::{Kind, Number, Type, Value, convert};

/// The real tools refuse a longer range.
const MAX_RANGE: usize = 1024;

pub(super) fn signum(call: &mut Invocation) -> Outcome {
    Ok(Number::count(call.integer(0)?.signum()).into())
}

pub(super) fn log(call: &mut Invocation) -> Outcome {
    // The system's logarithm may differ from Go's in the last digit, and `ceil` would show that.
    from_float(libm::log(float(call, 0)?) / libm::log(float(call, 1)?))
}

pub(super) fn pow(call: &mut Invocation) -> Outcome {
    let (base, exponent) = (float(call, 0)?, float(call, 1)?);
    if exponent == 0.5 {
        return from_float(base.sqrt());
    }
    // Go multiplies by repeated squaring. The last digit of other powers depends on the processor.
    let mut bits = call.number(1)?.to_i64().ok_or(Failure::NotComputed)?.unsigned_abs();
    let (mut power, mut square) = (1.0, base);
    while bits > 0 {
        if bits % 2 == 1 {
            power *= square;
        }
        (square, bits) = (square * square, bits / 2);
    }
    from_float(if exponent < 0.0 { 1.0 / power } else { power })
}

fn float(call: &Invocation, index: usize) -> Outcome<f64> {
    call.number(index).map(Number::to_f64)
}

fn from_float(result: f64) -> Outcome {
    Number::approximate(result)
        .map(Value::from)
        .ok_or_else(|| Failure::WrongValue(None, "the result is no real number".into()))
}

pub(super) fn max(call: &mut Invocation) -> Outcome {
    extreme(call.arguments.iter().filter_map(Value::as_number).max())
}

pub(super) fn min(call: &mut Invocation) -> Outcome {
    extreme(call.arguments.iter().filter_map(Value::as_number).min())
}

fn extreme(found: Option<&Number>) -> Outcome {
    found.cloned().map(Value::from).ok_or_else(|| Failure::WrongValue(None, "it needs at least one number".into()))
}

pub(super) fn parseint(call: &mut Invocation) -> Outcome {
    /// Past this the result has more bits than a number keeps.
    const MAX_DIGITS: usize = 80;
    match call[0].ty() {
        Type::Dynamic => return Err(Failure::Unknown),
        Type::String if call.has_unknown() => return Ok(Value::unknown(Type::Number)),
        Type::String => {}
        _ => return Err(call.wrong_type(0, "a string")),
    }
    let (text, base) = (call.text(0)?, call.integer(1)?);
    if !(2..=62).contains(&base) {
        return Err(wrong(1, "the base must be from 2 to 62"));
    }
    let digit = |byte: u8| match byte {
        b'A'..=b'Z' if base > 36 => Some(i64::from(byte - b'A') + 36),
        _ => char::from(byte).to_digit(36).map(i64::from),
    };
    let digits = text.strip_prefix(['+', '-']).unwrap_or(text).bytes();
    let digits: Option<Vec<_>> = digits.map(|byte| digit(byte).filter(|digit| *digit < base)).collect();
    match digits.filter(|digits| !digits.is_empty()) {
        None => Err(wrong(0, format!("{text:?} is no whole number in base {base}"))),
        Some(digits) if digits.len() > MAX_DIGITS => Err(Failure::NotComputed),
        Some(digits) => {
            let magnitude = digits.into_iter().fold(IBig::ZERO, |sum, digit| sum * base + digit);
            Ok(Number::from(if text.starts_with('-') { -magnitude } else { magnitude }).into())
        }
    }
}

pub(super) fn range(call: &mut Invocation) -> Outcome {
    let numbers: Vec<_> = call.arguments.iter().filter_map(Value::as_number).cloned().collect();
    let unit = |start: &Number, end: &Number| Number::count(if end < start { -1 } else { 1 });
    let (mut next, end, step) = match numbers.as_slice() {
        [end] => (Number::ZERO, end, unit(&Number::ZERO, end)),
        [start, end] => (start.clone(), end, unit(start, end)),
        [start, end, step] => (start.clone(), end, step.clone()),
        _ => return Err(Failure::WrongType(None, "it takes one, two or three numbers".into())),
    };
    if if step.is_negative() { *end > next } else { *end < next } {
        return Err(wrong(1, "the step leads away from this end"));
    }
    call.charge(if numbers.iter().all(|number| number.to_i64().is_some()) { 0 } else { 20 * MAX_RANGE })?;
    let mut items = Vec::new();
    while if step.is_negative() { next > *end } else { next < *end } {
        if items.len() == MAX_RANGE {
            return Err(Failure::WrongValue(
                None,
                format!("the range would have more than {MAX_RANGE} elements").into(),
            ));
        }
        let following = next.add(&step).ok_or(Failure::NotComputed)?;
        items.push(std::mem::replace(&mut next, following).into());
    }
    Ok(Value::list(Type::Number, items))
}

pub(super) fn sum(call: &mut Invocation) -> Outcome {
    let items = match &call[0].kind {
        Kind::Unknown(Type::Dynamic) => return Err(Failure::Unknown),
        Kind::Unknown(_) => return Ok(Value::unknown(Type::Number)),
        _ => call[0].as_slice().ok_or_else(|| call.wrong_type(0, "a list, set or tuple"))?,
    };
    if items.is_empty() {
        return Err(wrong(0, "it is empty"));
    }
    if !call[0].is_wholly_known() {
        return Ok(Value::unknown(Type::Number));
    }
    let mut total = Number::ZERO;
    for item in items {
        let item = convert(item, &Type::Number).map_err(|error| wrong(0, format!("in each element, {error}")))?;
        let number = item.as_number().ok_or_else(|| wrong(0, "no element may be null"))?;
        total = total.add(number).ok_or_else(|| wrong(0, "opposite infinities have no sum"))?;
    }
    Ok(total.into())
}
