//! The integer types that one algorithm can run on.

use num_bigint::BigInt;
use num_integer::{Integer, Roots};
use num_traits::{Signed, ToPrimitive};

pub(crate) trait Number:
    Integer + Roots + Signed + Clone + From<i64> + ToPrimitive + std::ops::AddAssign
{
    /// `self * other`, or `None` if that does not fit.
    fn times(&self, other: &Self) -> Option<Self>;

    /// `self * other`, or `limit` if that is less. All three are at least zero.
    fn times_at_most(&self, other: &Self, limit: Option<&Self>) -> Self {
        match (self.times(other), limit) {
            (Some(product), Some(limit)) => product.min(limit.clone()),
            (product, limit) => product.or(limit.cloned()).expect("the type was chosen by a bound"),
        }
    }
}

impl Number for i64 {
    fn times(&self, other: &i64) -> Option<i64> {
        self.checked_mul(*other)
    }
}

impl Number for i128 {
    fn times(&self, other: &i128) -> Option<i128> {
        self.checked_mul(*other)
    }
}

impl Number for BigInt {
    fn times(&self, other: &BigInt) -> Option<BigInt> {
        Some(self * other)
    }
}

/// Evaluates `$body` with `$T` as the smallest [`Number`] that holds `$bits` bits and a sign.
macro_rules! with_number {
    ($bits:expr, $T:ident => $body:expr) => {
        match $bits {
            0..=63 => {
                type $T = i64;
                $body
            }
            64..=127 => {
                type $T = i128;
                $body
            }
            _ => {
                type $T = num_bigint::BigInt;
                $body
            }
        }
    };
}
pub(crate) use with_number;
