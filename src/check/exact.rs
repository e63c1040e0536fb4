//! The checker's numbers: exact fractions, and powers too large to write down.

use std::cmp::Ordering;

use num_bigint::{BigInt, Sign};
use num_integer::Integer;
use num_traits::{One, Pow, Signed, ToPrimitive, Zero};

use super::{FRACTIONAL_EXPONENT, NEGATIVE_EXPONENT, Trouble, Value};
use crate::limits;
use crate::puzzle::Operator;

/// A power that is sure to have more bits than this is not built.
const HUGE_BITS: u64 = 2 * limits::VALUE_BITS;

/// Digits are read one by one up to this many. That takes quadratic time, so more are halved.
const READ_AT_ONCE: usize = 4_000;

#[derive(Clone)]
pub(super) enum Exact {
    /// A numerator and a positive denominator, not always in lowest terms.
    Fraction(BigInt, BigInt),
    /// A number whose magnitude is at least `2^bits`.
    Huge { negative: bool, bits: u64, whole: bool },
}

use Exact::{Fraction, Huge};

const BY_ZERO: Trouble = Trouble::Undefined("divides by zero");

impl Value for Exact {
    fn from_digits(digits: impl Iterator<Item = u8>, base: u32) -> Result<Exact, Trouble> {
        let number = read(&digits.collect::<Vec<_>>(), base);
        number.map(whole).ok_or(Trouble::Undefined("has a digit outside the base"))
    }

    fn apply(self, operator: Operator, other: Exact) -> Result<Exact, Trouble> {
        match operator {
            Operator::Add => self.plus(other),
            Operator::Subtract => self.plus(other.times(whole(-BigInt::one()))?),
            Operator::Multiply => self.times(other),
            Operator::Divide => match other {
                Fraction(top, _) if top.is_zero() => Err(BY_ZERO),
                Fraction(top, bottom) => self.times(Fraction(bottom * top.signum(), top.abs())),
                Huge { .. } => Err(Trouble::OutOfRange),
            },
            Operator::FloorDivide | Operator::Remainder => {
                let why = "takes // or % of a fraction";
                let dividend = self.integer(why)?;
                let divisor = other.integer(why)?;
                if divisor.is_zero() {
                    return Err(BY_ZERO);
                }
                let (quotient, remainder) = dividend.div_mod_floor(&divisor);
                Ok(whole(if operator == Operator::Remainder { remainder } else { quotient }))
            }
            Operator::Power => self.power(other),
        }
    }

    fn sign(&self) -> Ordering {
        match self {
            Fraction(top, _) => top.cmp(&BigInt::ZERO),
            Huge { negative: true, .. } => Ordering::Less,
            Huge { .. } => Ordering::Greater,
        }
    }
}

/// The number with these digits, the highest first.
fn read(digits: &[u8], base: u32) -> Option<BigInt> {
    if digits.len() <= READ_AT_ONCE {
        return BigInt::from_radix_be(Sign::Plus, digits, base);
    }

    let (high, low) = digits.split_at(digits.len() / 2);
    Some(read(high, base)? * Pow::pow(BigInt::from(base), low.len()) + read(low, base)?)
}

pub(super) fn whole(number: BigInt) -> Exact {
    Fraction(number, BigInt::one())
}

impl Exact {
    /// The numerator and the positive denominator, with no common factor.
    pub(super) fn lowest_terms(self) -> Result<(BigInt, BigInt), Trouble> {
        let Fraction(top, bottom) = self else { return Err(Trouble::OutOfRange) };
        let common = top.gcd(&bottom);
        Ok((top / &common, bottom / common))
    }

    pub(super) fn integer(self, why: &'static str) -> Result<BigInt, Trouble> {
        match self {
            Fraction(top, bottom) if top.is_multiple_of(&bottom) => Ok(top / bottom),
            Fraction(..) => Err(Trouble::Undefined(why)),
            Huge { .. } => Err(Trouble::OutOfRange),
        }
    }

    fn is_whole(&self) -> bool {
        match self {
            Fraction(top, bottom) => bottom.is_one() || top.is_multiple_of(bottom),
            Huge { whole, .. } => *whole,
        }
    }

    fn plus(self, other: Exact) -> Result<Exact, Trouble> {
        let whole = self.is_whole() && other.is_whole();
        let same_sign = self.sign() == other.sign();
        match (self, other) {
            // In place, so that each short addend does not cost the length of a long total.
            (Fraction(a, b), Fraction(c, d)) if b == d => Ok(Fraction(a + c, b)),
            (Fraction(a, b), Fraction(c, d)) => Ok(Fraction(a * &d + c * &b, b * d)),
            (Huge { negative, bits, .. }, _) | (_, Huge { negative, bits, .. }) if same_sign => {
                Ok(Huge { negative, bits, whole })
            }
            (Huge { negative, bits, .. }, Fraction(top, _))
            | (Fraction(top, _), Huge { negative, bits, .. })
                if top.bits() < bits =>
            {
                Ok(Huge { negative, bits: bits - 1, whole })
            }
            _ => Err(Trouble::OutOfRange),
        }
    }

    fn times(self, other: Exact) -> Result<Exact, Trouble> {
        let whole = self.is_whole() && other.is_whole();
        let negative = self.sign() != other.sign();
        match (self, other) {
            (Fraction(a, b), Fraction(c, d)) => Ok(Fraction(a * c, b * d)),
            (Fraction(top, bottom), _) | (_, Fraction(top, bottom)) if top.is_zero() => {
                Ok(Fraction(top, bottom))
            }
            (Huge { bits, .. }, Fraction(_, bottom)) | (Fraction(_, bottom), Huge { bits, .. }) => {
                let bits = bits.checked_sub(bottom.bits()).ok_or(Trouble::OutOfRange)?;
                Ok(Huge { negative, bits, whole })
            }
            (Huge { bits, .. }, Huge { .. }) => Ok(Huge { negative, bits, whole }),
        }
    }

    fn power(self, exponent: Exact) -> Result<Exact, Trouble> {
        if exponent.sign().is_lt() {
            return Err(Trouble::Undefined(NEGATIVE_EXPONENT));
        }
        let exponent = match exponent {
            // Its parity is lost, which only a negative base would notice.
            Huge { whole: true, bits: 64.., .. } if self.sign().is_ge() => BigInt::from(u64::MAX),
            exponent => exponent.integer(FRACTIONAL_EXPONENT)?,
        };
        let negative = self.sign().is_lt() && exponent.is_odd();
        match self {
            _ if exponent.is_zero() => Ok(whole(BigInt::one())),
            Huge { bits, whole, .. } => Ok(Huge { negative, bits, whole }),
            Fraction(top, bottom) => {
                let common = top.gcd(&bottom);
                let top = top / &common;
                let bottom = bottom / common;
                let times = exponent.to_u64().unwrap_or(u64::MAX);
                let huge =
                    |n: &BigInt| n.bits().saturating_sub(1).saturating_mul(times) > HUGE_BITS;
                let raise = |n: BigInt| Pow::pow(n, exponent.magnitude());
                match (huge(&top), huge(&bottom)) {
                    (false, false) => Ok(Fraction(raise(top), raise(bottom))),
                    (true, false) => Huge { negative, bits: HUGE_BITS, whole: true }
                        .times(Fraction(BigInt::one(), raise(bottom))),
                    (_, true) => Err(Trouble::OutOfRange),
                }
            }
        }
    }
}
