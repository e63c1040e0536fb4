//! How large the search by weights will be.
//!
//! Of the assignments to the first letters, those survive whose total falls in the range that the
//! other letters can make up. The total is taken to be normally distributed.

use std::f64::consts::TAU;

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use smallvec::SmallVec;

use super::sum::VectorSum;
use super::wide::WideSum;
use crate::digit::DigitSet;
use crate::model::Unknown;

/// The squares of weights with more bits than this would not fit a float.
const MOST_BITS: u64 = f64::MAX_EXP as u64 / 2 - 8;

/// Multiplying by this is quicker than dividing.
const TWELFTH: f64 = 1.0 / 12.0;

/// The expected size of a search tree.
pub(super) struct TreeSize {
    pub nodes: f64,
    /// The nodes at which every letter has a digit.
    pub leaves: f64,
    pub solutions: f64,
}

#[inline(always)]
pub(super) fn of_vector(sum: &VectorSum) -> TreeSize {
    let addends = sum.addends.iter().map(|addend| (addend.weight as f64, addend.unknown()));
    let tree = tree(addends, sum.constant as f64, sum.slack as f64, sum.digits);

    // A rounded total near zero stands for this many exact ones.
    let totals = (2 * sum.slack + 1) as f64 * 2f64.powi(sum.shift as i32);
    TreeSize { solutions: tree.leaves / totals, ..tree }
}

pub(super) fn of_wide(sum: &WideSum) -> TreeSize {
    if sum.bits > MOST_BITS {
        return TreeSize { nodes: f64::INFINITY, leaves: 0.0, solutions: 0.0 };
    }

    let float = |value: &BigInt| value.to_f64().unwrap_or(f64::MAX);
    let addends = sum.addends.iter().map(|(_, unknown, weight)| (float(weight), *unknown));
    tree(addends, float(&sum.constant), 0.0, sum.digits)
}

/// `addends` are the weights and their letters, in the order of the search.
#[inline(always)]
fn tree(
    addends: impl DoubleEndedIterator<Item = (f64, Unknown)> + Clone,
    constant: f64,
    slack: f64,
    digits: DigitSet,
) -> TreeSize {
    let span = |domain: DigitSet| f64::from(domain.highest().0 - domain.lowest().0);

    // The width of what the later letters can add, and the middle of the whole total. Widths are added
    // up from the end, as taking the heavy letters off a total would leave only its rounding error.
    let mut rests = SmallVec::<[f64; 16]>::new();
    let mut width = 2.0 * slack;
    let mut mean = constant;
    for (weight, Unknown { domain, .. }) in addends.clone().rev() {
        rests.push(width);
        width += weight.abs() * span(domain);
        mean += weight * (f64::from(domain.lowest().0) + span(domain) / 2.0);
    }

    let mut tree = TreeSize { nodes: 0.0, leaves: 0.0, solutions: 0.0 };
    let one_digit = (digits.len() as f64).recip();
    let mut taken = 0.0;
    let mut assignments = 1.0;
    let mut variance = 0.0;
    for ((weight, Unknown { domain, exclusive }), rest) in addends.zip(rests.into_iter().rev()) {
        let free_share = if exclusive { 1.0 - taken * one_digit } else { 1.0 };
        assignments *= domain.len() as f64 * free_share;
        taken += f64::from(exclusive);

        // A uniform value has a variance of a twelfth of its width squared.
        let reach = weight.abs() * span(domain);
        variance += reach * reach * TWELFTH;
        let spread = variance + rest * rest * TWELFTH + 1.0;

        // This is exp(-mean² / (2 × spread)), closely enough and without a call.
        let off_centre = (spread / (spread + mean * mean / 16.0)).powi(8);
        let surviving = off_centre * (rest + 1.0) / (TAU * spread).sqrt();
        tree.leaves = assignments * surviving.min(1.0);
        tree.nodes += tree.leaves;
    }
    TreeSize { solutions: tree.leaves, ..tree }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn far_more_totals_than_assignments_promise_no_solution() {
        let digits = DigitSet::below(30);
        let letter = Unknown { domain: digits, exclusive: true };

        for growth in [47.3, 51.7, 63.1, 80.9_f64] {
            let weights = (0..30).rev().map(|place| ((-growth).powi(place), letter));
            assert!(tree(weights, 0.0, 0.0, digits).solutions < 1e-9, "{growth}");
        }
    }
}
