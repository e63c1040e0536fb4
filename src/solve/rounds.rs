//! The searches that answer one [`Question`](super::question::Question), and their total.

use std::ops::ControlFlow;
use std::time::Instant;

use super::expression::Expression;
use super::outcome::Outcome;
use super::solver::Solver;
use crate::budget::End;
use crate::check::Solution;
use crate::check::value::Fraction;
use crate::digit::Digit;
use crate::error::Result;
use crate::model::Model;
use crate::puzzle::{Puzzle, Relation};

/// Takes each solution with its value, if it has one, and says whether to go on.
pub(super) type Take<'a> = dyn FnMut(Solution, Option<Fraction>) -> ControlFlow<()> + 'a;

pub(super) struct Rounds<'a> {
    /// It lists every solution.
    solver: Solver<'a>,
    puzzle: &'a Puzzle,
    expression: &'a Expression<'a>,
    model: Model,
    started: Instant,
    /// The outcome of the first round, with the work of all.
    total: Option<Outcome>,
    /// The first solution of all.
    first: Option<Vec<Digit>>,
}

impl<'a> Rounds<'a> {
    pub fn new(
        solver: Solver<'a>,
        puzzle: &'a Puzzle,
        expression: &'a Expression<'a>,
    ) -> Result<Rounds<'a>> {
        let started = Instant::now();
        let model = Model::new(puzzle)?;

        // What a puzzle would be refused for is refused here too, even if one round would do.
        expression.within(&[(Relation::Unequal, Fraction::default())])?;
        Ok(Rounds { solver, puzzle, expression, model, started, total: None, first: None })
    }

    /// Searches the solutions whose values are within `bounds`. The first round has none, and
    /// searches the puzzle as it stands, to learn whether that has solutions at all.
    pub fn search(&mut self, bounds: &[(Relation, Fraction)], take: &mut Take) -> Result<End> {
        if let Some(total) = &mut self.total
            && let Err(end) = self.solver.budget.check()
        {
            total.end = end;
            return Ok(end);
        }

        let is_later = self.total.is_some();
        let bounded = is_later.then(|| self.expression.within(bounds)).transpose()?;
        let (puzzle, model) =
            bounded.as_ref().map_or((self.puzzle, &self.model), |(puzzle, model)| (puzzle, model));

        let mut fault = None;
        let mut judge = |digits: &[Digit]| {
            let solution = Solution::new(self.puzzle, digits)?;
            self.first.get_or_insert_with(|| digits.to_vec());
            Ok(take(solution, self.expression.value(solution)?))
        };
        let outcome = self.solver.stream_model(puzzle, model, self.started, |solution| {
            judge(solution.digits()).unwrap_or_else(|error| {
                fault = Some(error);
                ControlFlow::Break(())
            })
        })?;
        if let Some(error) = fault {
            return Err(error);
        }

        let end = outcome.end;
        match &mut self.total {
            None => self.total = Some(outcome),
            Some(total) => {
                total.stats.add_work(&outcome.stats);
                total.end = if end.is_undecided() { end } else { total.end };
            }
        }
        Ok(end)
    }

    /// The outcome of all rounds, and the first solution.
    pub fn finish(self) -> (Outcome, Option<Vec<Digit>>) {
        let total = self.total.expect("every question takes at least one round");
        (Outcome { time: self.started.elapsed(), ..total }, self.first)
    }
}

/// The values that the rounds found, in ascending order.
pub(super) struct Findings {
    pub list: Vec<Fraction>,
    /// A solution that gives one of them.
    pub witness: Option<Vec<Digit>>,
}
