//! The model's operations on integers.

use super::number::Number;
use super::primitive::Primitive;

/// An operation on integers. Each is total: where the puzzle's own operation is undefined its
/// value is arbitrary, and another constraint rules the assignment out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    /// `a + b`
    Add,
    /// `a - b`
    Subtract,
    /// `a * b`
    Multiply,
    /// `a / b`, rounded down.
    Quotient,
    /// `a - b * Quotient`
    Remainder,
    /// `a ^ b`. Its magnitude saturates at `2^cap`, which is proven not to change any verdict.
    Power {
        /// Bits at which the magnitude saturates, if it does.
        cap: Option<u32>,
    },
    /// A part of one of the language's functions.
    Function(Primitive),
}

impl Operation {
    #[inline(always)]
    pub(crate) fn apply<T: Number>(self, a: &T, b: &T) -> T {
        match self {
            Operation::Add => a.clone() + b.clone(),
            Operation::Subtract => a.clone() - b.clone(),
            Operation::Multiply => a.clone() * b.clone(),
            Operation::Quotient | Operation::Remainder if b.is_zero() => T::zero(),
            Operation::Quotient => a.div_floor(b),
            Operation::Remainder => a.mod_floor(b),
            Operation::Power { cap } => power(a, b, cap),
            Operation::Function(primitive) => primitive.apply(a, b),
        }
    }
}

/// `base ^ exponent` with its magnitude held to `2^cap`. A negative exponent counts as zero.
fn power<T: Number>(base: &T, exponent: &T, cap: Option<u32>) -> T {
    if !exponent.is_positive() {
        return T::one();
    }

    // An exponent past 64 bits is allowed only where the power saturates, or the base is 0 or ±1.
    let limit = cap.map(|bits| num_traits::pow(T::from(2), bits as usize));
    let mut left = exponent.to_u64().unwrap_or(u64::MAX);
    let mut square = base.abs();
    let mut result = T::one();
    loop {
        if left % 2 == 1 {
            result = result.times_at_most(&square, limit.as_ref());
        }
        left /= 2;
        if left == 0 {
            return if base.is_negative() && exponent.is_odd() { -result } else { result };
        }
        square = square.times_at_most(&square, limit.as_ref());
    }
}
