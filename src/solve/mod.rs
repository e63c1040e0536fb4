//! Asks an engine a question about a puzzle, and checks what it answers.

mod count;
mod cross_check;

use std::borrow::Cow;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use serde::{Deserialize, Serialize};

use crate::budget::{Budget, End};
use crate::check::Solution;
use crate::digit::Digit;
use crate::engine::{Dfs, Engine, Prune, Run, Stats};
use crate::error::{Error, Result};
use crate::model::Model;
use crate::parallel;
use crate::puzzle::Puzzle;
use crate::task::Task;

/// The question to answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    /// Find one solution
    First,
    /// Find a solution, and settle whether it is the only one
    #[default]
    Unique,
    /// Count the solutions without listing them
    Count,
    /// List every solution
    All,
}

/// What is known about a puzzle's solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// There is none.
    None,
    /// There is exactly one.
    Unique,
    /// There are at least two.
    Several,
    /// There is one, and the search did not go on to settle whether there are more.
    Solvable,
    /// The search stopped before it found any.
    Unknown,
}

impl Status {
    /// The status as JSON and CSV write it.
    pub fn name(self) -> &'static str {
        match self {
            Status::None => "none",
            Status::Unique => "unique",
            Status::Several => "several",
            Status::Solvable => "solvable",
            Status::Unknown => "unknown",
        }
    }
}

/// The answer to a [`Goal`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// How many solutions were found.
    pub found: BigUint,
    /// Why the search ended.
    pub end: End,
    /// The full strategy, with any automatic choice spelled out.
    pub engine: Cow<'static, str>,
    /// The size of the search.
    pub stats: Stats,
    /// The time for modelling and searching.
    pub time: Duration,
    /// Why there is no solution, if there is a simple reason.
    pub reason: Option<String>,
    /// The second engine, if one found the same whole set of solutions.
    pub confirmed_by: Option<String>,
}

impl Outcome {
    pub(crate) fn new(
        found: BigUint,
        run: Run,
        time: Duration,
        model: &Model,
        puzzle: &Puzzle,
    ) -> Outcome {
        let Run { end, stats, engine } = run;
        let reason = (end == End::Exhausted && found == BigUint::ZERO)
            .then(|| model.obstacle(puzzle))
            .flatten();
        Outcome { found, end, engine, stats, time, reason, confirmed_by: None }
    }

    /// The verdict. An unfinished search is never [`Status::None`] or [`Status::Unique`].
    pub fn status(&self) -> Status {
        match (self.found.to_u8(), self.end) {
            (Some(0), End::Exhausted) => Status::None,
            (Some(1), End::Exhausted) => Status::Unique,
            (Some(0), _) => Status::Unknown,
            (Some(1), _) => Status::Solvable,
            _ => Status::Several,
        }
    }

    /// The number of solutions, if the search was exhaustive.
    pub fn count(&self) -> Option<&BigUint> {
        (self.end == End::Exhausted).then_some(&self.found)
    }
}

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
    engine: &'a dyn Engine,
    rival: Option<&'a dyn Engine>,
    goal: Goal,
    limit: Option<u64>,
    budget: Budget<'a>,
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
    /// difference between the two sets is an [`Error::Disagreement`].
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
        self.rival.into_iter().chain([self.engine]).try_for_each(|it| it.prepare(self.budget))?;

        let started = Instant::now();
        let timed = self.budget(self.budget.within(self.timeout));
        timed.stream_model(puzzle, &Model::new(puzzle)?, started, receive)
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

/// Whether the `words` can add up to `result`, with a different digit for each letter and no
/// leading zeros: LeetCode 1307. The answer is `false` if some word is not a word.
///
/// ```
/// assert!(alphametic::is_solvable(&["SEND", "MORE"], "MONEY"));
/// assert!(!alphametic::is_solvable(&["LEET", "CODE"], "POINT"));
/// ```
pub fn is_solvable(words: &[impl AsRef<str>], result: &str) -> bool {
    let mut text = String::with_capacity(64);
    for (at, word) in words.iter().map(AsRef::as_ref).chain([result]).enumerate() {
        if !word.chars().all(crate::parse::is_symbol) {
            return false;
        }
        text.push_str(if at == words.len() {
            "="
        } else if at > 0 {
            "+"
        } else {
            ""
        });
        text.push_str(word);
    }
    let outcome =
        text.parse().and_then(|puzzle| Solver::default().goal(Goal::First).solve(&puzzle));
    outcome.is_ok_and(|outcome| outcome.status() != Status::None)
}
