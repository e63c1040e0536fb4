//! What is known of a puzzle's formulas before any SAT solver has seen them.

use serde::Serialize;

use crate::budget::Budget;
use crate::check::is_planted_solution;
use crate::error::{Error, Result};
use crate::puzzle::Puzzle;
use crate::solve::{Goal, Solver, Status};

/// Whether a formula has a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Satisfiability {
    /// It has.
    Sat,
    /// It has none.
    Unsat,
    /// That was not settled in time.
    Unknown,
}

/// How a status is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Evidence {
    /// The planted solution passes the checker.
    Planted,
    /// The DFS found a solution, or that there is none.
    Dfs,
}

/// The status of `puzzle` and its evidence, if it can be settled within the `budget`.
pub(super) fn settle(
    puzzle: &Puzzle,
    budget: Budget,
) -> Result<Option<(Satisfiability, Evidence)>> {
    if puzzle.origin().is_some_and(|origin| is_planted_solution(puzzle, &origin.planted)) {
        return Ok(Some((Satisfiability::Sat, Evidence::Planted)));
    }

    let outcome = Solver::default().goal(Goal::First).budget(budget).solve(puzzle);
    match outcome.map(|outcome| outcome.status()) {
        Ok(Status::Unknown) | Err(Error::Limit(_)) => Ok(None),
        Ok(Status::None) => Ok(Some((Satisfiability::Unsat, Evidence::Dfs))),
        Ok(_) => Ok(Some((Satisfiability::Sat, Evidence::Dfs))),
        Err(error) => Err(error),
    }
}
