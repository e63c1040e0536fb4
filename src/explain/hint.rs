//! Where a hint must stop.
//!
//! The answer is out before the step that states it: a reader has it once the steps leave each
//! letter one digit that is not taken, or settle the factors of a product, which the step then
//! multiplies out. That holds inside a case too.

use itertools::Itertools;

use super::step::{Kind, Step};
use super::subject::Subject;
use crate::check::Solution;
use crate::digit::{Digit, DigitSet};
use crate::model::{Model, Unknown, share_out};
use crate::puzzle::{Letter, Puzzle};

/// How many of the first steps give away neither a solution nor that there is none. `factors` are
/// the letters that are multiplied.
pub(super) fn harmless_steps(
    puzzle: &Puzzle,
    model: &Model,
    steps: &[Step],
    factors: &[Letter],
) -> usize {
    let solutions = steps.iter().filter_map(Step::solution).collect_vec();

    // What the reader knows, outside all cases and inside each one that is open.
    let mut known = vec![model.unknowns.clone()];
    for (at, step) in steps.iter().enumerate() {
        known.truncate(step.depth + 1);
        if step.kind == Kind::Case {
            known.push(known[step.depth].clone());
        }

        let unknowns = known.last_mut().expect("there is a level outside all cases");
        for (subject, values) in &step.facts {
            if let Subject::Letter(letter) = subject {
                let digits: DigitSet = values.iter().map(|&value| Digit(value as u8)).collect();
                let domain = &mut unknowns[letter.index()].domain;
                *domain = *domain & digits;
            }
        }

        let solves = by_elimination(model, unknowns)
            .is_some_and(|digits| Solution::new(puzzle, &digits).is_ok());
        let has_factors_of = |digits: &Vec<Digit>| {
            factors
                .iter()
                .all(|it| unknowns[it.index()].domain.single() == Some(digits[it.index()]))
        };
        let multiplies_out = !factors.is_empty() && solutions.iter().any(has_factors_of);
        let refutes = step.kind == Kind::Contradiction && at + 1 == steps.len();
        if solves || multiplies_out || refutes {
            return at;
        }
    }
    steps.len()
}

/// Each letter's digit, if crossing out the digits that are taken is enough to find them all.
fn by_elimination(model: &Model, unknowns: &mut [Unknown]) -> Option<Vec<Digit>> {
    loop {
        let before = unknowns.to_vec();
        if model.is_distinct() {
            share_out(unknowns);
        }
        if before == unknowns {
            return unknowns.iter().map(|unknown| unknown.domain.single()).collect();
        }
    }
}
