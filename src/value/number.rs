//! Numbers: 64-bit integers, and beyond them binary floats of 512 bits.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Number(i64);

impl From<i64> for Number {
    fn from(value: i64) -> Self {
        Self(value)
    }
}

impl Number {
    /// Decimal text, as a literal or a conversion from a string takes it.
    pub fn parse(text: &str) -> Option<Number> {
        text.parse().ok().map(Self)
    }

    /// `None` for NaN.
    pub fn from_f64(_value: f64) -> Option<Number> {
        todo!()
    }

    pub fn is_whole(&self) -> bool {
        todo!()
    }

    /// `None` unless it is whole and fits.
    pub fn to_i64(&self) -> Option<i64> {
        Some(self.0)
    }

    pub fn to_f64(&self) -> f64 {
        todo!()
    }
}

/// The shortest decimal, with no exponent.
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
