//! One linear equation, searched heaviest letter first.
//!
//! A branch is cut when the remaining letters cannot bring the total back to zero. Rather than
//! test each digit, a node computes the interval of digits that pass.

mod estimate;
mod lanes;
mod level;
mod rest;
mod sum;
mod wide;

use num_bigint::BigInt;
use num_traits::ToPrimitive;
pub(crate) use sum::{Addend, Sum, weight_bits};
use wide::WideSum;

pub(crate) use super::harvest::Harvest;
use crate::budget::{Budget, End};
use crate::model::Model;

/// Nanoseconds for a node in a vector, on machine integers, and for each word of a longer integer.
const VECTOR_NODE: f64 = 1.5;
const SCALAR_NODE: f64 = 25.0;
const LONG_NODE_WORD: f64 = 150.0;
/// Nanoseconds to test a whole assignment against the constraints that the search leaves out.
const FILTERED_LEAF: f64 = 60.0;

/// An equation in the form that its weights allow.
pub(super) enum Equation {
    Vector(Sum),
    Wide(WideSum),
}

impl Equation {
    /// The equation of `model` that has the most terms, and its place among the constraints.
    pub fn heaviest(model: &Model, budget: Budget) -> Option<(Equation, usize)> {
        let constraints = model.constraints.iter().enumerate();
        let equations = constraints.filter_map(|(at, each)| Some((at, each.as_equation()?)));
        let (at, form) =
            equations.max_by_key(|(_, form)| form.terms.len()).filter(|_| model.is_distinct())?;

        if let Some(sum) = Sum::small(model, form) {
            return Some((Equation::Vector(sum), at));
        }

        let weights = form.weights_within(model.base, budget).ok()?;
        let equation = match Sum::rounded(model, &weights) {
            Some(sum) => Equation::Vector(sum),
            None => Equation::Wide(WideSum::new(model, weights)),
        };
        Some((equation, at))
    }

    /// Whether every assignment that the search finds satisfies the equation.
    pub fn is_exact(&self) -> bool {
        !matches!(self, Equation::Vector(sum) if sum.slack > 0)
    }

    /// An estimate of the search's time in nanoseconds, and of its solutions. `filtered` if they
    /// need more tests.
    pub fn estimate(&self, filtered: bool) -> (f64, f64) {
        let leaf = if filtered || !self.is_exact() { FILTERED_LEAF } else { 0.0 };

        match self {
            Equation::Vector(sum) => {
                let addends = sum.addends.iter().map(|each| (each.weight as f64, each.unknown()));
                let tree =
                    estimate::tree(addends, sum.constant as f64, sum.slack as f64, sum.digits);

                // A rounded total near zero stands for this many exact ones.
                let totals = (2 * sum.slack + 1) as f64 * (1u128 << sum.shift.min(127)) as f64;
                (VECTOR_NODE * tree.nodes + leaf * tree.leaves, tree.leaves / totals)
            }
            // The squares of such weights would not fit a float.
            Equation::Wide(sum) if sum.bits > f64::MAX_EXP as u64 / 2 - 8 => (f64::MAX, 0.0),
            Equation::Wide(sum) => {
                let float = |value: &BigInt| value.to_f64().unwrap_or(f64::MAX);
                let addends = sum.addends.iter().map(|(_, unknown, w)| (float(w), *unknown));
                let tree = estimate::tree(addends, float(&sum.constant), 0.0, sum.digits);

                let node = match sum.bits {
                    ..=127 => SCALAR_NODE,
                    bits => LONG_NODE_WORD * bits.div_ceil(64) as f64,
                };
                (node * tree.nodes + leaf * tree.leaves, tree.leaves)
            }
        }
    }

    /// Finds every assignment that satisfies the equation, and if it is rounded a few more.
    pub fn search(&self, harvest: &mut Harvest) -> Result<(), End> {
        match self {
            Equation::Vector(sum) => sum.search(harvest),
            Equation::Wide(sum) => sum.search(harvest),
        }
    }
}

impl Sum {
    /// Finds every assignment that satisfies the sum. The letters must be arranged.
    pub fn search(&self, harvest: &mut Harvest) -> Result<(), End> {
        lanes::search(self, harvest)
    }
}
