//! A sorting network over the terms in unary (Eén and Sörensson, 2006).
//!
//! A term's order literals, each repeated as often as its step is high, are already sorted. Batcher's
//! odd-even merges join them, and the output must turn from true to false at one place.

use std::collections::VecDeque;

use itertools::Itertools;

use super::equation::Sum;
use crate::cnf::Lit;
use crate::encode::formula::{Formula, Halt};
use crate::encode::int::Int;

/// Odd-even merges of the terms in unary.
pub const NETWORK: Sum =
    Sum { name: "network", about: "a sorting network over the terms in unary", encode };

fn encode(formula: &mut Formula, terms: &[Int]) -> Result<(), Halt> {
    let range = formula.range(terms, 0);
    if !range.contains(&0) {
        return formula.clause(&[]);
    }
    formula.spend(range.width() as usize)?;

    let mut runs: VecDeque<_> = terms.iter().map(|&term| unary(formula, term)).try_collect()?;
    let sorted = loop {
        let first = runs.pop_front().unwrap_or_default();
        let Some(second) = runs.pop_front() else { break first };
        runs.push_back(merge(formula, &first, &second)?);
    };

    // The sum is its least value plus the literals that hold.
    let (holding, failing) = sorted.split_at(-range.low as usize);
    holding.last().map_or(Ok(()), |&last| formula.clause(&[last]))?;
    failing.first().map_or(Ok(()), |&first| formula.clause(&[!first]))
}

/// A literal for each unit that `term` can rise above its least value, the true ones first.
fn unary(formula: &mut Formula, term: Int) -> Result<Vec<Lit>, Halt> {
    let steps = formula.order(term)?.into_iter().tuple_windows();
    let units = |((below, _), (value, reached)): ((i64, Lit), (i64, Lit))| {
        std::iter::repeat_n(reached, (value - below) as usize)
    };
    Ok(steps.flat_map(units).collect())
}

/// The sorted union of two sorted runs.
fn merge(formula: &mut Formula, a: &[Lit], b: &[Lit]) -> Result<Vec<Lit>, Halt> {
    match (a, b) {
        ([], run) | (run, []) => return Ok(run.to_vec()),
        (&[a], &[b]) => return compare(formula, a, b).map(Vec::from),
        _ => {}
    }

    let every_other = |run: &[Lit], from| run.iter().copied().skip(from).step_by(2).collect_vec();
    let evens = merge(formula, &every_other(a, 0), &every_other(b, 0))?;
    let odds = merge(formula, &every_other(a, 1), &every_other(b, 1))?;

    // The evens have up to two more true literals than the odds, so interleaving them leaves at
    // most one pair out of order.
    let mut merged = evens.into_iter().interleave(odds).collect_vec();
    for pair in merged[1..].as_chunks_mut::<2>().0 {
        *pair = compare(formula, pair[0], pair[1])?;
    }
    Ok(merged)
}

/// `a ∨ b` and `a ∧ b`.
fn compare(formula: &mut Formula, a: Lit, b: Lit) -> Result<[Lit; 2], Halt> {
    let either = formula.fresh();
    let both = formula.fresh();

    for input in [a, b] {
        formula.clause(&[!input, either])?; // an input → either
        formula.clause(&[!both, input])?; // both → each input
    }
    formula.clause(&[!a, !b, both])?; // a ∧ b → both
    formula.clause(&[!either, a, b])?; // either → a ∨ b
    Ok([either, both])
}
