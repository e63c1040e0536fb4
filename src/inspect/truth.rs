//! What is really possible under a partial assignment, as the DFS finds it.

use std::ops::ControlFlow;

use super::draw::{Assignment, Holders, open_letters};
use crate::abort::Abort;
use crate::budget::Budget;
use crate::digit::{Digit, DigitSet};
use crate::engine::{Dfs, Engine};
use crate::model::Model;
use crate::puzzle::Letter;
use crate::task::Task;

/// A partial assignment, and the truth about it.
pub(super) struct Sample {
    pub assignment: Assignment,
    /// Whether no solution extends it.
    pub is_dead_end: bool,
    /// One for each open letter that it leaves out.
    pub rest: Vec<Prospect>,
}

/// The digits that the rules offer to a letter, split by whether some solution bears them out.
pub(super) struct Prospect {
    pub letter: Letter,
    pub possible: DigitSet,
    pub impossible: DigitSet,
}

impl Sample {
    /// Settles everything about `assignment`, or aborts when the budget runs out.
    pub fn settle(model: &Model, assignment: Assignment, budget: Budget) -> Result<Sample, Abort> {
        let mut holders = Holders::new(model);
        let mut fixed = model.clone();
        for &(letter, digit) in &assignment {
            holders.give(letter, digit);
            fixed.unknowns[letter.index()].domain = DigitSet::only(digit);
        }

        let mut witnessed = vec![DigitSet::EMPTY; model.unknowns.len()];
        let is_dead_end = !witness(&fixed, budget, &mut witnessed)?;

        let mut rest = Vec::new();
        for letter in open_letters(model).filter(|&it| assignment.iter().all(|pair| pair.0 != it)) {
            let at = letter.index();
            let offered = holders.offered(letter);
            for digit in offered.iter() {
                if !is_dead_end && !witnessed[at].contains(digit) {
                    fixed.unknowns[at].domain = DigitSet::only(digit);
                    witness(&fixed, budget, &mut witnessed)?;
                }
            }
            fixed.unknowns[at].domain = model.domain(letter);

            let possible = witnessed[at];
            rest.push(Prospect { letter, possible, impossible: offered - possible });
        }
        Ok(Sample { assignment, is_dead_end, rest })
    }
}

/// Looks for one solution, adds its digits to those `witnessed`, and says whether there is one.
fn witness(model: &Model, budget: Budget, witnessed: &mut [DigitSet]) -> Result<bool, Abort> {
    // A short search never looks at the budget, and a sample can take thousands of them.
    budget.check()?;

    let mut found = false;
    let mut note = |digits: &[Digit]| {
        found = true;
        for (seen, &digit) in witnessed.iter_mut().zip(digits) {
            *seen = *seen | DigitSet::only(digit);
        }
        ControlFlow::Break(())
    };

    let run = Dfs::default().search(Task { wanted: 1, ..Task::new(model, budget) }, &mut note)?;
    if run.end.is_undecided() { Err(run.end.into()) } else { Ok(found) }
}
