//! The search for any puzzle: letters in a fixed order, and each constraint tested whenever one of
//! its letters is assigned.
//!
//! Three tests cut branches. The *range* of a constraint's value must allow its relation. Once the
//! low digits of its words are known, an equation must hold modulo their *grain*, a power of the
//! base. And in a linear equation, any *window* of complete columns must balance with some carry.
//!
//! Nodes are taken a block at a time, so that each operation is one tight loop over many of them.
//! Plain products run in vectors, in [`lanes`].

mod block;
mod estimate;
mod evaluate;
mod footprint;
mod grain;
mod lanes;
mod order;
mod plan;
mod recipe;
mod spread;
mod walk;
mod window;

use footprint::Footprint;
use lanes::LaneWalk;
use lanes::sides::{self, Sides};
use order::Order;
pub(super) use order::setup;
use plan::Plan;
use walk::ColumnWalk;

use super::cost;
use super::prune::Prune;
use super::search::{Search, Walk};
use crate::abort::Abort;
use crate::budget::Budget;
use crate::model::{Model, Number, with_number};

pub(super) struct ByColumns<'a> {
    model: &'a Model,
    order: Order,
    /// The equations, if they suit the walk in vectors.
    products: Option<Vec<Sides>>,
}

impl<'a> ByColumns<'a> {
    /// `to_beat` is the cost of the best other search, which caps the effort for the order.
    pub fn new(model: &'a Model, to_beat: f64, budget: Budget) -> ByColumns<'a> {
        let products = sides::of(model);
        let price =
            if products.is_some() { cost::PRODUCT_CANDIDATE } else { cost::COLUMN_CANDIDATE };
        ByColumns { model, order: Order::new(model, price, to_beat, budget), products }
    }

    /// A walk on numbers of type `T`, which holds `bits` bits.
    fn walk<T: Number>(&self, bits: u64, budget: Budget) -> Result<ColumnWalk<'a, T>, Abort> {
        let footprint = Footprint::new::<T>(self.model, bits)?;
        let weights = self.model.weights::<T>(budget)?;
        let walk = |letters| {
            ColumnWalk::new(self.model, Plan::new(self.model, &weights, letters), footprint)
        };

        let mut planned = walk(&self.order.letters);
        let Some(letters) = &self.order.rival else { return Ok(planned) };

        let mut rival = walk(letters);
        Ok(if rival.sample() < planned.sample() { rival } else { planned })
    }
}

impl Search for ByColumns<'_> {
    fn name(&self) -> Prune {
        Prune::Columns
    }

    fn cost(&self) -> f64 {
        self.order.cost
    }

    fn enforces(&self, _: usize) -> bool {
        true
    }

    fn start(&self, budget: Budget) -> Result<Box<dyn Walk + '_>, Abort> {
        let bits = self.model.bits();
        if let Some(equations) = &self.products {
            return Ok(Box::new(LaneWalk::new(self.walk(bits, budget)?.plan(), equations)));
        }
        with_number!(bits, T => Ok(Box::new(self.walk::<T>(bits, budget)?)))
    }
}
