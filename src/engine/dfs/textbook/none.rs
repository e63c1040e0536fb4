//! Generate and test: no cut at all.
//!
//! Letters go by first appearance and digits upward, and only a whole assignment is tested. Each
//! digit given is a node. It takes any puzzle.

use super::pool::Pool;
use crate::abort::Abort;
use crate::budget::Budget;
use crate::digit::{Digit, DigitSet};
use crate::engine::dfs::backtrack::{Backtracker, Branching};
use crate::engine::dfs::prune::Prune;
use crate::engine::dfs::search::{Search, Walk};
use crate::model::Model;
use crate::puzzle::Letter;

pub(in crate::engine::dfs) struct Exhaustive<'a>(pub &'a Model);

impl Search for Exhaustive<'_> {
    fn name(&self) -> Prune {
        Prune::None
    }

    fn cost(&self) -> f64 {
        f64::INFINITY
    }

    fn enforces(&self, _: usize) -> bool {
        false
    }

    fn start(&self, _: Budget) -> Result<Box<dyn Walk + '_>, Abort> {
        let letters = self.0.unknowns.len();
        let tree = Assignments { pool: Pool::new(self.0), assigned: 0, letters };
        Ok(Box::new(Backtracker::new(tree, letters, 0)))
    }
}

struct Assignments<'a> {
    pool: Pool<'a>,
    assigned: usize,
    letters: usize,
}

impl Branching for Assignments<'_> {
    fn branch(&mut self) -> Option<(Letter, DigitSet)> {
        let letter = Letter(self.assigned as u16);
        (self.assigned < self.letters).then(|| (letter, self.pool.open_to(letter)))
    }

    fn assign(&mut self, letter: Letter, digit: Digit) {
        self.pool.take(letter, digit);
        self.assigned += 1;
    }

    fn retract(&mut self, letter: Letter, digit: Digit) {
        self.pool.give_back(letter, digit);
        self.assigned -= 1;
    }

    fn accepts(&self) -> bool {
        self.pool.is_shared_out()
    }
}
