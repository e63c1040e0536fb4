//! Answers a [`Question`] with any engine.

use super::expression::Expression;
use super::outcome::{Goal, Outcome};
use super::question::{Aim, Question, Values};
use super::rounds::{Findings, Rounds};
use super::solver::Solver;
use super::{best, every};
use crate::check::Solution;
use crate::error::Result;
use crate::puzzle::Puzzle;

/// The solutions that cost about as much as starting another search, for an engine that lists
/// quickly and for any other. Each is at least two, so that the first round settles uniqueness.
const QUICK_PATIENCE: u64 = 128;
const SLOW_PATIENCE: u64 = 8;

impl Solver<'_> {
    /// Answers `question` in [`Outcome::values`], whatever the goal and the limit.
    ///
    /// If the puzzle has a solution, `receive` gets one: if there is a value, one that gives it.
    /// The rest of the outcome is about the puzzle alone, whose solutions are seldom all counted.
    ///
    /// ```
    /// use alphametic::{Aim, Question, Solver};
    ///
    /// let puzzle = "TWO + TWO = FOUR".parse()?;
    /// let outcome = Solver::default().ask(&puzzle, &Question::new(Aim::Max, "FOUR"), |best| {
    ///     assert_eq!(best.filled(), "938 + 938 = 1876");
    /// })?;
    /// assert_eq!(outcome.values.unwrap().list[0].to_string(), "1876");
    /// # Ok::<(), alphametic::Error>(())
    /// ```
    pub fn ask(
        &self,
        puzzle: &Puzzle,
        question: &Question,
        receive: impl FnOnce(Solution),
    ) -> Result<Outcome> {
        let expression = Expression::parse(puzzle, &question.expression)?;
        let patience = match self.rival {
            // A cross-check finds every solution in any case.
            Some(_) => u64::MAX,
            None if self.engine.lists_quickly() => QUICK_PATIENCE,
            None => SLOW_PATIENCE,
        };

        let lister = self.start()?.goal(Goal::All).limit(None);
        let mut rounds = Rounds::new(lister, puzzle, &expression)?;
        let Findings { list, witness } = match question.aim {
            Aim::Answer => every::search(&mut rounds, patience)?,
            aim => best::search(&mut rounds, aim, patience)?,
        };

        let (outcome, first) = rounds.finish();
        if let Some(digits) = witness.or(first) {
            receive(Solution::new(puzzle, &digits)?);
        }

        let question = Question::new(question.aim, expression.text());
        Ok(Outcome { values: Some(Box::new(Values { question, list })), ..outcome })
    }
}
