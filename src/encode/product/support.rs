//! The times table, read backwards too: a digit and the product's last digit leave the other digit
//! only the values that support them (Gent, 2002).
//!
//! The columns fix a product's last digit long before both its factors are known, and the table
//! alone draws nothing from that.

use itertools::Itertools;

use super::parts::{Parts, Product};
use super::table::TABLE;
use crate::encode::formula::{Formula, Halt};
use crate::encode::int::Int;

/// The times table, and a clause for each factor's digit beside each last digit.
pub const SUPPORT: Product = Product {
    name: "support",
    about: "the times table, and back from a last digit to the factors",
    encode,
};

fn encode(formula: &mut Formula, x: Int, y: Int, base: i64) -> Result<Parts, Halt> {
    let parts = (TABLE.encode)(formula, x, y, base)?;
    if x == y {
        return Ok(parts);
    }

    let lasts = formula.one_hot(parts[0].1)?;
    let xs = formula.one_hot(x)?;
    let ys = formula.one_hot(y)?;
    for (known, other) in [(&xs, &ys), (&ys, &xs)] {
        for (&(a, is_a), &(last, is_last)) in known.iter().cartesian_product(&lasts) {
            let supports = other.iter().filter(|(b, _)| (a * b).rem_euclid(base) == last);
            let clause = [!is_a, !is_last].into_iter().chain(supports.map(|&(_, is_b)| is_b));
            formula.clause(&clause.collect_vec())?; // one = a ∧ last digit → the other is a b that gives it
        }
    }
    Ok(parts)
}
