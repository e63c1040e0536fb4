//! Adders over the terms' bits (Warners, 1998; Eén and Sörensson, 2006).
//!
//! The smallest encoding by far, and the one that propagates least.

use std::collections::VecDeque;

use itertools::Itertools;

use super::equation::Sum;
use crate::cnf::Lit;
use crate::encode::formula::{Formula, Halt};
use crate::encode::int::Int;

/// A network of full and half adders.
pub const BINARY: Sum = Sum { name: "binary", about: "a network of binary adders", encode };

fn encode(formula: &mut Formula, terms: &[Int]) -> Result<(), Halt> {
    // The literals in `buckets[k]` are each worth 2^k, and together must make `target`.
    let mut buckets = vec![VecDeque::new(); 64];
    let mut target = 0;
    for &term in terms {
        let (least, bits) = formula.binary(term)?;
        target -= least;
        for (weight, bit) in bits.into_iter().filter(|bit| bit.1 != Lit::FALSE) {
            // A negative weight on a bit is a positive one on its negation, less a constant.
            target -= weight.min(0);
            let places = (0..63).filter(|place| weight.abs() >> place & 1 == 1);
            places.for_each(|place| buckets[place].push_back(bit.signed(weight > 0)));
        }
    }
    if target < 0 {
        return formula.clause(&[]);
    }
    for place in 0..63 {
        while buckets[place].len() > 1 {
            let taken = buckets[place].len().min(3);
            let inputs = buckets[place].drain(..taken).collect_vec();
            let (sum, carry) = adder(
                formula,
                [inputs[0], inputs[1], inputs.get(2).copied().unwrap_or(Lit::FALSE)],
            )?;
            buckets[place].push_back(sum);
            buckets[place + 1].push_back(carry);
        }
        formula.clause(&[buckets[place]
            .pop_front()
            .unwrap_or(Lit::FALSE)
            .signed(target >> place & 1 == 1)])?;
    }
    Ok(())
}

/// The sum and carry bits of three inputs.
fn adder(formula: &mut Formula, [a, b, c]: [Lit; 3]) -> Result<(Lit, Lit), Halt> {
    let sum = formula.fresh();
    let carry = formula.fresh();
    for sign in [true, false] {
        let [a, b, c, sum, carry] = [a, b, c, sum, carry].map(|lit| lit.signed(sign));
        formula.clause(&[!a, !b, !c, sum])?; // all three → sum
        for [x, y, z] in [[a, b, c], [b, c, a], [c, a, b]] {
            formula.clause(&[!x, !y, carry])?; // any two → carry
            formula.clause(&[!x, carry, sum])?; // one and no carry → sum
            formula.clause(&[!carry, !sum, z])?; // carry and sum → all three
        }
    }
    Ok((sum, carry))
}
