//! The bimander encoding (Nguyen and Mai, 2015): pairwise inside small groups, and a binary number
//! that names the group.

use super::at_most_one::Distinct;
use super::pairwise;
use crate::cnf::Lit;
use crate::encode::formula::{Formula, Halt};

/// Pairs, numbered in binary.
pub const BIMANDER: Distinct = Distinct {
    name: "bimander",
    about: "pairwise within pairs, and a binary number for the pair",
    encode: |formula, literals| in_groups(formula, literals, 2),
};

pub(super) fn in_groups(formula: &mut Formula, literals: &[Lit], size: usize) -> Result<(), Halt> {
    let bits =
        formula.fresh_many(literals.len().div_ceil(size).next_power_of_two().ilog2() as usize);
    for (number, group) in literals.chunks(size).enumerate() {
        pairwise::encode(formula, group)?;
        for (place, bit) in bits.iter().enumerate() {
            let bit = bit.signed(number >> place & 1 == 1);
            group.iter().try_for_each(|&lit| formula.clause(&[!lit, bit]))?; // lit → its group's bit
        }
    }
    Ok(())
}
