//! A skeleton multiplication: the multiplicand first, against all the rows at once.
//!
//! Each row is the multiplicand times one digit. So each digit of the multiplicand, from the units,
//! leaves each row a smaller set of digits that it can be the product by, and most branches end
//! with an empty set long before any digit of the multiplier is tried. The multiplier then follows,
//! from its units, against the total.

mod carries;
mod skeleton;
mod walk;

use carries::{Carries, LARGEST_BASE};
use skeleton::Skeleton;
use walk::RowWalk;

use super::prune::Prune;
use super::search::{Search, Walk};
use crate::abort::Abort;
use crate::budget::Budget;
use crate::model::Model;

pub(super) struct ByRows<'a> {
    model: &'a Model,
    skeleton: Skeleton,
}

impl<'a> ByRows<'a> {
    /// The search, if the model is a long multiplication of digits and blanks in a small base.
    pub fn new(model: &'a Model) -> Option<ByRows<'a>> {
        let suits = model.base as usize <= LARGEST_BASE && model.exclusive_letters() == 0;
        suits.then(|| Skeleton::find(model)).flatten().map(|skeleton| ByRows { model, skeleton })
    }
}

impl Search for ByRows<'_> {
    fn name(&self) -> Prune {
        Prune::Rows
    }

    fn cost(&self) -> f64 {
        f64::INFINITY
    }

    fn enforces(&self, constraint: usize) -> bool {
        self.skeleton.enforced[constraint]
    }

    fn start(&self, _: Budget) -> Result<Box<dyn Walk + '_>, Abort> {
        Ok(Box::new(RowWalk::new(self.model, &self.skeleton, Carries::of(self.model.base))))
    }
}
