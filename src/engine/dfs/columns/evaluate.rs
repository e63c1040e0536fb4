//! Runs a constraint's [`Recipe`] on many candidates at once.

use super::block::{Candidate, NodeBlock};
use super::plan::Level;
use super::recipe::Recipe;
use crate::model::{Interval, Number, Operation};

/// A run of values, one for each candidate, in each slot of a recipe.
pub(super) struct Evaluator<T> {
    ranges: Vec<Interval<T>>,
    samples: Vec<T>,
}

/// The candidates to evaluate, and where they come from.
#[derive(Clone, Copy)]
pub(super) struct Batch<'a, T> {
    pub level: &'a Level<T>,
    pub block: &'a NodeBlock<T>,
    pub candidates: &'a [Candidate],
}

impl<T: Number> Evaluator<T> {
    pub fn new(slots: usize, room: usize) -> Evaluator<T> {
        Evaluator {
            ranges: vec![Interval::point(T::zero()); slots * room],
            samples: vec![T::zero(); slots * room],
        }
    }

    /// The constraint's range for each candidate.
    pub fn ranges(&mut self, recipe: &Recipe, batch: Batch<T>) -> &[Interval<T>] {
        let range = |low: T, width: &T| Interval { high: low.clone() + width.clone(), low };
        run(recipe, batch, &mut self.ranges, range, Interval::apply)
    }

    /// The constraint's value for each candidate if every form is at the lower end of its range.
    /// It has the low digits that the true value will have.
    pub fn samples(&mut self, recipe: &Recipe, batch: Batch<T>) -> &[T] {
        run(recipe, batch, &mut self.samples, |low, _| low, Operation::apply)
    }
}

/// Fills `values` for each candidate, and returns the constraint's. `leaf` makes a value of a form's
/// lower end and width.
#[inline(always)]
fn run<'v, T: Number, V>(
    recipe: &Recipe,
    Batch { level, block, candidates }: Batch<T>,
    values: &'v mut [V],
    leaf: impl Fn(T, &T) -> V,
    apply: impl Fn(Operation, &V, &V) -> V,
) -> &'v [V] {
    let room = block.room();
    let count = candidates.len();

    for &(slot, form) in &recipe.leaves {
        let effect = level.effects[form].clone();
        let lows = &block.lows[form.index() * room..][..room];
        let values = values[slot * room..].iter_mut().zip(candidates);

        // Most forms do not have the letter.
        if effect.weight.is_zero() {
            values.for_each(|(value, candidate)| {
                *value = leaf(lows[usize::from(candidate.node)].clone(), &effect.width);
            });
        } else {
            values.for_each(|(value, candidate)| {
                let low = effect.lower_end(&lows[usize::from(candidate.node)], candidate.digit);
                *value = leaf(low, &effect.width);
            });
        }
    }

    for &(slot, operation, [a, b]) in &recipe.steps {
        let (before, results) = values.split_at_mut(slot * room);
        let operands = before[a * room..][..count].iter().zip(&before[b * room..]);
        let results = results.iter_mut().zip(operands);

        // The commonest operations get loops of their own.
        match operation {
            Operation::Multiply => {
                results.for_each(|(result, (a, b))| *result = apply(Operation::Multiply, a, b))
            }
            Operation::Subtract => {
                results.for_each(|(result, (a, b))| *result = apply(Operation::Subtract, a, b))
            }
            operation => results.for_each(|(result, (a, b))| *result = apply(operation, a, b)),
        }
    }

    let (slot, rest) = recipe.total;
    let (before, totals) = values.split_at_mut(slot * room);
    if let Some(rest) = rest {
        for (total, rest) in totals[..count].iter_mut().zip(&before[rest * room..]) {
            *total = apply(Operation::Add, total, rest);
        }
    }
    &totals[..count]
}
