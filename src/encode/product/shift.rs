//! Shift and add: for each bit of one digit, the other digit or nothing, times that bit's weight.

use super::parts::{Parts, Product};
use crate::encode::formula::{Formula, Halt};
use crate::encode::int::Int;

/// One gated copy of a digit for each bit of the other.
pub const SHIFT: Product =
    Product { name: "shift", about: "shift and add over one digit's bits", encode };

fn encode(formula: &mut Formula, x: Int, y: Int, _base: i64) -> Result<Parts, Halt> {
    let ((least, bits), zero) = (formula.binary(y)?, formula.int([0])?);
    let mut parts = if least == 0 { Vec::new() } else { vec![(0, x.times(least))] };
    for (weight, bit) in bits {
        parts.push((0, formula.choose(bit, x, zero)?.times(weight)));
    }
    Ok(parts)
}
