//! Experiments: several engines on the same puzzles, with every run kept as a [`Record`].

mod bootstrap;
mod contrast;
mod cpu_time;
mod measure;
mod record;
mod row;
mod runs;
mod standing;
mod summary;
mod sweep;
mod turns;
mod verdicts;

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;
use std::str::FromStr;
use std::time::Duration;

pub use bootstrap::FEWEST_FOR_INTERVAL;
pub use contrast::{Bound, Contrast, Finding, Judgement};
use itertools::Itertools;
pub use measure::{Measure, Reading};
pub use record::{Record, RunStatus};
pub use row::{Cell, Row};
pub use runs::{Runs, RunsFile};
pub use standing::Standing;
pub use summary::{Summary, check_labels};
pub use sweep::{KnobValue, Step, Sweep};

use crate::budget::Budget;
use crate::engine::Engine;
use crate::error::{Error, Result};
use crate::puzzle::Puzzle;
use crate::solve::{Goal, Solver};

/// Well-known sums, for a first comparison.
pub const CLASSICS: [&str; 12] = [
    "SEND + MORE = MONEY",
    "TWO + TWO = FOUR",
    "LEET + CODE = POINT",
    "CROSS + ROADS = DANGER",
    "DONALD + GERALD = ROBERT",
    "THIS + IS + TOO = FUNNY",
    "SIX + SEVEN + SEVEN = TWENTY",
    "FORTY + TEN + TEN = SIXTY",
    "BASE + BALL = GAMES",
    "EARTH + AIR + FIRE + WATER = NATURE",
    "SATURN + URANUS + NEPTUNE + PLUTO = PLANETS",
    "THREE + THREE + TWO + TWO + ONE = ELEVEN",
];

/// Before an engine is timed on a puzzle, it runs on it for up to this long.
const WARM_UP: Duration = Duration::from_millis(10);

/// An engine, and its name in tables.
#[derive(Clone)]
pub struct Entrant<'a> {
    /// A short name.
    pub label: String,
    /// The engine.
    pub engine: &'a dyn Engine,
}

/// The `K`-th of `N` equal parts of an experiment, written `K/N` with `K` from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: usize,
    count: usize,
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Shard> {
        let read = |(k, n): (&str, &str)| {
            Some(Shard {
                index: k.trim().parse::<usize>().ok()?.checked_sub(1)?,
                count: n.trim().parse().ok()?,
            })
        };
        let shard = text.split_once('/').and_then(read).filter(|shard| shard.index < shard.count);
        shard.ok_or_else(|| {
            Error::Invalid(format!("expected K/N with K from 1 to N, found `{text}`"))
        })
    }
}

/// What to run. Runs are one at a time, and the engines take turns so that drift hits all alike.
#[derive(Clone)]
#[non_exhaustive]
pub struct Experiment<'a> {
    /// The engines.
    pub entrants: Vec<Entrant<'a>>,
    /// The question that each run answers.
    pub goal: Goal,
    /// Timed runs of each engine on each puzzle.
    pub repeat: u32,
    /// Repeat `r` shuffles with `seed + r`. With `None`, nothing is shuffled.
    pub seed: Option<u64>,
    /// The time limit of each run.
    pub timeout: Duration,
    /// The part to run. All engines of one puzzle and repeat are in the same part.
    pub shard: Option<Shard>,
}

/// One run that is still to do.
#[derive(Clone, Copy)]
struct Trial<'a> {
    puzzle: &'a Puzzle,
    entrant: &'a Entrant<'a>,
    repeat: u32,
}

impl<'a> Experiment<'a> {
    /// Settles uniqueness once on each puzzle, with 10 seconds a run.
    pub fn new(entrants: Vec<Entrant<'a>>) -> Experiment<'a> {
        Experiment {
            entrants,
            goal: Goal::Unique,
            repeat: 1,
            seed: None,
            timeout: Duration::from_secs(10),
            shard: None,
        }
    }

    /// How many runs this shard has. A puzzle or engine that is listed twice runs once.
    pub fn size(&self, puzzles: &[Puzzle]) -> u64 {
        self.trials(puzzles).count() as u64
    }

    fn trials<'s>(&'s self, puzzles: &'s [Puzzle]) -> impl Iterator<Item = Trial<'s>> {
        let entrants =
            self.entrants.iter().unique_by(|entrant| entrant.engine.spec()).collect_vec();
        let rounds = puzzles
            .iter()
            .unique_by(|puzzle| (puzzle.text(), puzzle.rules()))
            .cartesian_product(0..self.repeat);
        let ours = rounds
            .enumerate()
            .filter(|(at, _)| self.shard.is_none_or(|shard| at % shard.count == shard.index));

        ours.zip(turns::orders(entrants.len())).flat_map(move |((_, (puzzle, repeat)), order)| {
            let trial = |at: usize| Trial { puzzle, entrant: entrants[at], repeat };
            order.into_iter().map(trial).collect_vec()
        })
    }

    /// Does the runs that are not among `saved`, and shows `keep` each run as it ends, with
    /// whether it is new. Returns the records of all this shard's runs, which are fewer if the
    /// budget ran out.
    ///
    /// An outside solver that gives up or crashes leaves an unsolved run. One that cannot be
    /// started is an error, since every run would fail and a resumed experiment would keep them.
    /// So is a puzzle that cannot be modelled.
    pub fn run(
        &self,
        puzzles: &[Puzzle],
        saved: &[Record],
        budget: Budget,
        mut keep: impl FnMut(&Record, bool) -> ControlFlow<()>,
    ) -> Result<Vec<Record>> {
        let saved: HashMap<_, _> = saved.iter().map(|record| (record.key(), record)).collect();
        let mut records = Vec::new();
        let mut warm = HashSet::new();

        for trial @ Trial { puzzle, entrant, .. } in self.trials(puzzles) {
            let mut record = self.planned(trial);
            let earlier = saved.get(&record.key()).map(|&earlier| earlier.clone());
            let fresh = earlier.is_none();

            if let Some(earlier) = earlier {
                record = Record { label: record.label, ..earlier };
            } else {
                let solver =
                    Solver::new(entrant.engine).goal(self.goal).seed(record.seed).budget(budget);
                if warm.insert((std::ptr::from_ref(puzzle), std::ptr::from_ref(entrant))) {
                    let _ = solver.timeout(WARM_UP.min(self.timeout)).solve(puzzle);
                }

                let (outcome, cpu_seconds) =
                    cpu_time::measure(|| solver.timeout(self.timeout).solve(puzzle));
                // The system tells a program's processor time only once it has ended.
                let stays_alive = entrant.engine.is_outside()
                    && outcome.as_ref().is_ok_and(|outcome| outcome.stats.starts == 0);
                record.cpu_seconds = cpu_seconds.filter(|_| !stays_alive);

                // A signal to the whole job also kills an outside solver, which is no crash.
                match outcome {
                    _ if budget.check().is_err() => break,
                    Err(error @ (Error::Io(_) | Error::Invalid(_))) => return Err(error),
                    outcome => record.finish(outcome),
                }
            }

            if keep(&record, fresh).is_break() {
                break;
            }
            records.push(record);
        }
        Ok(records)
    }

    fn planned(&self, Trial { puzzle, entrant, repeat }: Trial) -> Record {
        let label = entrant.label.clone();
        Record {
            repeat,
            seed: self.seed.map(|seed| seed.wrapping_add(repeat.into())),
            ..Record::planned(puzzle, entrant.engine.spec(), label, self.goal, self.timeout)
        }
    }
}
