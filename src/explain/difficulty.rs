//! The scale from 1 to 5.

use super::reason::Reason;
use super::tree::{Ending, Proof, Tree};

/// The most steps at grade 1.
const FEW_STEPS: usize = 12;
/// The most cases at grades 3 and 4.
const FEW_CASES: usize = 4;
const SOME_CASES: usize = 20;

/// The grade of a sum. A proof without cases must have been trimmed, as its steps then count.
pub(super) fn difficulty(proof: &Proof) -> u8 {
    match proof.cases {
        0 if proof.tree.steps() <= FEW_STEPS && !links_columns(&proof.tree) => 1,
        0 => 2,
        1..=FEW_CASES => 3,
        cases if cases <= SOME_CASES => 4,
        _ => 5,
    }
}

fn links_columns(tree: &Tree) -> bool {
    let last = if let Ending::Contradiction(last) = &tree.ending { Some(last) } else { None };
    tree.chain.iter().chain(last).any(|it| matches!(it.reason, Reason::Linked { .. }))
}
