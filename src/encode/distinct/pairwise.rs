//! A clause for each pair: quadratic in size, with no helper variables.

use itertools::Itertools;

use super::at_most_one::Distinct;
use crate::cnf::Lit;
use crate::encode::formula::{Formula, Halt};

/// One clause for each pair.
pub const PAIRWISE: Distinct =
    Distinct { name: "pairwise", about: "one clause for each pair", encode };

pub(super) fn encode(formula: &mut Formula, literals: &[Lit]) -> Result<(), Halt> {
    literals.iter().array_combinations().try_for_each(|[&a, &b]| formula.clause(&[!a, !b])) // a → ¬b
}
