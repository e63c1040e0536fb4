//! One-hot partial sums in a tree, where any two of a node's integers fix the third.
//!
//! Three times the clauses of `direct`, so that a known digit propagates in every direction.

use super::direct::implies_third;
use super::equation::Sum;
use super::fold::Folder;

/// A tree of one-hot partial sums that propagates both ways.
pub const SUPPORT: Sum = Sum {
    name: "support",
    about: "a tree of one-hot partial sums, where any two values fix the third",
    encode: |formula, terms| {
        Folder::tree(formula, terms, |formula, [x, y, z]| {
            [[x, y, z], [y, z, x], [z, x, y]]
                .into_iter()
                .try_for_each(|turn| implies_third(formula, turn))
        })
    },
};
