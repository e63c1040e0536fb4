//! The times table: each pair of digits implies the two digits of its product.

use itertools::Itertools;

use super::parts::{Parts, Product};
use crate::encode::formula::{Formula, Halt};
use crate::encode::int::Int;
use crate::encode::sum::lookup;

/// A clause for each entry of the times table.
pub const TABLE: Product =
    Product { name: "table", about: "the times table, giving a low and a high digit", encode };

fn encode(formula: &mut Formula, x: Int, y: Int, base: i64) -> Result<Parts, Halt> {
    let xs = formula.one_hot(x)?;
    let ys = formula.one_hot(y)?;
    let pairs = xs.iter().cartesian_product(&ys).filter(|(a, b)| x != y || a == b).collect_vec();
    let mut parts = Vec::new();
    for (shift, digit) in [i64::rem_euclid, i64::div_euclid].into_iter().enumerate() {
        let part = formula.int(pairs.iter().map(|(a, b)| digit(a.0 * b.0, base)))?;
        let choices = formula.one_hot(part)?;
        for (a, b) in &pairs {
            formula.clause(&[!a.1, !b.1, lookup(&choices, digit(a.0 * b.0, base))])?; // x = a ∧ y = b → that digit of a·b
        }
        parts.push((shift, part));
    }
    Ok(parts)
}
