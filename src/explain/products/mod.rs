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

use super::difficulty::difficulty;
use super::step::Step;
use crate::budget::Budget;
use crate::digit::Digit;
use crate::model::Model;
use crate::puzzle::{Letter, Puzzle};

/// The most steps of grade 1, with the one that ends them.
const FEW_STEPS: usize = 7;

/// A puzzle that this kind of reasoning can take.
pub(super) struct Product<'a>(Setting<'a>);

impl<'a> Product<'a> {
    pub fn new(puzzle: &'a Puzzle, model: &Model) -> Option<Product<'a>> {
        Setting::new(puzzle, model).map(Product)
    }

    /// The letters of the words that are multiplied.
    pub fn multiplied(&self) -> Vec<Letter> {
        self.0.multiplied()
    }

    /// The steps and the difficulty, unless the cases are too many or the budget runs out.
    pub fn prove(&self, budget: Budget) -> Option<(Vec<Step>, u8)> {
        let (tree, cases) = tree::build(&self.0, budget)?;
        let steps = steps::write(&self.0, &tree);
        let difficulty = difficulty(cases, || steps.len() <= FEW_STEPS);
        Some((steps, difficulty))
    }

    /// The first solution and the difficulty that [`Product::prove`] would give.
    pub fn grade(&self, budget: Budget) -> Option<(Option<Vec<Digit>>, u8)> {
        let (tree, cases) = tree::build(&self.0, budget)?;
        let difficulty = difficulty(cases, || steps::write(&self.0, &tree).len() <= FEW_STEPS);
        Some((tree.first_solution().map(<[_]>::to_vec), difficulty))
    }

    /// The deductions that come before the first case.
    pub fn opening(&self, budget: Budget) -> Vec<Step> {
        tree::opening(&self.0, budget).map_or_else(Vec::new, |tree| steps::write(&self.0, &tree))
    }
}
