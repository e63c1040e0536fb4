//! The baseline: the search that the field compares with.
//!
//! The words fold into one exact signed weight for each letter. Letters go by falling |weight|,
//! ties by first appearance, and digits upward. Before a letter takes a digit, each later letter is
//! given the smallest or the largest free digit, whichever makes the rest lowest, and highest. A
//! digit is kept if that range can bring the total back to zero. Each digit kept is a node.

use std::cmp::Reverse;

use super::pool::Pool;
use crate::abort::Abort;
use crate::budget::Budget;
use crate::digit::{Digit, DigitSet};
use crate::engine::dfs::backtrack::{Backtracker, Branching};
use crate::engine::dfs::prune::Prune;
use crate::engine::dfs::search::{Search, Walk};
use crate::model::{Form, Interval, Model, Number, Weights, with_number};
use crate::puzzle::Letter;

pub(in crate::engine::dfs) struct Baseline<'a> {
    model: &'a Model,
    equation: &'a Form,
}

impl<'a> Baseline<'a> {
    /// `None` unless the model is one linear equation and nothing else.
    pub fn new(model: &'a Model) -> Option<Baseline<'a>> {
        let [only] = &model.constraints[..] else { return None };
        Some(Baseline { model, equation: only.as_equation()? })
    }
}

impl Search for Baseline<'_> {
    fn name(&self) -> Prune {
        Prune::Range
    }

    fn cost(&self) -> f64 {
        f64::INFINITY
    }

    fn enforces(&self, _: usize) -> bool {
        true
    }

    fn start(&self, budget: Budget) -> Result<Box<dyn Walk + '_>, Abort> {
        let Baseline { model, equation } = *self;
        let bits = equation.bits(model.base);
        let work = model.base as usize * bits.div_ceil(64) as usize;

        with_number!(bits, T => {
            let (letters, constant) = weigh::<T>(model, equation.weights_within(model.base, budget)?);
            let mut totals = Vec::with_capacity(letters.len() + 1);
            totals.push(constant);

            let tree = Totals { letters, totals, pool: Pool::new(model) };
            Ok(Box::new(Backtracker::new(tree, model.unknowns.len(), work)))
        })
    }
}

/// A letter, and what the letters after it weigh.
struct Weighed<T> {
    letter: Letter,
    weight: T,
    /// The sums of the positive and of the negative weights of later letters that take free digits.
    positive: T,
    negative: T,
    /// What the later letters that may repeat any digit can add.
    repeating: Interval<T>,
}

/// The letters in the order of the search, and the total before any letter has a digit.
fn weigh<T: Number>(model: &Model, folded: Weights<T>) -> (Vec<Weighed<T>>, T) {
    let mut weights: Vec<_> = model.letters().map(|letter| (letter, T::zero())).collect();
    for (letter, weight) in folded.letters {
        weights[letter.index()].1 = weight;
    }

    // The sort is stable, and letters are numbered by first appearance.
    weights.sort_by_key(|(_, weight)| Reverse(weight.abs()));

    let mut letters = Vec::with_capacity(weights.len());
    let mut positive = T::zero();
    let mut negative = T::zero();
    let mut repeating = Interval::point(T::zero());
    for (letter, weight) in weights.into_iter().rev() {
        let unknown = model.unknowns[letter.index()];
        letters.push(Weighed {
            letter,
            weight: weight.clone(),
            positive: positive.clone(),
            negative: negative.clone(),
            repeating: repeating.clone(),
        });

        if !unknown.exclusive {
            repeating = repeating + Interval::scaled(&weight, model.digits | unknown.domain);
        } else if weight.is_positive() {
            positive += weight;
        } else {
            negative += weight;
        }
    }
    letters.reverse();

    (letters, folded.constant)
}

impl<T: Number> Weighed<T> {
    /// What the later letters can add, if each may have any digit from the smallest to the largest
    /// that is free.
    fn rest(&self, free: DigitSet) -> Interval<T> {
        Interval::scaled(&self.positive, free)
            + Interval::scaled(&self.negative, free)
            + self.repeating.clone()
    }

    fn times(&self, digit: Digit) -> T {
        self.weight.clone() * T::from(digit.value())
    }
}

struct Totals<'a, T> {
    letters: Vec<Weighed<T>>,
    /// The total at the root, and after each letter that has a digit.
    totals: Vec<T>,
    pool: Pool<'a>,
}

impl<T: Number> Branching for Totals<'_, T> {
    #[inline]
    fn branch(&mut self) -> Option<(Letter, DigitSet)> {
        let depth = self.totals.len() - 1;
        let next = self.letters.get(depth)?;

        let wanted = -(next.rest(self.pool.free()) + Interval::point(self.totals[depth].clone()));
        let open = self.pool.open_to(next.letter).iter();
        Some((next.letter, open.filter(|&digit| wanted.contains(&next.times(digit))).collect()))
    }

    #[inline]
    fn assign(&mut self, letter: Letter, digit: Digit) {
        let depth = self.totals.len() - 1;
        self.totals.push(self.letters[depth].times(digit) + self.totals[depth].clone());
        self.pool.take(letter, digit);
    }

    #[inline]
    fn retract(&mut self, letter: Letter, digit: Digit) {
        self.totals.pop();
        self.pool.give_back(letter, digit);
    }

    fn accepts(&self) -> bool {
        self.totals[self.letters.len()].is_zero() && self.pool.is_shared_out()
    }
}
