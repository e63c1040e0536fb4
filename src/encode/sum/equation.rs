//! What an encoding of a sum is, and how any linear equation is handed to one.

use crate::cnf::Lit;
use crate::encode::formula::{Formula, Halt};
use crate::encode::int::Int;
use crate::encode::method::Method;

/// Requires the terms to add up to zero. There are at least three; one variable can be in several.
/// In a column, the carry in comes first and the carry out last.
pub type Sum = Method<fn(&mut Formula, &[Int]) -> Result<(), Halt>>;

impl Sum {
    /// Requires `Σ terms + constant = 0`, for any number of terms.
    pub fn equation(
        &self,
        formula: &mut Formula,
        terms: &[Int],
        mut constant: i64,
    ) -> Result<(), Halt> {
        let (fixed, mut open): (Vec<Int>, Vec<Int>) =
            terms.iter().partition(|&&term| formula.choices(term) == 1);
        constant += fixed.iter().map(|&term| formula.bounds(term).0).sum::<i64>();
        while open.len() < 3 {
            open.insert(0, formula.int([0])?);
        }
        open[0] = open[0].plus(constant);
        (self.encode)(formula, &open)
    }
}

/// The literal for `value` in a one-hot view: false if the integer cannot take it.
pub fn lookup(choices: &[(i64, Lit)], value: i64) -> Lit {
    choices.binary_search_by_key(&value, |choice| choice.0).map_or(Lit::FALSE, |at| choices[at].1)
}
