//! Ranges of integers, and all arithmetic on them.

use std::iter::Sum;
use std::ops::{Add, Neg};

use num_integer::Integer;

use super::number::Number;
use super::operation::Operation;
use super::primitive::{Primitive, digits};
use crate::digit::{Digit, DigitSet};
use crate::puzzle::Relation;

/// The integers from `low` to `high`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval<T> {
    /// The least.
    pub low: T,
    /// The greatest.
    pub high: T,
}

impl<T: Add<Output = T>> Add for Interval<T> {
    type Output = Interval<T>;

    #[inline(always)]
    fn add(self, other: Interval<T>) -> Interval<T> {
        Interval { low: self.low + other.low, high: self.high + other.high }
    }
}

impl<T: Neg<Output = T>> Neg for Interval<T> {
    type Output = Interval<T>;

    #[inline(always)]
    fn neg(self) -> Interval<T> {
        Interval { low: -self.high, high: -self.low }
    }
}

impl<T: Number> Sum for Interval<T> {
    fn sum<I: Iterator<Item = Interval<T>>>(parts: I) -> Interval<T> {
        parts.fold(Interval::point(T::zero()), Add::add)
    }
}

#[expect(private_bounds, reason = "only the fields and the operators are public")]
impl<T: Number> Interval<T> {
    pub(crate) fn point(value: T) -> Interval<T> {
        Interval { low: value.clone(), high: value }
    }

    fn around_zero(magnitude: T) -> Interval<T> {
        Interval { low: -magnitude.clone(), high: magnitude }
    }

    /// The range of `weight × digit`.
    #[inline]
    pub(crate) fn scaled(weight: &T, domain: DigitSet) -> Interval<T> {
        let times = |digit: Digit| weight.clone() * digit.value().into();
        let first = times(domain.lowest());
        let last = times(domain.highest());

        match weight.is_negative() {
            true => Interval { low: last, high: first },
            false => Interval { low: first, high: last },
        }
    }

    /// The digits `d` for which `weight × d` lies in this range. `weight` is not zero.
    pub(crate) fn digits(&self, weight: &T) -> DigitSet {
        let (from, to) =
            if weight.is_negative() { (&self.high, &self.low) } else { (&self.low, &self.high) };

        // Anything beyond the digits is as good as just beyond them.
        let small = |value: T| value.clamp(T::from(-1), T::from(64)).to_i64().unwrap_or(0);
        DigitSet::between(small(Integer::div_ceil(from, weight)), small(to.div_floor(weight)))
    }

    /// The integers that land in this range when multiplied by `factor`, which is positive.
    pub(crate) fn divided(&self, factor: &T) -> Interval<T> {
        Interval { low: Integer::div_ceil(&self.low, factor), high: self.high.div_floor(factor) }
    }

    /// The range of these values multiplied by `factor`, which is positive.
    pub(crate) fn times(self, factor: &T) -> Interval<T> {
        Interval { low: self.low * factor.clone(), high: self.high * factor.clone() }
    }

    /// The values that are in both, which may be none.
    pub(crate) fn within(self, other: Interval<T>) -> Interval<T> {
        Interval { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    /// The smallest range that holds both.
    pub(crate) fn hull(self, other: Interval<T>) -> Interval<T> {
        Interval { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// The range of the other parts, where this is the sum of `part` and them.
    pub(crate) fn without(self, part: Interval<T>) -> Interval<T> {
        Interval { low: self.low - part.low, high: self.high - part.high }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.low > self.high
    }

    #[inline(always)]
    pub(crate) fn contains(&self, value: &T) -> bool {
        (self.low <= *value) & (*value <= self.high)
    }

    /// `high − low`
    pub(crate) fn width(&self) -> T {
        self.high.clone() - self.low.clone()
    }

    /// The largest absolute value.
    pub(crate) fn magnitude(&self) -> T {
        self.low.abs().max(self.high.abs())
    }

    /// Whether some value in the range is in `relation` to zero.
    #[inline(always)]
    pub(crate) fn may_be(&self, relation: Relation) -> bool {
        match relation {
            Relation::Equal => !self.low.is_positive() & !self.high.is_negative(),
            Relation::Unequal => !self.low.is_zero() || !self.high.is_zero(),
            Relation::Less => self.low.is_negative(),
            Relation::AtMost => !self.low.is_positive(),
            Relation::Greater => self.high.is_positive(),
            Relation::AtLeast => !self.high.is_negative(),
        }
    }

    /// A range that holds the operation's value for all operands in `a` and `b`. It is exact for
    /// two points, and never grows when `a` or `b` shrinks.
    #[inline(always)]
    pub(crate) fn apply(operation: Operation, a: &Interval<T>, b: &Interval<T>) -> Interval<T> {
        let at = |x: &T, y: &T| operation.apply(x, y);
        match operation {
            Operation::Add => Interval { low: at(&a.low, &b.low), high: at(&a.high, &b.high) },
            Operation::Subtract => Interval { low: at(&a.low, &b.high), high: at(&a.high, &b.low) },
            Operation::Multiply if !a.low.is_negative() & !b.low.is_negative() => {
                Interval { low: at(&a.low, &b.low), high: at(&a.high, &b.high) }
            }
            _ => Interval::apply_slowly(operation, a, b),
        }
    }

    #[cold]
    fn apply_slowly(operation: Operation, a: &Interval<T>, b: &Interval<T>) -> Interval<T> {
        let at = |x: &T, y: &T| operation.apply(x, y);
        if a.low == a.high && b.low == b.high {
            return Interval::point(at(&a.low, &b.low));
        }
        match operation {
            Operation::Quotient if b.may_be(Relation::Equal) => {
                Interval::around_zero(a.magnitude())
            }
            Operation::Remainder => Interval {
                low: (b.low.clone() + T::one()).min(T::zero()),
                high: (b.high.clone() - T::one()).max(T::zero()),
            },
            Operation::Power { .. } if a.low.is_negative() => {
                Interval::around_zero(at(&a.magnitude(), &b.high).max(T::one()))
            }
            Operation::Function(Primitive::Prime | Primitive::Palindrome(_)) => {
                Interval { low: T::zero(), high: T::one() }
            }
            Operation::Function(Primitive::Gcd) => {
                Interval { low: T::zero(), high: a.magnitude().max(b.magnitude()) }
            }
            Operation::Function(Primitive::DigitSum(base)) => {
                let most = digits(&a.magnitude(), base).count() as i64 * (i64::from(base) - 1);
                Interval { low: T::zero(), high: a.magnitude().min(most.into()) }
            }
            // It rises with `a`, and falls back to zero at each exact power.
            Operation::Function(Primitive::Excess(degree)) => {
                let root = |x: &T| Primitive::Root(degree).apply(x, x);
                match root(&a.low) == root(&a.high) {
                    true => Interval { low: at(&a.low, &b.low), high: at(&a.high, &b.low) },
                    false => Interval { low: a.low.clone().min(T::zero()), high: a.high.clone() },
                }
            }
            // The rest is monotonic in each operand, so the extremes are at the corners.
            _ => {
                let mut corners = [
                    at(&a.low, &b.low),
                    at(&a.low, &b.high),
                    at(&a.high, &b.low),
                    at(&a.high, &b.high),
                ];
                corners.sort_unstable();
                let [low, _, _, high] = corners;
                Interval { low, high }
            }
        }
    }
}
