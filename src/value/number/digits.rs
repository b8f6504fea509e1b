//! The decimal digits of a number.

use std::cmp::Ordering;
use std::fmt;

use dashu_int::IBig;
use dashu_int::ops::{BitTest, UnsignedAbs};

use super::{Form, MAX_DIGITS, Number, magnitude, ratio};

impl Number {
    /// Its share in a value's weight, which grows with the digits that it may print.
    pub fn weight(&self) -> u32 {
        if let Form::Large(large) = &self.form { 10 + magnitude(&large.float).unsigned_abs() as u32 / 16 } else { 1 }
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
        match &self.form {
            Form::Large(large) => large.digits.get_or_init(|| self.find_shortest_digits()).clone(),
            _ => self.find_shortest_digits(),
        }
    }

    fn find_shortest_digits(&self) -> (String, isize) {
        let unsigned = self.abs();
        let (mut low, mut high) = (1, MAX_DIGITS);
        while low < high {
            let count = (low + high) / 2;
            let (digits, power) = self.significant_digits(count);
            let tens = power + 1 - count as isize;
            if Self::scaled(digits.parse().unwrap_or(IBig::ZERO), 0, tens, self.precision) == unsigned {
                // Trailing zeros add nothing, which cuts the search short for the numbers that people write.
                high = digits.trim_end_matches('0').len().max(1);
            } else {
                low = count + 1;
            }
        }
        self.significant_digits(high)
    }
}

/// The shortest decimal, with no exponent.
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.has_minus { "-" } else { "" };
        if let Some(value) = self.as_exact() {
            return write!(f, "{sign}{}", value.unsigned_abs());
        }
        if self.is_infinite() {
            return f.write_str(if self.has_minus { "-Inf" } else { "+Inf" });
        }
        let (digits, power) = self.shortest_digits();
        match usize::try_from(power + 1) {
            Ok(whole) if whole >= digits.len() => write!(f, "{sign}{digits:0<whole$}"),
            Ok(whole @ 1..) => write!(f, "{sign}{}.{}", &digits[..whole], &digits[whole..]),
            _ => write!(f, "{sign}0.{}{digits}", "0".repeat(power.unsigned_abs() - 1)),
        }
    }
}
