//! Takes a task from its model to its end.

use super::cost;
use super::harvest::Harvest;
use super::ordering::Orders;
use super::portfolio::{self, Choice, TrialResult};
use super::prune::Prune;
use super::search::{self, Search};
use super::share::Share;
use crate::budget::End;
use crate::engine::interface::Run;
use crate::error::Result;
use crate::model::Model;
use crate::task::Task;

/// Returns the number of solutions that `harvest` took, and how the search went.
pub(super) fn run(
    prune: Prune,
    orders: Orders,
    task: Task,
    harvest: Harvest,
) -> Result<(u64, Run)> {
    // Hints such as `S = 9` are cheapest as domains.
    let narrows = task.model.constraints.len() > 1 && !prune.is_textbook();
    let narrowed = narrows.then(|| task.model.narrowed(task.budget));
    let model = narrowed.as_ref().unwrap_or(task.model);
    if model.lacks_digits() {
        return Ok((0, Run::new(prune.spec(), End::Exhausted)));
    }

    let choice = match prune {
        Prune::Auto => portfolio::cheapest(model, task.wanted.min(harvest.limit), task.budget),
        prune => Choice::Search(portfolio::named(prune, orders, model, task.budget)),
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
