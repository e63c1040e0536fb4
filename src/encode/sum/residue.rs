//! The sum modulo a few small primes.
//!
//! A number that is a multiple of each prime, and smaller than their product, is zero. Each prime
//! needs only a chain of one-hot remainders, however large the terms are.

use itertools::Itertools;

use super::equation::{Sum, lookup};
use crate::cnf::Lit;
use crate::encode::formula::{Formula, Halt};
use crate::encode::int::Int;

/// One chain of remainders for each of a few primes.
pub const RESIDUE: Sum =
    Sum { name: "residue", about: "chains of one-hot remainders modulo small primes", encode };

fn encode(formula: &mut Formula, terms: &[Int]) -> Result<(), Halt> {
    let magnitude = formula.range(terms, 0).magnitude();
    let mut product = 1;
    for prime in (2..).filter(|&n| (2..n).all(|factor| n % factor != 0)) {
        if product > magnitude {
            break;
        }
        congruence(formula, terms, 0, prime)?;
        product = product.saturating_mul(prime);
    }
    Ok(())
}

/// Requires `Σ terms + constant` to be a multiple of `modulus`.
pub fn congruence(
    formula: &mut Formula,
    terms: &[Int],
    constant: i64,
    modulus: i64,
) -> Result<(), Halt> {
    let mut before = vec![(constant.rem_euclid(modulus), Lit::TRUE)];
    for &term in terms {
        let choices = formula.one_hot(term)?;
        let pairs = before.iter().cartesian_product(&choices);
        let remainder =
            formula.int(pairs.clone().map(|(r, v)| (r.0 + v.0).rem_euclid(modulus)).unique())?;
        let after = formula.one_hot(remainder)?;
        for (&(r, was), &(v, is)) in pairs {
            let next = lookup(&after, (r + v).rem_euclid(modulus));
            formula.clause(&[!was, !is, next])?; // before = r ∧ term = v → after = r + v
            formula.clause(&[!next, !is, was])?; // and back
        }
        before = after;
    }
    formula.clause(&[lookup(&before, 0)])
}
