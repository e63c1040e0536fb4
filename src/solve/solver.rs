//! Runs an engine on a puzzle, and checks each solution.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use num_bigint::BigUint;

use super::outcome::{Goal, Outcome};
use super::{count, cross_check};
use crate::budget::{Budget, End};
use crate::check::Solution;
use crate::digit::Digit;
use crate::engine::{Dfs, Engine, Prune, Run};
use crate::error::{Error, Result};
use crate::model::Model;
use crate::parallel;
use crate::puzzle::Puzzle;
use crate::task::Task;

/// An engine, a goal and a budget.
///
/// ```
/// use alphametic::{Goal, Puzzle, Solver, Status};
/// use std::ops::ControlFlow;
///
/// let puzzle: Puzzle = "TWO + TWO = FOUR".parse()?;
/// let mut sums = Vec::new();
/// let outcome = Solver::default().goal(Goal::All).stream(&puzzle, |solution| {
///     sums.push(solution.filled());
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!((outcome.status(), sums.len()), (Status::Several, 7));
/// assert!(sums.contains(&"734 + 734 = 1468".to_owned()));
/// # Ok::<(), alphametic::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Solver<'a> {
    pub(super) engine: &'a dyn Engine,
    pub(super) rival: Option<&'a dyn Engine>,
    goal: Goal,
    limit: Option<u64>,
    pub(super) budget: Budget<'a>,
    timeout: Option<Duration>,
    seed: Option<u64>,
    jobs: usize,
}

impl Default for Solver<'_> {
    fn default() -> Self {
        Solver::new(&Dfs { prune: Prune::Auto })
    }
}

impl<'a> Solver<'a> {
    /// Settles uniqueness with `engine`, on one thread and with no time limit.
    pub fn new(engine: &'a dyn Engine) -> Solver<'a> {
        let budget = Budget::default();
        Solver {
            engine,
            rival: None,
            goal: Goal::Unique,
            limit: None,
            budget,
            timeout: None,
            seed: None,
            jobs: 1,
        }
    }

    /// Sets the question.
    pub fn goal(self, goal: Goal) -> Self {
        Solver { goal, ..self }
    }

    /// Stops after this many solutions, which is at least one.
    pub fn limit(self, limit: impl Into<Option<u64>>) -> Self {
        Solver { limit: limit.into(), ..self }
    }

    /// Gives up on each puzzle after this long, modelling and encoding included.
    pub fn timeout(self, timeout: impl Into<Option<Duration>>) -> Self {
        Solver { timeout: timeout.into(), ..self }
    }

    /// Sets a deadline or a cancel flag for all puzzles.
    pub fn budget(self, budget: Budget<'a>) -> Self {
        Solver { budget, ..self }
    }

    /// Shuffles whatever the engine can shuffle.
    pub fn seed(self, seed: impl Into<Option<u64>>) -> Self {
        Solver { seed: seed.into(), ..self }
    }

    /// Lets a long count use this many threads, if they are [`parallel::affordable`].
    pub fn jobs(self, jobs: usize) -> Self {
        Solver { jobs: parallel::affordable(jobs), ..self }
    }

    /// Also runs `rival`. Whatever the goal, both engines then find every solution, and a
    /// difference between the two sets is an [`Error::Disagreement`]. On either side, the SAT
    /// engine takes `lattice=auto` as `off`, since the DFS uses the same lattice.
    pub fn cross_check(self, rival: impl Into<Option<&'a dyn Engine>>) -> Self {
        Solver { rival: rival.into(), ..self }
    }

    /// Answers the question, and drops the solutions once they are checked.
    pub fn solve(&self, puzzle: &Puzzle) -> Result<Outcome> {
        self.stream(puzzle, |_| ControlFlow::Continue(()))
    }

    /// Answers the question, and gives each solution to `receive` as it is found and checked.
    /// [`Goal::Count`] gives none.
    pub fn stream(
        &self,
        puzzle: &Puzzle,
        receive: impl FnMut(Solution) -> ControlFlow<()>,
    ) -> Result<Outcome> {
        let timed = self.start()?;
        let started = Instant::now();
        timed.stream_model(puzzle, &Model::new(puzzle)?, started, receive)
    }

    /// Gets the engines ready for one puzzle, and then starts its timeout.
    pub(super) fn start(&self) -> Result<Self> {
        self.rival.into_iter().chain([self.engine]).try_for_each(|it| it.prepare(self.budget))?;
        Ok(self.budget(self.budget.within(self.timeout)))
    }

    /// [`Solver::stream`] for a caller that began to build the model at `started`. Only the budget
    /// applies, and not the timeout.
    pub(crate) fn stream_model(
        &self,
        puzzle: &Puzzle,
        model: &Model,
        started: Instant,
        mut receive: impl FnMut(Solution) -> ControlFlow<()>,
    ) -> Result<Outcome> {
        let enough = match self.goal {
            Goal::First => 1,
            Goal::Unique => 2,
            Goal::Count | Goal::All => u64::MAX,
        };
        let limit = self.limit.map_or(enough, |limit| limit.clamp(1, enough));
        let task = Task { seed: self.seed, jobs: self.jobs, ..Task::new(model, self.budget) };
        let mut listed = 0;
        let mut fault = None::<Error>;
        let mut list = |digits: &[Digit]| match Solution::new(puzzle, digits) {
            Ok(solution) => {
                listed += 1;
                if self.goal != Goal::Count {
                    receive(solution)?;
                }
                if listed < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            }
            Err(error) => {
                fault = Some(error);
                ControlFlow::Break(())
            }
        };
        let (found, run, confirmed_by): (Option<BigUint>, Run, _) = match self.rival {
            Some(rival) => {
                let (found, run) =
                    cross_check::search(puzzle, task, [self.engine, rival], &mut list)?;
                let confirmed_by = (run.end == End::Exhausted).then(|| rival.spec());
                (Some(found.into()), run, confirmed_by)
            }
            None if self.goal == Goal::Count && !self.engine.is_outside() => {
                let (found, run) = count::count(self.engine, task, self.limit.map(|_| limit))?;
                (Some(found), run, None)
            }
            None => (None, self.engine.search(Task { wanted: limit, ..task }, &mut list)?, None),
        };
        if let Some(error) = fault {
            return Err(error);
        }
        let found = found.unwrap_or_else(|| listed.into());
        Ok(Outcome { confirmed_by, ..Outcome::new(found, run, started.elapsed(), model, puzzle) })
    }
}
