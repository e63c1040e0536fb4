//! A sorting network over the terms in unary (Eén and Sörensson, 2006).
//!
//! A term's order literals, each repeated as often as its step is high, are already sorted. Batcher's
//! odd-even merges join them, and the output must turn from true to false at one place. Tall steps would
//! take too many copies, so they are split into digits of some radix, with a network for each place
//! that carries into the next.

use std::collections::VecDeque;

use itertools::Itertools;

use super::equation::Sum;
use crate::cnf::Lit;
use crate::encode::formula::{Formula, Halt};
use crate::encode::int::Int;

/// Odd-even merges of the terms in unary.
pub const NETWORK: Sum =
    Sum { name: "network", about: "a sorting network over the terms in unary", encode };

/// A network of up to this many inputs is not split.
const MOST_UNSPLIT: i64 = 256;
/// The largest radix that is tried.
const MOST_RADIX: i64 = 64;

/// Sorted literals, the true ones first, and what each adds to the sum.
type Run = Vec<(Lit, i64)>;

fn encode(formula: &mut Formula, terms: &[Int]) -> Result<(), Halt> {
    let range = formula.range(terms, 0);
    if !range.contains(&0) {
        return formula.clause(&[]);
    }

    // The sum is its least value plus the steps that hold.
    let mut runs: Vec<Run> = terms.iter().map(|&term| steps(formula, term)).try_collect()?;
    let mut target = -range.low;

    while let Some(radix) = best_radix(&runs) {
        let sorted = sort(formula, &runs, |weight| weight % radix)?;
        for count in (0..=sorted.len()).filter(|&count| count as i64 % radix != target % radix) {
            let too_few = count.checked_sub(1).map(|last| !sorted[last]);
            let too_many = sorted.get(count).copied();
            formula.clause(&too_few.into_iter().chain(too_many).collect_vec())?;
        }

        let carries = sorted.into_iter().skip(radix as usize - 1).step_by(radix as usize);
        runs.iter_mut().flatten().for_each(|(_, weight)| *weight /= radix);
        runs.push(carries.map(|carry| (carry, 1)).collect());
        target /= radix;
    }

    let sorted = sort(formula, &runs, |weight| weight)?;
    let (holding, failing) = sorted.split_at(target as usize);
    holding.last().map_or(Ok(()), |&last| formula.clause(&[last]))?;
    failing.first().map_or(Ok(()), |&first| formula.clause(&[!first]))
}

fn steps(formula: &mut Formula, term: Int) -> Result<Run, Halt> {
    let pairs = formula.order(term)?.into_iter().tuple_windows();
    Ok(pairs.map(|((below, _), (value, reached))| (reached, value - below)).collect())
}

/// The radix that leaves the fewest inputs to sort, if there are many and it leaves fewer.
fn best_radix(runs: &[Run]) -> Option<i64> {
    let weights = || runs.iter().flatten().map(|&(_, weight)| weight);
    let inputs = |radix: i64| {
        let low: i64 = weights().map(|weight| weight % radix).sum();
        low + low / radix + weights().map(|weight| weight / radix).sum::<i64>()
    };

    let unsplit: i64 = weights().sum();
    if unsplit <= MOST_UNSPLIT {
        return None;
    }
    (2..=MOST_RADIX).min_by_key(|&radix| inputs(radix)).filter(|&radix| inputs(radix) < unsplit)
}

/// Sorts so many `copies` of each literal as its weight gives.
fn sort(
    formula: &mut Formula,
    runs: &[Run],
    copies: impl Fn(i64) -> i64,
) -> Result<Vec<Lit>, Halt> {
    let mut waiting = VecDeque::new();
    for run in runs {
        formula.spend(run.iter().map(|&(_, weight)| copies(weight) as usize).sum())?;
        let repeated =
            |&(lit, weight): &(Lit, i64)| std::iter::repeat_n(lit, copies(weight) as usize);
        waiting.push_back(run.iter().flat_map(repeated).collect_vec());
    }

    loop {
        let first = waiting.pop_front().unwrap_or_default();
        let Some(second) = waiting.pop_front() else { return Ok(first) };
        waiting.push_back(merge(formula, &first, &second)?);
    }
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
