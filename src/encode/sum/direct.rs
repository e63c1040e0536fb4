//! The textbook form: one-hot partial sums and carries, and a clause for each pair of values.

use itertools::Itertools;

use super::equation::{Sum, lookup};
use super::fold::Folder;
use crate::encode::formula::{Formula, Halt};
use crate::encode::int::Int;

/// A chain of one-hot partial sums.
pub const DIRECT: Sum = Sum {
    name: "direct",
    about: "a chain of one-hot partial sums, the textbook form",
    encode: |formula, terms| Folder::chain(formula, terms, implies_third),
};

/// A [`Triple`](super::Triple) on one-hot views: the values of the first two fix the third.
pub fn implies_third(formula: &mut Formula, [x, y, z]: [Int; 3]) -> Result<(), Halt> {
    let xs = formula.one_hot(x)?;
    let ys = formula.one_hot(y)?;
    let zs = formula.one_hot(z)?;
    for (&(a, x), &(b, y)) in xs.iter().cartesian_product(&ys) {
        formula.clause(&[!x, !y, lookup(&zs, -a - b)])?; // x = a ∧ y = b → z = −a − b
    }
    Ok(())
}
