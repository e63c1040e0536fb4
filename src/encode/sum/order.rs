//! A chain of partial sums in order encoding (Tamura, Taga, Kitagawa and Banbara, 2009).
//!
//! A literal says "at least v", so unit propagation moves bounds through the column.

use super::equation::Sum;
use super::fold::Folder;
use crate::cnf::Lit;
use crate::encode::formula::{Formula, Halt};
use crate::encode::int::Int;

/// A chain of order-encoded partial sums.
pub const ORDER: Sum = Sum {
    name: "order",
    about: "a chain of partial sums in order encoding",
    encode: |formula, terms| Folder::chain(formula, terms, bounds_third),
};

/// A [`Triple`](super::Triple) on order views: the sum is at most zero, and so is its negation.
pub fn bounds_third(formula: &mut Formula, mut terms: [Int; 3]) -> Result<(), Halt> {
    terms.sort_by_key(|&term| formula.choices(term));
    for sign in [1, -1] {
        let [x, y, z] = terms.map(|term| formula.order(term.times(sign)));
        let xs = x?;
        let ys = y?;
        let zs = z?;
        for &(a, x) in &xs {
            // `zs[over..]` are too large beside a and b. A clause that leaves it where it was
            // follows from the clause before.
            let mut over = zs.len();
            for &(b, y) in &ys {
                let before = over;
                over = zs[..over].partition_point(|step| a + b + step.0 <= 0);
                if over < before {
                    formula.clause(&[!x, !y, !zs.get(over).map_or(Lit::FALSE, |step| step.1)])?; // x ≥ a ∧ y ≥ b → z ≤ −a − b
                }
            }
            formula.spend(ys.len() / 8)?;
        }
    }
    Ok(())
}
