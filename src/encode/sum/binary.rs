//! Adders over the terms' bits (Warners, 1998; Eén and Sörensson, 2006).
//!
//! The smallest encoding by far, and the one that propagates least.

use super::adders::Adders;
use super::equation::Sum;
use crate::cnf::Lit;
use crate::encode::formula::{Formula, Halt};
use crate::encode::int::Int;

/// A network of full and half adders.
pub const BINARY: Sum = Sum { name: "binary", about: "a network of binary adders", encode };

fn encode(formula: &mut Formula, terms: &[Int]) -> Result<(), Halt> {
    let mut adders = Adders::default();
    let mut target = 0;

    for &term in terms {
        let (least, bits) = formula.binary(term)?;
        target -= least;

        for (weight, bit) in bits.into_iter().filter(|&(_, bit)| bit != Lit::FALSE) {
            // A negative weight on a bit is a positive one on its negation, less a constant.
            target -= weight.min(0);
            let places = (0..63).filter(|place| weight.abs() >> place & 1 == 1);
            places.for_each(|place| adders.push(place, bit.signed(weight > 0)));
        }
    }

    if target < 0 {
        return formula.clause(&[]);
    }
    adders.require(formula, (0..63).map(|place| target >> place & 1 == 1))
}
