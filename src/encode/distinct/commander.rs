//! The commander encoding (Klieber and Kwon, 2007): groups of three, each with a helper that says
//! "one of mine holds", and the same again among the helpers.

use super::at_most_one::Distinct;
use super::pairwise;
use crate::cnf::Lit;
use crate::encode::formula::{Formula, Halt};

/// Groups of three under commanders.
pub const COMMANDER: Distinct =
    Distinct { name: "commander", about: "groups of three, each under a commander", encode };

fn encode(formula: &mut Formula, literals: &[Lit]) -> Result<(), Halt> {
    if literals.len() <= 4 {
        return pairwise::encode(formula, literals);
    }
    let commanders = formula.fresh_many(literals.len().div_ceil(3));
    for (group, &commander) in literals.chunks(3).zip(&commanders) {
        pairwise::encode(formula, group)?;
        group.iter().try_for_each(|&lit| formula.clause(&[!lit, commander]))?; // lit → commander
        formula.clause(&[group, &[!commander]].concat())?; // commander → one of its group
    }
    encode(formula, &commanders)
}
