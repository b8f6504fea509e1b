//! Numbers: 64-bit integers, and beyond them binary floats of 512 bits.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use dashu_float::round::mode::HalfEven;
use dashu_float::{Context, FBig, Repr};
use dashu_int::IBig;
use dashu_int::ops::{BitTest, UnsignedAbs};

type Float = FBig<HalfEven, 2>;

const PRECISION: usize = 512;
const CONTEXT: Context<HalfEven> = Context::new(PRECISION);
/// Enough decimal digits to tell any two floats apart.
const MAX_DIGITS: usize = 157;
/// Magnitudes beyond two to this power become infinite or zero, which bounds the cost of printing them.
const MAX_EXPONENT: isize = 1 << 14;

/// Each number has one form, so that derived equality is numeric equality.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Number(Form);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Form {
    Small(i64),
    Large(Arc<Float>),
    Infinite { negative: bool },
}

impl From<i64> for Number {
    fn from(value: i64) -> Self {
        Self(Form::Small(value))
    }
}

impl From<IBig> for Number {
    fn from(value: IBig) -> Self {
        Self::from_float(CONTEXT.convert_int(value).value())
    }
}

impl Number {
    pub const ZERO: Number = Number(Form::Small(0));

    /// Decimal text, as a literal or a conversion from a string takes it.
    pub fn parse(text: &str) -> Option<Number> {
        if let Ok(small) = text.parse::<i64>() {
            return Some(small.into());
        }
        let negative = text.starts_with('-');
        let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
        if matches!(unsigned, "Inf" | "inf") {
            return Some(Self::infinity(negative));
        }
        let (mantissa, exponent) = match unsigned.split_once(['e', 'E', 'p', 'P']) {
            Some((mantissa, exponent)) => (mantissa, exponent.parse::<i32>().ok()? as isize),
            None => (unsigned, 0),
        };
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let digits = [whole, fraction].concat();
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let (twos, tens) = if unsigned.contains(['p', 'P']) { (exponent, 0) } else { (0, exponent) };
        let digits = digits.trim_start_matches('0');
        let kept = &digits[..digits.len().min(4 * MAX_DIGITS)];
        let tens = tens - fraction.len() as isize + (digits.len() - kept.len()) as isize;
        let magnitude = Self::scaled(kept.parse().unwrap_or(IBig::ZERO), twos, tens);
        Some(if negative { magnitude.negate() } else { magnitude })
    }

    /// The number that prints as `value` does. `None` for NaN.
    pub fn from_f64(value: f64) -> Option<Number> {
        Self::parse(&format!("{value:e}"))
    }

    pub fn is_whole(&self) -> bool {
        match &self.0 {
            Form::Small(_) => true,
            Form::Large(float) => float.repr().is_int(),
            Form::Infinite { .. } => false,
        }
    }

    pub fn is_infinite(&self) -> bool {
        matches!(self.0, Form::Infinite { .. })
    }

    pub fn is_negative(&self) -> bool {
        *self < Self::ZERO
    }

    /// `None` unless it is whole and fits.
    pub fn to_i64(&self) -> Option<i64> {
        if let Form::Small(value) = self.0 { Some(value) } else { None }
    }

    pub fn to_f64(&self) -> f64 {
        match &self.0 {
            Form::Small(value) => *value as f64,
            Form::Large(float) => float.to_f64().value(),
            Form::Infinite { negative: true } => f64::NEG_INFINITY,
            Form::Infinite { negative: false } => f64::INFINITY,
        }
    }

    /// `None` unless it is whole.
    pub fn to_integer(&self) -> Option<IBig> {
        self.float().filter(|_| self.is_whole()).map(|float| float.to_int().value())
    }

    /// Roughly how many times slower it is to print than a small integer.
    pub fn printing_cost(&self) -> usize {
        if let Form::Large(float) = &self.0 { 500 + 2 * magnitude(float).unsigned_abs() } else { 1 }
    }

    pub fn negate(&self) -> Number {
        match &self.0 {
            Form::Small(value) => value.checked_neg().map_or_else(|| (-IBig::from(*value)).into(), Self::from),
            Form::Large(float) => Self::from_float(-Float::clone(float)),
            Form::Infinite { negative } => Self::infinity(!negative),
        }
    }

    /// `None` for opposite infinities.
    pub fn add(&self, other: &Number) -> Option<Number> {
        if let Some(sum) = self.small_with(other, i64::checked_add) {
            return Some(sum);
        }
        match (self.float(), other.float()) {
            (Some(a), Some(b)) => Some(Self::from_float(CONTEXT.add(a.repr(), b.repr()).ok()?.value())),
            (Some(_), None) => Some(other.clone()),
            (None, Some(_)) => Some(self.clone()),
            (None, None) => (self == other).then(|| self.clone()),
        }
    }

    /// `None` for zero times infinity.
    pub fn multiply(&self, other: &Number) -> Option<Number> {
        if let Some(product) = self.small_with(other, i64::checked_mul) {
            return Some(product);
        }
        match (self.float(), other.float()) {
            (Some(a), Some(b)) => Some(Self::from_float(CONTEXT.mul(a.repr(), b.repr()).ok()?.value())),
            _ if *self == Self::ZERO || *other == Self::ZERO => None,
            _ => Some(Self::infinity(self.is_negative() != other.is_negative())),
        }
    }

    /// `None` for zero by zero and infinity by infinity.
    pub fn divide(&self, other: &Number) -> Option<Number> {
        if let Some(exact) = self.small_with(other, |a, b| (a.checked_rem(b)? == 0).then(|| a / b)) {
            return Some(exact);
        }
        match (self.float(), other.float()) {
            _ if *other == Self::ZERO => (*self != Self::ZERO).then(|| Self::infinity(self.is_negative())),
            (Some(a), Some(b)) => Some(Self::from_float(CONTEXT.div(a.repr(), b.repr()).ok()?.value())),
            (Some(_), None) => Some(Self::ZERO),
            (None, Some(_)) => Some(Self::infinity(self.is_negative() != other.is_negative())),
            (None, None) => None,
        }
    }

    /// Has the sign of `self`. Anything modulo zero is itself.
    pub fn modulo(&self, other: &Number) -> Option<Number> {
        if let Some(rest) = self.small_with(other, i64::checked_rem) {
            Some(rest)
        } else if self.is_infinite() || other.is_infinite() {
            self.multiply(other)
        } else if *other == Self::ZERO {
            Some(self.clone())
        } else {
            self.add(&self.divide(other)?.rounded(Float::trunc).multiply(other)?.negate())
        }
    }

    pub fn floor(&self) -> Number {
        self.rounded(Float::floor)
    }

    pub fn ceil(&self) -> Number {
        self.rounded(Float::ceil)
    }

    /// The magnitude times ten to the power `tens`, rounded half to even. Zero for an infinity.
    pub fn shifted_digits(&self, tens: isize) -> IBig {
        let Some(float) = self.float() else { return IBig::ZERO };
        let (significand, twos) = float.into_repr().into_parts();
        let (numerator, denominator) = ratio(significand.unsigned_abs().into(), twos, tens);
        let quotient = &numerator / &denominator;
        match ((numerator % &denominator) << 1).cmp(&denominator) {
            Ordering::Greater => quotient + 1,
            Ordering::Equal if quotient.bit(0) => quotient + 1,
            _ => quotient,
        }
    }

    /// The first `count` significant digits of the magnitude, and the power of ten of the first one.
    pub fn significant_digits(&self, count: usize) -> (String, isize) {
        let Some(float) = self.float().filter(|_| *self != Self::ZERO) else { return ("0".repeat(count), 0) };
        let mut power = (magnitude(&float) as f64 * std::f64::consts::LOG10_2).floor() as isize - 1;
        loop {
            let digits = self.shifted_digits(count as isize - 1 - power).to_string();
            if digits.len() <= count {
                return (digits, power);
            }
            power += 1;
        }
    }

    /// The fewest significant digits that read back as this number, as [`Self::significant_digits`] gives them.
    pub fn shortest_digits(&self) -> (String, isize) {
        let unsigned = if self.is_negative() { self.negate() } else { self.clone() };
        let (mut low, mut high) = (1, MAX_DIGITS);
        while low < high {
            let count = (low + high) / 2;
            let (digits, power) = self.significant_digits(count);
            if Self::scaled(digits.parse().unwrap_or(IBig::ZERO), 0, power + 1 - count as isize) == unsigned {
                high = count;
            } else {
                low = count + 1;
            }
        }
        self.significant_digits(low)
    }

    fn infinity(negative: bool) -> Self {
        Self(Form::Infinite { negative })
    }

    /// `digits` (not negative) times the given powers of two and ten.
    fn scaled(digits: IBig, twos: isize, tens: isize) -> Self {
        if digits == IBig::ZERO || twos.min(tens) < -MAX_EXPONENT {
            return Self::ZERO;
        }
        if twos.max(tens) > MAX_EXPONENT {
            return Self::infinity(false);
        }
        let (numerator, denominator) = ratio(digits, twos, tens);
        let quotient = CONTEXT.div(&Repr::<2>::new(numerator, 0), &Repr::new(denominator, 0));
        quotient.map_or(Self::ZERO, |rounded| Self::from_float(rounded.value()))
    }

    fn from_float(float: Float) -> Self {
        let bits = magnitude(&float);
        if *float.repr().significand() == IBig::ZERO || bits < -MAX_EXPONENT {
            Self::ZERO
        } else if bits > MAX_EXPONENT {
            Self::infinity(*float.repr().significand() < IBig::ZERO)
        } else if bits <= 64
            && float.repr().is_int()
            && let Ok(small) = i64::try_from(float.to_int().value())
        {
            small.into()
        } else {
            Self(Form::Large(Arc::new(float)))
        }
    }

    fn float(&self) -> Option<Float> {
        match &self.0 {
            Form::Small(value) => Some(CONTEXT.convert_int(IBig::from(*value)).value()),
            Form::Large(float) => Some(Float::clone(float)),
            Form::Infinite { .. } => None,
        }
    }

    fn small_with(&self, other: &Number, operation: impl Fn(i64, i64) -> Option<i64>) -> Option<Number> {
        operation(self.to_i64()?, other.to_i64()?).map(Self::from)
    }

    fn rounded(&self, round: impl Fn(&Float) -> Float) -> Number {
        if let Form::Large(float) = &self.0 { Self::from_float(round(float)) } else { self.clone() }
    }
}

/// How many bits stand before the point.
fn magnitude(float: &Float) -> isize {
    float.repr().exponent().saturating_add(float.repr().digits() as isize)
}

/// `value` times the given powers of two and ten, as an exact fraction.
fn ratio(value: IBig, twos: isize, tens: isize) -> (IBig, IBig) {
    let factor = |twos: isize, tens: isize| IBig::from(10).pow(tens.max(0) as usize) << twos.max(0) as usize;
    (value * factor(twos, tens), factor(-twos, -tens))
}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        let rank = |number: &Number| match number.0 {
            Form::Infinite { negative: true } => -1,
            Form::Infinite { negative: false } => 1,
            _ => 0,
        };
        match (&self.0, &other.0) {
            (Form::Small(a), Form::Small(b)) => a.cmp(b),
            _ => rank(self).cmp(&rank(other)).then_with(|| self.float().cmp(&other.float())),
        }
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The shortest decimal, with no exponent.
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Form::Small(value) => value.fmt(f),
            Form::Infinite { negative } => f.write_str(if negative { "-Inf" } else { "+Inf" }),
            Form::Large(_) => {
                let sign = if self.is_negative() { "-" } else { "" };
                let (digits, power) = self.shortest_digits();
                match usize::try_from(power + 1) {
                    Ok(whole) if whole >= digits.len() => write!(f, "{sign}{digits:0<whole$}"),
                    Ok(whole @ 1..) => write!(f, "{sign}{}.{}", &digits[..whole], &digits[whole..]),
                    _ => write!(f, "{sign}0.{}{digits}", "0".repeat(power.unsigned_abs() - 1)),
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("1.50", Some("1.5"))]
    #[case("-.025", Some("-0.025"))]
    #[case("1.e3", Some("1000"))]
    #[case("1p4", Some("16"))]
    #[case("1e30", Some("1000000000000000000000000000000"))]
    #[case("18446744073709551617", Some("18446744073709551617"))]
    #[case("1e999999999", Some("+Inf"))]
    #[case("0x10", None)]
    #[case(" 1", None)]
    #[case(".", None)]
    fn reads_and_prints(#[case] text: &str, #[case] expected: Option<&str>) {
        assert_eq!(Number::parse(text).map(|number| number.to_string()).as_deref(), expected);
    }

    #[rstest]
    #[case("0.1", Number::add, "0.2", Some("0.3"))]
    #[case("9223372036854775807", Number::add, "1", Some("9223372036854775808"))]
    #[case("1", Number::divide, "0", Some("+Inf"))]
    #[case("0", Number::divide, "0", None)]
    #[case("5", Number::modulo, "0", Some("5"))]
    #[case("-5.5", Number::modulo, "2", Some("-1.5"))]
    fn computes(
        #[case] left: &str,
        #[case] operation: fn(&Number, &Number) -> Option<Number>,
        #[case] right: &str,
        #[case] expected: Option<&str>,
    ) {
        let result = operation(&Number::parse(left).unwrap(), &Number::parse(right).unwrap());
        assert_eq!(result.map(|number| number.to_string()).as_deref(), expected);
    }
}
