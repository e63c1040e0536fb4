//! Products, long multiplications and long divisions, by last digits, sizes and rows.

use super::step::Step;
use crate::budget::Budget;
use crate::model::Model;
use crate::puzzle::Puzzle;

/// The steps and the difficulty, if the puzzle yields to this kind of reasoning.
pub(super) fn reason_out(_: &Puzzle, _: &Model, _: Budget) -> Option<(Vec<Step>, u8)> {
    None
}
