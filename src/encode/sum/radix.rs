//! Each term as two smaller digits, with a totalizer for each and a carry between them: the compact
//! order encoding (Tanjo, Tamura and Banbara, 2011).
//!
//! Adding two digits of base b takes about 2b² clauses in order encoding, and about 8b this way.

use super::equation::Sum;
use super::totalizer::TOTALIZER;
use crate::encode::formula::{Formula, Halt};
use crate::encode::int::Int;

/// Two totalizers, over the terms' low and high parts.
pub const RADIX: Sum = Sum {
    name: "radix",
    about: "two totalizers, over the low and high parts of each term",
    encode,
};

fn encode(formula: &mut Formula, terms: &[Int]) -> Result<(), Halt> {
    // A radix that divides the base leaves the carry out with no low part.
    let base = formula.base().max(4);
    let radix = (base.isqrt()..=2 * base.isqrt())
        .find(|radix| base % radix == 0 && radix * radix >= base)
        .unwrap_or(base.isqrt());

    let mut lows = Vec::new();
    let mut highs = Vec::new();
    let mut constant = 0;
    for &term in terms {
        constant += term.offset();
        let term = term.plus(-term.offset());
        if let Some(high) = term.divided(radix) {
            highs.push(high);
        } else if formula.choices(term) as i64 <= radix && term.scale().abs() == 1 {
            lows.push(term);
        } else {
            let sign = term.scale().signum();
            let (high, low) = formula.split(term.times(sign), radix)?;
            highs.push(high.times(sign));
            lows.push(low.times(sign));
        }
    }

    let carries = formula.range(&lows, constant).divided(&radix);
    let carry = formula.int(carries.low..=carries.high)?;
    lows.push(carry.times(-radix));
    highs.insert(0, carry);
    TOTALIZER.equation(formula, &lows, constant)?;
    TOTALIZER.equation(formula, &highs, 0)
}
