//! The whole equation as one pseudo-Boolean constraint, with no columns and no carries.
//!
//! Each variable gets its exact weight, as in the search by weights, and adders sum its bits. They
//! are the only encoding whose size stays polynomial in the length of such weights.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::adders::Adders;
use super::binary::BINARY;
use super::equation::Sum;
use crate::cnf::Lit;
use crate::encode::formula::{Formula, Halt};
use crate::encode::int::Int;

/// One adder network for each equation. On a single column it is [`BINARY`].
pub const PB: Sum = Sum {
    name: "pb",
    about: "the whole equation as one pseudo-Boolean constraint, with no carries",
    encode: BINARY.encode,
};

/// Requires `Σ (terms + constant) × base^place` to be zero, for columns from the units up.
pub(in crate::encode) fn whole_equation<'a>(
    formula: &mut Formula,
    columns: impl Iterator<Item = (&'a [Int], i64)>,
) -> Result<(), Halt> {
    let mut weights = BTreeMap::<Int, BigInt>::new();
    let mut target = BigInt::ZERO;
    let mut place_value = BigInt::from(1);
    for (terms, constant) in columns {
        formula.spend((1 + terms.len()) * (1 + place_value.bits() as usize / 64))?;

        target -= &place_value * constant;
        for term in terms {
            *weights.entry(Int { scale: 1, offset: 0, ..*term }).or_default() +=
                &place_value * term.scale;
            target -= &place_value * term.offset;
        }
        place_value *= formula.base();
    }

    let mut adders = Adders::default();
    for (&variable, weight) in weights.iter().filter(|(_, weight)| !weight.is_zero()) {
        let (least, bits) = formula.binary(variable)?;
        target -= weight * least;

        for (worth, bit) in bits.into_iter().filter(|&(_, bit)| bit != Lit::FALSE) {
            // A negative weight on a bit is a positive one on its negation, less a constant.
            let worth = weight * worth;
            if worth.is_negative() {
                target -= &worth;
            }

            formula.spend(worth.bits() as usize)?;
            for place in (0..worth.bits()).filter(|&place| worth.magnitude().bit(place)) {
                adders.push(place as usize, bit.signed(worth.is_positive()));
            }
        }
    }

    if target.is_negative() {
        return formula.clause(&[]);
    }
    adders.require(formula, (0..target.bits() as usize).map(|place| target.bit(place as u64)))
}
