//! The bound-pruned depth-first search.
//!
//! [`Prune::Auto`] is a portfolio of three searches, among which [`choose`] decides:
//!
//! - [`weights`] tries letters heaviest first. It starts at once, and suits short sums.
//! - [`lattice`] searches along short vectors that keep every linear equation true. It suits many
//!   addends, long words, large bases and systems.
//! - [`columns`] tests low digits, whole columns and ranges. It takes any puzzle.
//!
//! The searches in [`textbook`] are what those are measured against.

mod backtrack;
mod choose;
mod columns;
mod cost;
mod filter;
mod harvest;
mod lattice;
mod portfolio;
mod prune;
mod search;
mod share;
#[cfg(test)]
mod tests;
mod textbook;
mod weights;

use harvest::Harvest;
use portfolio::{Choice, TrialResult};
pub use prune::Prune;
use search::Search;
use share::Share;
pub(crate) use weights::UniqueSums;

use super::interface::{Engine, Found, Run};
use crate::budget::End;
use crate::error::Result;
use crate::model::Model;
use crate::task::Task;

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
        let harvest = Harvest::new(task.budget, u64::MAX).listing(found);
        self.run(task, harvest).map(|(_, run)| run)
    }

    fn count(&self, task: Task, limit: u64) -> Result<(u64, Run)> {
        self.run(task, Harvest::new(task.budget, limit))
    }

    fn is_textbook(&self) -> bool {
        self.prune.is_textbook()
    }

    fn lists_quickly(&self) -> bool {
        true
    }
}

impl Dfs {
    fn run(&self, task: Task, harvest: Harvest) -> Result<(u64, Run)> {
        // Hints such as `S = 9` are cheapest as domains.
        let narrows = task.model.constraints.len() > 1 && !self.is_textbook();
        let narrowed = narrows.then(|| task.model.narrowed(task.budget));
        let model = narrowed.as_ref().unwrap_or(task.model);
        if model.lacks_digits() {
            return Ok((0, Run::new(self.prune.spec(), End::Exhausted)));
        }

        let choice = match self.prune {
            Prune::Auto => portfolio::cheapest(model, task.wanted.min(harvest.limit), task.budget),
            prune => Choice::Search(portfolio::named(prune, model, task.budget)),
        };
        let search = match choice {
            Choice::Search(search) => search,
            Choice::Done(trial) => return Ok(replay(&trial, harvest)),
        };

        // Only a whole count can be added up from parts, in any order.
        let divisible = harvest.only_counts() && harvest.limit == u64::MAX;
        let repays_threads = !search.name().is_textbook() && search.cost() > cost::WORTH_THREADS;
        if task.jobs > 1 && divisible && repays_threads {
            return Share::among(task.jobs, |share| {
                finish(&*search, model, Harvest::new(task.budget, u64::MAX).sharing(share))
            });
        }
        finish(&*search, model, harvest)
    }
}

/// Walks a search to its end.
fn finish<'a>(
    search: &dyn Search,
    model: &'a Model,
    mut harvest: Harvest<'a, '_>,
) -> Result<(u64, Run)> {
    let end = match search::begin(search, model, &mut harvest) {
        Ok(mut walk) => walk.run(u64::MAX, &mut harvest).err().unwrap_or(End::Exhausted),
        Err(abort) => abort.into_end()?,
    };
    Ok(harvest.into_result(search.name(), end))
}

/// Hands over what a trial held back.
fn replay(trial: &TrialResult, mut harvest: Harvest) -> (u64, Run) {
    harvest.meter.nodes = trial.nodes;
    let offered = trial.solutions.iter().try_for_each(|digits| harvest.offer(digits));
    harvest.into_result(Prune::Weights, offered.err().unwrap_or(trial.end))
}
