//! What every search offers.
//!
//! To add one, write a folder with a [`Search`] and its [`Walk`], give it a [`Prune`], and name
//! it in `portfolio::prepare`. To give it turns under `auto`, put its costs in `cost` and enter it in
//! `portfolio::field`.

use super::cost;
use super::filter::Filter;
use super::harvest::Harvest;
use super::prune::Prune;
use crate::abort::Abort;
use crate::budget::{Budget, End};
use crate::engine::interface::Run;
use crate::error::Error;
use crate::model::Model;

/// A search that is prepared for one model. Several threads can each walk a part of it.
pub(super) trait Search: Sync {
    fn name(&self) -> Prune;

    /// An estimate of the whole search's time in nanoseconds. Infinite if it cannot tell.
    fn cost(&self) -> f64;

    /// An estimate of the puzzle's solutions. Zero if it cannot tell.
    fn solutions(&self) -> f64 {
        0.0
    }

    /// Nanoseconds for a unit of the work that its walk reports to the meter.
    fn work_price(&self) -> f64 {
        cost::WORK
    }

    /// Whether all that it offers satisfies the model's constraint at this place. The other
    /// constraints are tested on whole assignments. The rules on digits always hold.
    fn enforces(&self, constraint: usize) -> bool;

    /// A walk from the root. Aborts if its tables would be past the limits, or if the budget
    /// runs out while they are built.
    fn start(&self, budget: Budget) -> Result<Box<dyn Walk + '_>, Abort>;
}

/// A place in a search tree.
pub(super) trait Walk {
    /// Goes on until `harvest` has metered `until` work, or a block of nodes more. Fails, for
    /// good, if `harvest` has had enough or its budget runs out.
    fn run(&mut self, until: u64, harvest: &mut Harvest) -> Result<Turn, End>;
}

/// Why a walk handed back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Turn {
    /// It has had its turn, and can go on.
    Paused,
    /// It has offered everything.
    Finished,
}

/// Starts a walk, and has `harvest` test what the search leaves out.
pub(super) fn begin<'s, 'a>(
    search: &'s dyn Search,
    model: &'a Model,
    harvest: &mut Harvest<'a, '_>,
) -> Result<Box<dyn Walk + 's>, Abort> {
    let budget = harvest.meter.budget;
    harvest.filter = Filter::new(model, |constraint| !search.enforces(constraint), budget)?;
    search.start(budget)
}

/// Walks on until so much work is metered, and further if no other search could then take over.
#[inline]
pub(super) fn take_turn(
    walk: &mut dyn Walk,
    until: u64,
    harvest: &mut Harvest,
) -> Result<Turn, End> {
    match walk.run(until, harvest)? {
        // Another search would now repeat solutions that are not remembered.
        Turn::Paused if harvest.has_forgotten() => walk.run(u64::MAX, harvest),
        turn => Ok(turn),
    }
}

/// Walks a search to its end. Returns the number of solutions, and how it went.
pub(super) fn finish<'a>(
    search: &dyn Search,
    model: &'a Model,
    mut harvest: Harvest<'a, '_>,
) -> Result<(u64, Run), Error> {
    let mut walk_on = || {
        let mut walk = begin(search, model, &mut harvest)?;
        while !harvest.is_called_off() {
            let until = harvest.meter.work() + cost::WORK_BETWEEN_CALLS;
            if walk.run(until, &mut harvest)? == Turn::Finished {
                return Ok(End::Exhausted);
            }
        }
        Ok(End::Stopped)
    };

    let end = walk_on().or_else(Abort::into_end)?;
    Ok(harvest.into_result(search.name(), end))
}
