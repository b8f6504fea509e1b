//! Numbers: 64-bit integers, and beyond them binary floats of up to 512 bits.

use std::cmp::Ordering;
use std::sync::{Arc, OnceLock};

use dashu_float::round::mode::HalfEven;
use dashu_float::{Context, FBig, Repr};
use dashu_int::IBig;

mod digits;

type Float = FBig<HalfEven, 2>;

const FULL_PRECISION: u16 = 512;
/// A difference may keep one bit more than a limited context asks for, so sums are exact and then rounded.
const EXACT: Context<HalfEven> = Context::new(0);
/// Enough decimal digits to tell any two floats apart.
const MAX_DIGITS: usize = 157;
/// Magnitudes beyond two to this power become infinite or zero, which bounds the cost of printing them.
const MAX_EXPONENT: isize = 1 << 14;

#[derive(Clone, Debug)]
pub(crate) struct Number {
    form: Form,
    /// The bits that calculations keep: 512 for a literal, 64 for a count and 53 for a power or a logarithm. A
    /// result has the most of its operands, so `length(a) / length(b)` has fewer digits than `1 / 3`.
    precision: u16,
    /// Zero has a sign too, which shows in print.
    has_minus: bool,
}

/// Whole numbers that fit are always `Small`.
#[derive(Clone, Debug)]
enum Form {
    Small(i64),
    Large(Arc<Large>),
    Infinite,
}

#[derive(Debug)]
struct Large {
    float: Float,
    /// Finding the shortest digits is slow.
    digits: OnceLock<(String, isize)>,
}

impl From<i64> for Number {
    fn from(value: i64) -> Self {
        Self { form: Form::Small(value), precision: FULL_PRECISION, has_minus: value < 0 }
    }
}

impl From<IBig> for Number {
    fn from(value: IBig) -> Self {
        let float = Float::from(value);
        let precision = magnitude(&float).clamp(64, FULL_PRECISION as isize);
        Self::from_float(float, precision as u16)
    }
}

impl Number {
    pub const ZERO: Number = Number { form: Form::Small(0), precision: 53, has_minus: false };

    /// A length, a position or a sign that a function gives.
    pub fn count(value: i64) -> Number {
        Self { precision: 64, ..value.into() }
    }

    /// Decimal text, as a literal or a conversion from a string takes it.
    pub fn parse(text: &str) -> Option<Number> {
        if let Ok(small) = text.parse::<i64>() {
            return Some(Self { has_minus: text.starts_with('-'), ..small.into() });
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
        let magnitude = Self::scaled(kept.parse().unwrap_or(IBig::ZERO), twos, tens, FULL_PRECISION);
        Some(if negative { magnitude.negate() } else { magnitude })
    }

    /// The number that is written as `value` prints. `None` for NaN.
    pub fn from_f64(value: f64) -> Option<Number> {
        Self::parse(&format!("{value:e}"))
    }

    /// The result of a calculation in `f64`, which keeps that precision. `None` for NaN.
    pub fn approximate(value: f64) -> Option<Number> {
        if value.is_infinite() {
            return Some(Self::infinity(value < 0.0));
        }
        Some(Self { has_minus: value.is_sign_negative(), ..Self::from_float(Float::try_from(value).ok()?, 53) })
    }

    pub fn is_whole(&self) -> bool {
        match &self.form {
            Form::Small(_) => true,
            Form::Large(large) => large.float.repr().is_int(),
            Form::Infinite => false,
        }
    }

    pub fn is_infinite(&self) -> bool {
        matches!(self.form, Form::Infinite)
    }

    pub fn is_negative(&self) -> bool {
        self.has_minus && !self.is_zero()
    }

    /// Whether it prints with a minus sign, as negative zero does too.
    pub fn has_minus(&self) -> bool {
        self.has_minus
    }

    /// `None` unless it is whole and fits.
    pub fn to_i64(&self) -> Option<i64> {
        if let Form::Small(value) = self.form { Some(value) } else { None }
    }

    pub fn to_f64(&self) -> f64 {
        let value = match &self.form {
            Form::Small(value) => *value as f64,
            Form::Large(large) => large.float.to_f64().value(),
            Form::Infinite => f64::INFINITY,
        };
        value.copysign(if self.has_minus { -1.0 } else { 1.0 })
    }

    /// `None` unless it is whole.
    pub fn to_integer(&self) -> Option<IBig> {
        self.float().filter(|_| self.is_whole()).map(|float| float.to_int().value())
    }

    pub fn abs(&self) -> Number {
        if self.has_minus { self.negate() } else { self.clone() }
    }

    pub fn negate(&self) -> Number {
        let form = match (self.to_i64().and_then(i64::checked_neg), self.is_infinite()) {
            (Some(small), _) => Form::Small(small),
            (None, true) => Form::Infinite,
            (None, false) => self.rounded(|float| -float.clone()).form,
        };
        Self { form, precision: self.precision, has_minus: !self.has_minus }
    }

    /// `None` for opposite infinities.
    pub fn add(&self, other: &Number) -> Option<Number> {
        let precision = self.precision.max(other.precision);
        let sum = match self.small_with(other, i64::checked_add) {
            Some(sum) => sum,
            None => match (self.float(), other.float()) {
                (Some(a), Some(b)) => Self::from_float(EXACT.add(a.repr(), b.repr()).ok()?.value(), precision),
                (Some(_), None) => other.clone(),
                (None, Some(_)) => self.clone(),
                (None, None) => (self == other).then(|| self.clone())?,
            },
        };
        Some(Self { has_minus: sum.is_negative() || (self.has_minus && other.has_minus), ..sum })
    }

    /// `None` for zero times infinity. A product keeps as many bits as it needs.
    pub fn multiply(&self, other: &Number) -> Option<Number> {
        let has_minus = self.has_minus != other.has_minus;
        if let Some(product) = self.small_with(other, i64::checked_mul) {
            return Some(Self { has_minus, ..product });
        }
        let Some((a, b)) = self.float().zip(other.float()) else {
            return (!self.is_zero() && !other.is_zero()).then(|| Self::infinity(has_minus));
        };
        let product = context(FULL_PRECISION).mul(a.repr(), b.repr()).ok()?.value();
        let precision = self.precision.max(other.precision).max(product.repr().digits() as u16);
        Some(Self { has_minus, ..Self::from_float(product, precision) })
    }

    /// `None` for zero by zero and infinity by infinity.
    pub fn divide(&self, other: &Number) -> Option<Number> {
        let (has_minus, precision) = (self.has_minus != other.has_minus, self.precision.max(other.precision));
        if let Some(exact) = self.small_with(other, |a, b| (a.checked_rem(b)? == 0).then(|| a / b)) {
            return Some(Self { has_minus, ..exact });
        }
        let quotient = match (self.float(), other.float()) {
            _ if other.is_zero() => (!self.is_zero()).then(|| Self::infinity(has_minus))?,
            (Some(a), Some(b)) => Self::from_float(context(precision).div(a.repr(), b.repr()).ok()?.value(), precision),
            (Some(_), None) => Self::ZERO,
            (None, Some(_)) => Self::infinity(has_minus),
            (None, None) => return None,
        };
        Some(Self { has_minus, precision, ..quotient })
    }

    /// Has the sign of `self`. Anything modulo zero is itself.
    pub fn modulo(&self, other: &Number) -> Option<Number> {
        if self.is_infinite() || other.is_infinite() {
            self.multiply(other)
        } else if other.is_zero() || self.is_zero() {
            Some(self.clone())
        } else if let Some(rest) = self.small_with(other, i64::checked_rem) {
            Some(Self { precision: self.precision, ..rest })
        } else {
            let narrowed = |number: Number| Some(Self::from_float(number.float()?, self.precision));
            let multiple = narrowed(narrowed(self.divide(other)?.rounded(Float::trunc))?.multiply(other)?)?;
            self.add(&multiple.negate())
        }
    }

    pub fn floor(&self) -> Number {
        self.rounded(Float::floor)
    }

    pub fn ceil(&self) -> Number {
        self.rounded(Float::ceil)
    }

    fn is_zero(&self) -> bool {
        self.to_i64() == Some(0)
    }

    fn infinity(has_minus: bool) -> Self {
        Self { form: Form::Infinite, has_minus, ..Self::ZERO }
    }

    /// `digits` (not negative) times the given powers of two and ten.
    fn scaled(digits: IBig, twos: isize, tens: isize, precision: u16) -> Self {
        let zero = Self { precision, ..Self::ZERO };
        if digits == IBig::ZERO || twos.min(tens) < -MAX_EXPONENT {
            return zero;
        }
        if twos.max(tens) > MAX_EXPONENT {
            return Self::infinity(false);
        }
        let (numerator, denominator) = ratio(digits, twos, tens);
        let quotient = context(precision).div(&Repr::<2>::new(numerator, 0), &Repr::new(denominator, 0));
        quotient.map_or(zero, |rounded| Self::from_float(rounded.value(), precision))
    }

    fn from_float(float: Float, precision: u16) -> Self {
        let (significand, exponent) = float.into_repr().into_parts();
        let float = Float::from_parts(significand, exponent).with_precision(precision.into()).value();
        let (bits, significand) = (magnitude(&float), float.repr().significand());
        let has_minus = *significand < IBig::ZERO;
        let form = if *significand == IBig::ZERO || bits < -MAX_EXPONENT {
            Form::Small(0)
        } else if bits > MAX_EXPONENT {
            Form::Infinite
        } else if bits <= 64
            && float.repr().is_int()
            && let Ok(small) = i64::try_from(float.to_int().value())
        {
            Form::Small(small)
        } else {
            Form::Large(Arc::new(Large { float, digits: OnceLock::new() }))
        };
        Self { form, precision, has_minus }
    }

    fn float(&self) -> Option<Float> {
        match &self.form {
            Form::Small(value) => Some(Float::from(*value)),
            Form::Large(large) => Some(large.float.clone()),
            Form::Infinite => None,
        }
    }

    /// The fast path, where no rounding is needed.
    fn small_with(&self, other: &Number, operation: impl Fn(i64, i64) -> Option<i64>) -> Option<Number> {
        let result = operation(self.to_i64()?, other.to_i64()?)?;
        Some(Self { precision: self.precision.max(other.precision), ..result.into() })
            .filter(|result| result.as_exact().is_some())
    }

    /// A small number whose precision covers all its digits.
    fn as_exact(&self) -> Option<i64> {
        self.to_i64().filter(|value| self.precision >= 64 || value.unsigned_abs() >> self.precision == 0)
    }

    fn rounded(&self, round: impl Fn(&Float) -> Float) -> Number {
        self.float().map_or_else(|| self.clone(), |float| Self::from_float(round(&float), self.precision))
    }
}

fn context(precision: u16) -> Context<HalfEven> {
    Context::new(precision.into())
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

/// Fractions of different precision are equal if they print alike, so that `pow(0.1, 1) == 0.1`.
impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        let is_exact = self.precision == other.precision || self.is_whole() || other.is_whole();
        if is_exact { self.cmp(other).is_eq() } else { self.to_string() == other.to_string() }
    }
}

impl Eq for Number {}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        let rank = |number: &Number| i8::from(number.is_infinite()) * if number.has_minus { -1 } else { 1 };
        match (&self.form, &other.form) {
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
