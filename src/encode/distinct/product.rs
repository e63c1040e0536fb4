//! The product encoding (Chen, 2010): literals sit in a grid, and two of them differ in their row
//! or their column.

use super::at_most_one::Distinct;
use super::pairwise;
use crate::cnf::Lit;
use crate::encode::formula::{Formula, Halt};

/// At most one row and one column of a grid.
pub const PRODUCT: Distinct =
    Distinct { name: "product", about: "at most one row and one column of a grid", encode };

fn encode(formula: &mut Formula, literals: &[Lit]) -> Result<(), Halt> {
    if literals.len() <= 4 {
        return pairwise::encode(formula, literals);
    }
    let columns = formula.fresh_many(literals.len().isqrt());
    let rows = formula.fresh_many(literals.len().div_ceil(columns.len()));
    for (at, &lit) in literals.iter().enumerate() {
        formula.clause(&[!lit, rows[at / columns.len()]])?; // lit → its row
        formula.clause(&[!lit, columns[at % columns.len()]])?; // lit → its column
    }
    encode(formula, &rows)?;
    encode(formula, &columns)
}
