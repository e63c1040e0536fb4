//! Counts the solutions of linear constraints without listing them.
//!
//! Going from the units up, all that the later columns need to know of the earlier ones is a
//! *state*: each constraint's carry, the digits of the letters that come again, and the digits that
//! distinct letters have taken. Assignments with the same state are counted together.
//!
//! [`steps`] lays the work out, [`estimate`] says whether it pays, and [`tally`] does it.

mod estimate;
mod steps;
mod tally;

use num_bigint::BigUint;

use self::estimate::Plan;
use crate::budget::{End, Meter};
use crate::engine::Run;
use crate::model::Model;
use crate::task::Task;

/// No `prune=` selects this count, as it finds no solution. This reads back as the strategy that
/// does, under a name that tells it from the searches.
const STRATEGY: &str = "dfs:prune=auto,name=count-by-columns";

/// The number of solutions up to `limit`, or `None` if a search should count them.
#[inline]
pub(super) fn count(task: Task, limit: Option<u64>) -> Option<(BigUint, Run)> {
    if suits(task.model) { count_suited(task, limit) } else { None }
}

/// Where all letters differ, few assignments share a state. This test is all that such a puzzle
/// pays, so it must not allocate.
#[inline]
fn suits(model: &Model) -> bool {
    model.unknowns.iter().any(|unknown| !unknown.exclusive)
        && model.is_linear()
        && model.is_distinct()
}

fn count_suited(task: Task, limit: Option<u64>) -> Option<(BigUint, Run)> {
    // A letter that a hint settles multiplies no states.
    let narrowed = (task.model.constraints.len() > 1).then(|| task.model.narrowed(task.budget));
    let model = narrowed.as_ref().unwrap_or(task.model);
    if model.lacks_digits() {
        return None;
    }

    let Plan { steps, pinned, .. } = estimate::cheapest(model, limit, task.budget)?;

    let limit = limit.map(BigUint::from);
    let mut meter = Meter::new(task.budget);
    let mut total = BigUint::ZERO;

    // Only whole passes are added, so a count that is cut short is a lower bound.
    let ended = tally::passes(model, &pinned).try_for_each(|unknowns| {
        total += tally::pass(&steps, &unknowns, model.base, &mut meter)?;
        if let Some(limit) = limit.as_ref().filter(|limit| **limit <= total) {
            total.clone_from(limit);
            return Err(End::Stopped);
        }
        Ok(())
    });

    let mut run = Run::new(STRATEGY, ended.err().unwrap_or(End::Exhausted));
    run.stats.nodes = meter.nodes;
    Some((total, run))
}
