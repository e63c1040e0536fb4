//! The bound-pruned depth-first search.
//!
//! Three searches share the work, and [`Prune::Auto`] takes the one with the least estimated cost:
//!
//! - [`weights`] tries letters heaviest first. It starts at once, and suits short sums.
//! - [`lattice`] searches along short vectors that keep every linear equation true. It suits many
//!   addends, long words, large bases and systems.
//! - [`columns`] tests low digits, whole columns and ranges. It takes any puzzle.

mod choice;
mod columns;
mod filter;
mod harvest;
mod lattice;
mod share;
mod textbook;
pub(crate) mod weights;

use choice::Search;
use harvest::Harvest;
use share::Share;

use super::{Engine, Found, Run, Task};
use crate::{End, Result};

/// How the depth-first search cuts branches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Prune {
    /// Whichever of the next three is estimated to be fastest on the puzzle.
    #[default]
    Auto,
    /// Heaviest letter first; the remaining letters are paired with different free digits.
    Weights,
    /// Along a reduced basis of the linear equations' integer solutions, inside a sphere.
    Lattice,
    /// By low digits, whole columns and ranges. Puzzles that no other cut suits get this one.
    Columns,
    /// The baseline, for one linear equation: every remaining letter gets the smallest or the
    /// largest free digit.
    Range,
    /// No cut: every assignment is tested.
    None,
}

impl Prune {
    pub(crate) fn spec(self) -> &'static str {
        match self {
            Prune::Auto => "dfs:prune=auto",
            Prune::Weights => "dfs:prune=weights",
            Prune::Lattice => "dfs:prune=lattice",
            Prune::Columns => "dfs:prune=columns",
            Prune::Range => "dfs:prune=range",
            Prune::None => "dfs:prune=none",
        }
    }
}

/// The default engine.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dfs {
    /// How branches are cut.
    pub prune: Prune,
}

impl Engine for Dfs {
    fn spec(&self) -> String {
        self.prune.spec().to_owned()
    }

    fn search(&self, task: Task, found: &mut Found) -> Result<Run> {
        Ok(self.run(task, u64::MAX, Some(found))?.1)
    }

    fn count(&self, task: Task, limit: u64) -> Result<(u64, Run)> {
        self.run(task, limit, None)
    }

    fn is_textbook(&self) -> bool {
        matches!(self.prune, Prune::Range | Prune::None)
    }
}

/// An estimated cost, in nanoseconds, below which starting threads cannot pay.
const WORTH_THREADS: f64 = 3e5;

impl Dfs {
    fn run(&self, task: Task, limit: u64, found: Option<&mut Found>) -> Result<(u64, Run)> {
        // Hints such as `S = 9` are cheapest as domains.
        let narrowed = (task.model.constraints.len() > 1 && !self.is_textbook())
            .then(|| task.model.narrowed(task.budget));
        let model = narrowed.as_ref().unwrap_or(task.model);
        if model.lacks_digits() {
            return Ok((0, Run::new(self.prune.spec(), End::Exhausted)));
        }
        let search = match self.prune {
            Prune::Auto => Search::cheapest(model, task.wanted.min(limit), task.budget),
            prune => Search::named(prune, model, task.budget),
        };
        let prune = search.prune();
        let harvest = |mut harvest: Harvest| {
            let end = search.run(model, &mut harvest)?;
            let mut run = Run::new(prune.spec(), end.err().unwrap_or(End::Exhausted));
            run.stats.nodes = harvest.meter.nodes;
            Ok((harvest.count, run))
        };
        if task.jobs > 1
            && found.is_none()
            && limit == u64::MAX
            && search.cost(model) > WORTH_THREADS
        {
            return Share::among(task.jobs, |share| {
                harvest(Harvest::new(task.budget, limit, None).sharing(share))
            });
        }
        match found {
            Some(found) => harvest(Harvest::new(task.budget, limit, Some(found))),
            None => harvest(Harvest::new(task.budget, limit, None)),
        }
    }
}
