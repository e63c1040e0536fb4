//! The exact value of one side of an equation.

use num_bigint::BigInt;
use num_rational::Ratio;

use super::exact::Exact;
use super::{Trouble, execute};
use crate::digit::Digit;
use crate::error::{Error, Result};
use crate::limits;
use crate::puzzle::{Item, Puzzle};

/// An exact value in lowest terms. It displays in decimal, as `7448` or `-85/12`.
pub type Fraction = Ratio<BigInt>;

/// What `items`, one side of an equation of `puzzle`, come to. `None` where that is undefined.
pub(crate) fn value_of(
    puzzle: &Puzzle,
    items: &[Item],
    digits: &[Digit],
) -> Result<Option<Fraction>> {
    let mut stack = Vec::new();
    match execute(puzzle, items, digits, &mut stack).map(|()| stack.pop()) {
        Ok(Some(Exact::Fraction(top, bottom))) => Ok(Some(Fraction::new(top, bottom))),
        Err(Trouble::Undefined(_)) => Ok(None),
        _ => Err(Error::Limit(format!(
            "a value of the expression is larger than the limit of {} bits",
            limits::VALUE_BITS
        ))),
    }
}
