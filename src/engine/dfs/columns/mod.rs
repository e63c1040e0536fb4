//! The search for any puzzle: letters in a fixed order, and each constraint tested whenever one of
//! its letters is assigned.
//!
//! Three tests cut branches. The *range* of a constraint's value must allow its relation. Once the
//! low digits of its words are known, an equation must hold modulo their *grain*, a power of the
//! base. And in a linear equation, any *window* of complete columns must balance with some carry.
//!
//! Nodes are taken a block at a time, so that each operation is one tight loop over many of them.

mod estimate;
mod grain;
mod order;
mod plan;
mod search;
mod window;

pub(super) use order::Order;
use plan::Plan;
use search::Search;

use super::Harvest;
use crate::model::with_number;
use crate::{End, Error, Model, Result, limits};

/// The most nodes in a block. A product's values then fit the first-level cache, and their runs do
/// not start at addresses that the processor confuses, as they would at a power of two.
const BLOCK: u64 = 108;

pub(super) fn search(
    model: &Model,
    order: &Order,
    harvest: &mut Harvest,
) -> Result<Result<(), End>> {
    let (bits, levels) = (model.bits(), model.unknowns.len() as u64 + 1);
    with_number!(bits, T => {
        let number = size_of::<T>() as u64 + if bits > 127 { bits / 8 } else { 0 };
        let (forms, values) = (model.forms().count() as u64, 3 * model.nodes.len() as u64 + 3);
        let (fixed, each) = (levels * forms * (3 * number + 32), (levels * forms + values) * number + levels * levels);
        if fixed + each > limits::SEARCH_BYTES {
            return Err(Error::Limit(format!("the search would need more than the limit of {} MB", limits::SEARCH_BYTES / 1_000_000)));
        }
        // Large puzzles get small blocks, which keeps them in the cache and the budget in sight.
        let (block, work) = (((1 << 22) / each).clamp(1, BLOCK) as usize, ((forms + values) * bits.div_ceil(64).pow(2) / 4) as usize);
        let weights = match model.weights::<T>(harvest.meter.budget) {
            Ok(weights) => weights,
            Err(end) => return Ok(Err(end)),
        };
        let plans = [&order.letters].into_iter().chain(&order.rival).map(|letters| Plan::<T>::new(model, &weights, letters));
        let sampled = |plan: &Plan<T>| if order.rival.is_some() && plan.possible { Search::new(model, plan, block, work).sample() as u64 } else { 0 };
        match plans.min_by_key(sampled).filter(|plan| plan.possible) {
            Some(plan) => Ok(Search::new(model, &plan, block, work).run(harvest)),
            None => Ok(Ok(())),
        }
    })
}
