//! One linear equation, searched heaviest letter first.
//!
//! A branch is cut when the remaining letters cannot bring the total back to zero. Rather than
//! test each digit, a node computes the interval of digits that pass.

mod block;
mod estimate;
mod lanes;
mod level;
mod rest;
mod sum;
mod unique;
mod wide;

use std::sync::OnceLock;

use estimate::TreeSize;
use lanes::LaneWalk;
use sum::VectorSum;
pub(crate) use unique::UniqueSums;
use wide::WideSum;

use super::cost;
use super::prune::Prune;
use super::search::{Search, Walk};
use crate::abort::Abort;
use crate::budget::{Budget, End};
use crate::cpu;
use crate::model::{Form, Model};

pub(super) struct ByWeights {
    equation: Folded,
    /// The equation's place among the constraints.
    place: usize,
    /// Whether it is the only constraint.
    alone: bool,
    /// Estimated on demand, as that takes a tenth of the time of a small search.
    size: OnceLock<TreeSize>,
}

/// An equation in the form that its weights allow.
enum Folded {
    Vector(VectorSum),
    Wide(WideSum),
}

impl Folded {
    #[inline(always)]
    fn new(model: &Model, form: &Form, budget: Budget) -> Result<Folded, End> {
        match VectorSum::small(model, form) {
            Some(sum) => Ok(Folded::Vector(sum)),
            None => Folded::large(model, form, budget),
        }
    }

    fn large(model: &Model, form: &Form, budget: Budget) -> Result<Folded, End> {
        let weights = form.weights_within(model.base, budget)?;
        Ok(match VectorSum::rounded(model, &weights) {
            Some(sum) => Folded::Vector(sum),
            None => Folded::Wide(WideSum::new(model, weights)),
        })
    }
}

impl ByWeights {
    /// The search of the model's linear equation that has the most terms. `None` if there is none,
    /// if letters must share digits evenly, or if the budget ran out.
    pub fn new(model: &Model, budget: Budget) -> Option<ByWeights> {
        let constraints = model.constraints.iter().enumerate();
        let equations = constraints.filter_map(|(at, each)| Some((at, each.as_equation()?)));
        let (place, form) =
            equations.max_by_key(|(_, form)| form.terms.len()).filter(|_| model.is_distinct())?;

        let equation = cpu::tuned(
            #[inline(always)]
            || Folded::new(model, form, budget),
        )
        .ok()?;
        Some(ByWeights {
            equation,
            place,
            alone: model.constraints.len() == 1,
            size: OnceLock::new(),
        })
    }

    /// The same if the model is one equation, and it is plain that its weights fit the vectors.
    pub fn small(model: &Model) -> Option<ByWeights> {
        let [only] = &model.constraints[..] else { return None };
        let form = only.as_equation().filter(|_| model.is_distinct())?;

        let sum = cpu::tuned(
            #[inline(always)]
            || VectorSum::small(model, form),
        )?;
        Some(ByWeights {
            equation: Folded::Vector(sum),
            place: 0,
            alone: true,
            size: OnceLock::new(),
        })
    }

    fn size(&self) -> &TreeSize {
        self.size.get_or_init(|| match &self.equation {
            Folded::Vector(sum) => cpu::tuned(
                #[inline(always)]
                || estimate::of_vector(sum),
            ),
            Folded::Wide(sum) => estimate::of_wide(sum),
        })
    }

    /// Nanoseconds for one node.
    fn node_price(&self) -> f64 {
        match &self.equation {
            Folded::Vector(_) => cost::VECTOR_NODE,
            Folded::Wide(sum) if sum.bits < i128::BITS.into() => cost::SCALAR_NODE,
            Folded::Wide(sum) => cost::LONG_NODE_WORD * sum.bits.div_ceil(64) as f64,
        }
    }
}

impl Search for ByWeights {
    fn name(&self) -> Prune {
        Prune::Weights
    }

    fn cost(&self) -> f64 {
        let filtered = !self.alone || !self.enforces(self.place);
        self.node_price() * self.size().nodes
            + if filtered { cost::FILTERED_LEAF * self.size().leaves } else { 0.0 }
    }

    fn solutions(&self) -> f64 {
        if self.alone { self.size().solutions } else { 0.0 }
    }

    fn work_price(&self) -> f64 {
        match &self.equation {
            Folded::Vector(_) => self.node_price(),
            Folded::Wide(sum) => self.node_price() / (1 + sum.bits.div_ceil(64)) as f64,
        }
    }

    fn enforces(&self, constraint: usize) -> bool {
        let rounded = matches!(&self.equation, Folded::Vector(sum) if sum.slack > 0);
        constraint == self.place && !rounded
    }

    fn start(&self, _: Budget) -> Result<Box<dyn Walk + '_>, Abort> {
        Ok(match &self.equation {
            Folded::Vector(sum) => Box::new(LaneWalk::new(sum)),
            Folded::Wide(sum) => sum.start(),
        })
    }
}
