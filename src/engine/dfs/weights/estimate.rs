//! How large the search by weights will be.
//!
//! Of the assignments to the first letters, those survive whose total falls in the range that the
//! other letters can make up. The total is taken to be normally distributed.

use std::f64::consts::TAU;

use crate::digit::DigitSet;
use crate::model::Unknown;

/// The expected size of a search tree.
pub(super) struct Tree {
    pub nodes: f64,
    /// The nodes at which every letter has a digit.
    pub leaves: f64,
}

/// `addends` are the weights and their letters, in the order of the search.
#[inline]
pub(super) fn tree(
    addends: impl Iterator<Item = (f64, Unknown)> + Clone,
    constant: f64,
    slack: f64,
    digits: DigitSet,
) -> Tree {
    let span = |domain: DigitSet| f64::from(domain.highest().0 - domain.lowest().0);

    // The width of what the letters without a digit can add, and the middle of the whole total.
    let mut rest = 2.0 * slack;
    let mut mean = constant;
    for (weight, Unknown { domain, .. }) in addends.clone() {
        rest += weight.abs() * span(domain);
        mean += weight * (f64::from(domain.lowest().0) + span(domain) / 2.0);
    }

    let mut tree = Tree { nodes: 0.0, leaves: 0.0 };
    let mut taken = 0.0;
    let mut assignments = 1.0;
    let mut variance = 0.0;
    for (weight, Unknown { domain, exclusive }) in addends {
        let free_share = if exclusive { 1.0 - taken / digits.len() as f64 } else { 1.0 };
        assignments *= domain.len() as f64 * free_share;
        taken += f64::from(exclusive);

        // A uniform value has a variance of a twelfth of its width squared.
        let reach = weight.abs() * span(domain);
        rest = (rest - reach).max(0.0);
        variance += reach * reach / 12.0;
        let spread = variance + rest * rest / 12.0 + 1.0;

        // This is exp(-mean² / (2 × spread)), closely enough and without a call.
        let off_centre = (1.0 + mean * mean / spread / 16.0).powi(-8);
        let surviving = off_centre * (rest + 1.0) / (TAU * spread).sqrt();
        tree.leaves = assignments * surviving.min(1.0);
        tree.nodes += tree.leaves;
    }
    tree
}
