//! What every search offers.
//!
//! To add one, write a folder with a [`Search`] and its [`Walk`], give it a [`Prune`], and prepare
//! it in `portfolio::named`. To let `auto` pick it, put its costs in `cost` and a rule in `choose`.

use super::filter::Filter;
use super::harvest::Harvest;
use super::prune::Prune;
use crate::abort::Abort;
use crate::budget::{Budget, End};
use crate::model::Model;

/// A search that is prepared for one model. Several threads can each walk a part of it.
pub(super) trait Search: Sync {
    fn name(&self) -> Prune;

    /// An estimate of the whole search's time in nanoseconds.
    fn cost(&self) -> f64;

    /// Whether all that it offers satisfies the model's constraint at this place. The other
    /// constraints are tested on whole assignments. The rules on digits always hold.
    fn enforces(&self, constraint: usize) -> bool;

    /// A walk from the root. Aborts if its tables would be past the limits, or if the budget
    /// runs out while they are built.
    fn start(&self, budget: Budget) -> Result<Box<dyn Walk + '_>, Abort>;
}

/// A place in a search tree.
pub(super) trait Walk {
    /// Goes on until `harvest` has counted `until` nodes, or a block of nodes more. Fails, for
    /// good, if `harvest` has had enough or its budget runs out.
    fn run(&mut self, until: u64, harvest: &mut Harvest) -> Result<Turn, End>;
}

/// Why a walk handed back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Turn {
    /// It has had its nodes, and can go on.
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
