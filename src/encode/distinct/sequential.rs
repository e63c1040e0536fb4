//! The sequential counter (Sinz, 2005): a helper after each literal says "one has been seen".

use super::at_most_one::Distinct;
use crate::cnf::Lit;
use crate::encode::formula::{Formula, Halt};

/// A chain of "seen one" helpers.
pub const SEQUENTIAL: Distinct =
    Distinct { name: "sequential", about: "a sequential counter", encode };

fn encode(formula: &mut Formula, literals: &[Lit]) -> Result<(), Halt> {
    let mut seen = Lit::FALSE;
    for (at, &lit) in literals.iter().enumerate() {
        let next = if at + 1 < literals.len() { formula.fresh() } else { Lit::TRUE };
        formula.clause(&[!seen, !lit])?; // seen → ¬lit
        formula.clause(&[!seen, next])?; // seen → still seen
        formula.clause(&[!lit, next])?; // lit → seen from here on
        seen = next;
    }
    Ok(())
}
