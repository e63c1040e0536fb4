//! The linear equations along a reduced lattice basis (Aardal, Hurkens and Lenstra, 2000).
//!
//! Their solutions are `origin + Σ λ × row`. The rows are short and nearly orthogonal, so digits
//! leave each λ only a few values, and one choice of a λ says something about every letter. A
//! column's carry speaks of a few letters only.

use itertools::Itertools;

use super::formula::{Formula, Halt};
use super::int::Int;
use super::part::Part;
use super::sum::{RADIX, Sum, TOTALIZER};
use crate::model::lattice::{Bounded, Direction};

/// Whether a formula states the linear equations along their reduced lattice.
///
/// A model with no linear equation, with balanced digits, with more than 66 letters, or whose
/// lattice cannot be bounded exactly, gets the formula of [`Lattice::Off`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lattice {
    /// [`Lattice::On`] or [`Lattice::Bounds`] where that pays. Never without narrowing, nor in a cross-check.
    #[default]
    Auto,
    /// Beside the columns.
    On,
    /// Columns only, over the digits that the lattice's bounds leave.
    Bounds,
    /// Columns only.
    Off,
    /// In place of the linear equations' columns.
    Only,
}

/// Requires each letter to be `origin + Σ λ × row`, for new integers λ.
pub(super) fn encode(
    formula: &mut Formula,
    lattice: &Bounded,
    letters: &[Int],
    sum: Sum,
) -> Result<(), Halt> {
    formula.enter(Part::Lattice);
    let Bounded::Points { origin, directions } = lattice else { return formula.clause(&[]) };

    // A coefficient has too few values to split in two, which leaves one totalizer of the two.
    let sum = if sum.name == RADIX.name { TOTALIZER } else { sum };

    let coefficient = |Direction { range, .. }: &Direction| formula.int(range.low..=range.high);
    let coefficients: Vec<Int> = directions.iter().map(coefficient).try_collect()?;

    for (at, letter) in letters.iter().enumerate() {
        let moves = directions.iter().zip(&coefficients).filter(|(it, _)| it.row[at] != 0);
        let mut terms = moves.map(|(it, lambda)| lambda.times(it.row[at])).collect_vec();
        terms.push(letter.times(-1));

        sum.equation(formula, &terms, origin[at])?;
    }
    Ok(())
}
