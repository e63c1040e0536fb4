//! The searches of the textbooks, as plain code on one thread.
//!
//! They are what other strategies are measured against, so each is exactly the algorithm that its
//! name says: no narrowing first, no rounding, and no cut shared with the tuned searches. Each file
//! holds one [`Cut`], which goes with any order of letters and digits.

mod carry;
mod cut;
mod forward;
mod letters;
mod none;
mod pool;
mod range;

use carry::Carries;
use cut::{Cut, Ordered};
use forward::Forward;
use none::NoCut;
use range::RangeCut;

use super::backtrack::Backtracker;
use super::ordering::{LetterOrder, Orders};
use super::prune::Prune;
use super::search::{Search, Walk};
use crate::abort::Abort;
use crate::budget::Budget;
use crate::model::{Model, Number, with_number};
use crate::puzzle::Letter;

pub(super) struct ByTheBook<'a> {
    prune: Prune,
    orders: Orders,
    model: &'a Model,
}

impl<'a> ByTheBook<'a> {
    /// `None` unless `prune` is a textbook search that suits the model.
    pub fn new(prune: Prune, orders: Orders, model: &'a Model) -> Option<ByTheBook<'a>> {
        let equations = model.equations().count();
        let only_equations = equations == model.constraints.len();

        let suits = match prune {
            Prune::Range => only_equations && equations == 1,
            Prune::Carry | Prune::Forward => only_equations,
            _ => prune == Prune::None,
        };
        suits.then_some(ByTheBook { prune, orders, model })
    }

    fn range<T: Number + 'a>(&self, budget: Budget) -> Result<Box<dyn Walk + 'a>, Abort> {
        let weights = self.model.weights::<T>(budget)?;
        let own_order = || letters::by_weight(self.model, &weights);
        self.walk(RangeCut::new(self.model, &weights[0]), own_order, budget)
    }

    /// Walks with `cut`, whose own fixed order of letters is `own_order`.
    fn walk(
        &self,
        cut: impl Cut + 'a,
        own_order: impl FnOnce() -> Vec<Letter>,
        budget: Budget,
    ) -> Result<Box<dyn Walk + 'a>, Abort> {
        let model = self.model;
        let order = match self.orders.letters {
            LetterOrder::Auto | LetterOrder::Domain => own_order(),
            LetterOrder::Weight if self.prune == Prune::Range => own_order(),
            LetterOrder::Weight => with_number!(letters::weight_bits(model), T => {
                letters::by_weight(model, &model.weights::<T>(budget)?)
            }),
            LetterOrder::Column => letters::by_column(model),
            LetterOrder::Frequency => letters::by_frequency(model),
        };
        let by_domain = match self.orders.letters {
            LetterOrder::Auto => self.prune == Prune::Forward,
            order => order == LetterOrder::Domain,
        };

        let count = order.len();
        let work = cut.work() * if by_domain { count } else { 1 };
        let backtracker = Backtracker::new(Ordered::new(cut, order, by_domain), count, work);
        Ok(Box::new(backtracker.trying(self.orders.digits, self.orders.seed)))
    }
}

impl Search for ByTheBook<'_> {
    fn name(&self) -> Prune {
        self.prune
    }

    fn cost(&self) -> f64 {
        f64::INFINITY
    }

    fn enforces(&self, _: usize) -> bool {
        self.prune != Prune::None
    }

    fn start(&self, budget: Budget) -> Result<Box<dyn Walk + '_>, Abort> {
        let model = self.model;
        let by_column = || letters::by_column(model);

        match self.prune {
            Prune::Range => with_number!(letters::weight_bits(model), T => self.range::<T>(budget)),
            Prune::Carry => self.walk(Carries::new(model)?, by_column, budget),
            Prune::Forward => self.walk(Forward::new(model)?, by_column, budget),
            _ => self.walk(NoCut::new(model), || model.letters().collect(), budget),
        }
    }
}
