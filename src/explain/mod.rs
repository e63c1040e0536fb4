//! A solution that a person can follow, in the words of columns and carries.
//!
//! Deductions are made while any apply, the simplest first. When none does, the explanation splits
//! into cases. Steps that the conclusion does not need are then dropped, and the rest are replayed
//! to be put into words, so each printed step follows from the printed steps before it.

mod board;
mod hint;
mod premise;
mod products;
mod reason;
mod revise;
mod speech;
mod step;
mod subject;
mod tree;
mod wording;

use std::ops::ControlFlow;
use std::time::Instant;

use board::Board;
pub use premise::Premise;
pub use step::{Kind, Step};
pub use subject::Subject;
use tree::Builder;

use crate::budget::Budget;
use crate::digit::Digit;
use crate::error::Result;
use crate::model::Model;
use crate::puzzle::Puzzle;
use crate::solve::{Goal, Outcome, Solver};

/// The reasoning for one puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// The steps in order.
    pub steps: Vec<Step>,
    /// From 1, for plain column arithmetic, to 5, for what takes many cases. `None` if the puzzle
    /// was left to search, which says nothing about how hard a person would find it.
    pub difficulty: Option<u8>,
    /// The first solution that the steps reach.
    pub solution: Option<Vec<Digit>>,
    /// Whether the puzzle has no solution, one or several.
    pub outcome: Outcome,
    /// How many of the first steps leave the answer open.
    hints: usize,
}

impl Explanation {
    /// The first `steps` steps, or fewer if those would give the answer away.
    pub fn hint(&self, steps: usize) -> &[Step] {
        &self.steps[..steps.min(self.hints)]
    }
}

/// Explains a puzzle. One that is not a sum, or needs too many cases, is left to search, and the
/// steps say so.
pub fn explain(puzzle: &Puzzle, budget: Budget) -> Result<Explanation> {
    let started = Instant::now();
    let model = Model::new(puzzle)?;
    let mut searched = None;
    let solver = Solver::default().goal(Goal::Unique).budget(budget);
    let outcome = solver.stream_model(puzzle, &model, started, |found| {
        searched.get_or_insert_with(|| found.digits().to_vec());
        ControlFlow::Continue(())
    })?;

    let (steps, difficulty) = reason_out(puzzle, &model, &outcome, budget);
    let solution = wording::first_solution(&steps).or(searched);
    let hints = hint::harmless_steps(puzzle, &model, &steps);
    Ok(Explanation { steps, difficulty, solution, outcome, hints })
}

/// A puzzle's first solution and its difficulty, as [`explain`] finds them, without the words.
pub fn grade(puzzle: &Puzzle, budget: Budget) -> Result<(Option<Vec<Digit>>, Option<u8>)> {
    explain(puzzle, budget).map(|explanation| (explanation.solution, explanation.difficulty))
}

/// The steps, and their difficulty if they go all the way.
fn reason_out(
    puzzle: &Puzzle,
    model: &Model,
    outcome: &Outcome,
    budget: Budget,
) -> (Vec<Step>, Option<u8>) {
    let step = |kind, text| Step { depth: 0, kind, text, facts: Vec::new(), premises: Vec::new() };
    if let Some(reason) = outcome.reason.as_ref().filter(|_| model.lacks_digits()) {
        return (vec![step(Kind::Contradiction, wording::sentence(reason))], Some(1));
    }

    let board = Board::new(puzzle, model);
    if board.is_none()
        && let Some((steps, difficulty)) = products::reason_out(puzzle, model, budget)
    {
        return (steps, Some(difficulty));
    }

    let (mut steps, why) = match board {
        Some(board) => {
            let (tree, whole) = Builder::new(&board, budget).build();
            let steps = wording::steps(&board, &tree);
            match budget.check() {
                _ if whole => return (steps, Some(tree.difficulty())),
                Ok(()) => (steps, "Deduction stalls here, and the cases are too many to write out"),
                Err(_) => (steps, "Deduction was stopped before it was done"),
            }
        }
        None if puzzle.as_sum().is_some() => (
            wording::bounds(puzzle, model, budget),
            "This sum is beyond column-by-column reasoning",
        ),
        None => (wording::bounds(puzzle, model, budget), "This puzzle is not a plain sum"),
    };

    let nodes = outcome.stats.nodes;
    steps.push(step(
        Kind::Search,
        format!(
            "{why}. What follows is search, not deduction: it tried {nodes} partial assignments."
        ),
    ));
    (steps, None)
}
