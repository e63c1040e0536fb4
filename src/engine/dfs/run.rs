//! Takes a task from its model to its end.

use super::harvest::Harvest;
use super::ordering::Orders;
use super::outlet::Outlet;
use super::prune::Prune;
use super::search::finish;
use super::share::Share;
use super::{cost, first_try, portfolio, turns};
use crate::budget::End;
use crate::engine::interface::Run;
use crate::error::Result;
use crate::task::Task;

/// Returns the number of solutions that `harvest` took, and how the search went.
pub(super) fn run(
    prune: Prune,
    orders: Orders,
    task: Task,
    mut harvest: Harvest,
) -> Result<(u64, Run)> {
    // Hints such as `S = 9` are cheapest as domains.
    let narrows = task.model.constraints.len() > 1 && !prune.is_textbook();
    let narrowed = narrows.then(|| task.model.narrowed(task.budget));
    let model = narrowed.as_ref().unwrap_or(task.model);
    if model.lacks_digits() {
        return Ok((0, Run::new(prune.spec(), End::Exhausted)));
    }

    if prune == Prune::Auto {
        if let Some(end) = first_try::run(model, &mut harvest) {
            return Ok(harvest.into_result(Prune::Weights, end));
        }

        let tried = harvest.meter.nodes;
        let (count, mut run) = turns::run(Task { model, ..task }, harvest)?;
        run.stats.nodes += tried;
        return Ok((count, run));
    }
    let search = portfolio::named(prune, orders, model, task.budget);

    let may_divide = task.jobs > 1 && harvest.is_divisible() && search.name().is_divisible();
    if may_divide && search.cost() > cost::WORTH_THREADS {
        let part =
            |share| finish(&*search, model, Harvest::new(task.budget, u64::MAX).sharing(share));
        return Share::among(task.jobs, part, part);
    }

    if search.name() == Prune::Domains {
        harvest.outlet = harvest.outlet.map(Outlet::remembering);
    }
    finish(&*search, model, harvest)
}
