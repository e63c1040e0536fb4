//! A puzzle that is fit to set.

use itertools::Itertools;

use crate::budget::Budget;
use crate::digit::Digit;
use crate::error::Result;
use crate::explain::{Kind, Step, Subject, explain};
use crate::model::Model;
use crate::puzzle::{Letter, Puzzle};
use crate::solve::Status;

/// A puzzle with exactly one solution, and how hard that is to find.
#[derive(Clone, Debug)]
pub struct Exercise {
    pub(crate) puzzle: Puzzle,
    pub(crate) solution: Vec<Digit>,
    pub(crate) difficulty: Option<u8>,
    pub(crate) steps: usize,
    /// The letters that reasoning settles or splits on outside all cases, in that order.
    pub(crate) route: Vec<Letter>,
    pub(super) model: Model,
}

/// Why a puzzle cannot be set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unfit {
    /// It has no solution, for this reason if there is a simple one.
    #[error("has no solution{}", .0.iter().map(|reason| format!(": {reason}")).join(""))]
    NoSolution(Option<String>),
    /// It has two or more.
    #[error("has more than one solution")]
    Several,
    /// The budget ran out.
    #[error("is undecided: the search was stopped before it showed exactly one solution")]
    Undecided,
}

impl Exercise {
    /// Solves and grades a puzzle.
    pub fn new(puzzle: Puzzle, budget: Budget) -> Result<Result<Exercise, Unfit>> {
        let explanation = explain(&puzzle, budget)?;
        let solution = match (explanation.outcome.status(), explanation.solution) {
            (Status::Unique, Some(solution)) => solution,
            (Status::None, _) => return Ok(Err(Unfit::NoSolution(explanation.outcome.reason))),
            (Status::Several, _) => return Ok(Err(Unfit::Several)),
            _ => return Ok(Err(Unfit::Undecided)),
        };

        Ok(Ok(Exercise {
            model: Model::new(&puzzle)?,
            puzzle,
            solution,
            difficulty: explanation.difficulty,
            steps: explanation.steps.len(),
            route: route(&explanation.steps),
        }))
    }
}

fn route(steps: &[Step]) -> Vec<Letter> {
    let outside_cases = steps.iter().filter(|step| step.depth == 0);
    let facts = outside_cases.flat_map(|step| step.facts.iter().map(|fact| (step.kind, fact)));
    let letters =
        facts.filter_map(|(kind, (subject, values))| match (kind, subject, values.len()) {
            (Kind::Deduction, Subject::Letter(letter), 1)
            | (Kind::Split, Subject::Letter(letter), _) => Some(*letter),
            _ => None,
        });
    letters.unique().collect()
}
