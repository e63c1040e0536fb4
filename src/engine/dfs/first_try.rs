//! A moment of the search by weights, before the portfolio is set up.
//!
//! That settles nearly every short sum in a small base, for which estimating and taking turns would
//! add a tenth to the time. One that it does not settle has lost only that moment.

use super::cost;
use super::harvest::Harvest;
use super::outlet::Outlet;
use super::search::{Search, Turn, take_turn};
use super::weights::ByWeights;
use crate::budget::End;
use crate::model::Model;

/// How the search ended, if it did. Otherwise `harvest` remembers the solutions that it passed on.
#[inline]
pub(super) fn run(model: &Model, harvest: &mut Harvest) -> Option<End> {
    let [only] = &model.constraints[..] else { return None };
    if only.linear.terms.len() > cost::FEW_TERMS || model.base > cost::SMALL_BASE {
        return None;
    }
    let search = ByWeights::small(model)?;

    harvest.outlet = harvest.outlet.take().map(Outlet::remembering);
    let mut walk = search.start(harvest.meter.budget).ok()?;
    match take_turn(&mut *walk, cost::FIRST_TRY, harvest) {
        Ok(Turn::Paused) => None,
        Ok(Turn::Finished) => Some(End::Exhausted),
        Err(end) => Some(end),
    }
}
