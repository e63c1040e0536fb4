//! Products, long multiplications and long divisions, by last digits, sizes and rows.
//!
//! The most useful rule that narrows a letter is applied until none does, and then a letter is split
//! into cases. The steps are written from the end, each with the least that it must assume, so
//! that those which nothing needs are dropped.

mod grounds;
mod naming;
mod rows;
mod rule;
mod setting;
mod size;
mod statement;
mod steps;
mod tree;
mod trial;
mod view;
mod wording;

use setting::Setting;

use super::step::Step;
use crate::budget::Budget;
use crate::model::Model;
use crate::puzzle::Puzzle;

/// The most steps of grade 1, with the one that ends them.
const FEW_STEPS: usize = 7;
/// The most cases of grades 3 and 4.
const FEW_CASES: usize = 4;
const SOME_CASES: usize = 20;

/// The steps and the difficulty, if the puzzle yields to this kind of reasoning.
pub(super) fn reason_out(
    puzzle: &Puzzle,
    model: &Model,
    budget: Budget,
) -> Option<(Vec<Step>, u8)> {
    if puzzle.as_sum().is_some() {
        return None;
    }

    let setting = Setting::new(puzzle, model)?;
    let (tree, cases) = tree::build(&setting, budget)?;
    let steps = steps::write(&setting, &tree);

    let difficulty = match cases {
        0 if steps.len() <= FEW_STEPS => 1,
        0 => 2,
        1..=FEW_CASES => 3,
        _ if cases <= SOME_CASES => 4,
        _ => 5,
    };
    Some((steps, difficulty))
}
