//! The cut: what the letters after a level can still add to the total.
//!
//! Among the letters of one sign, the heaviest takes the best free digit, the next one the digit
//! beside it, and so on. That is linear in the smallest and the largest free digit, so a level
//! needs only four numbers.

use num_traits::{FromPrimitive, Signed};

use crate::digit::{Digit, DigitSet};
use crate::model::{Interval, Unknown};

/// With `b` and `t` the smallest and the largest free digit, the letters add from
/// `low + plus × b + minus × t` to `high + plus × t + minus × b`.
#[derive(Clone)]
pub(super) struct Rest<T> {
    pub low: T,
    pub high: T,
    pub plus: T,
    pub minus: T,
}

impl<T: Signed + PartialOrd + Clone + FromPrimitive> Rest<T> {
    /// No letters, and a total that may miss zero by `slack`.
    #[inline(always)]
    pub fn new(slack: T) -> Rest<T> {
        Rest { low: -slack.clone(), high: slack, plus: T::zero(), minus: T::zero() }
    }

    /// Adds a letter. Of those that can take several digits, it must be the heaviest so far.
    #[inline(always)]
    pub fn include(&mut self, weight: &T, unknown: Unknown) {
        let positive = *weight > T::zero();

        let (least, most) = if !unknown.exclusive || unknown.domain.single().is_some() {
            let first = times(weight, unknown.domain.lowest());
            let last = times(weight, unknown.domain.highest());
            if positive { (first, last) } else { (last, first) }
        } else {
            // It takes the best digit, which moves the lighter letters of its sign on by one.
            let side = if positive { &mut self.plus } else { &mut self.minus };
            let moved = side.abs();
            *side = side.clone() + weight.clone();
            (moved.clone(), -moved)
        };

        self.low = self.low.clone() + least;
        self.high = self.high.clone() + most;
    }

    /// What the letters can add while the digits in `free` are left.
    #[inline(always)]
    pub fn range(&self, free: DigitSet) -> Interval<T> {
        let bottom = free.lowest();
        let top = free.highest();
        Interval {
            low: self.low.clone() + times(&self.plus, bottom) + times(&self.minus, top),
            high: self.high.clone() + times(&self.plus, top) + times(&self.minus, bottom),
        }
    }
}

#[inline(always)]
fn times<T: Signed + Clone + FromPrimitive>(weight: &T, digit: Digit) -> T {
    weight.clone() * T::from_u8(digit.0).expect("every number type holds a digit")
}
