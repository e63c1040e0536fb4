//! The baseline: the search that the field compares with.
//!
//! The words fold into one exact signed weight for each letter. Letters go by falling |weight|,
//! ties by first appearance, and digits upward. Before a letter takes a digit, each later letter is
//! given the smallest or the largest free digit, whichever makes the rest lowest, and highest. A
//! digit is kept if that range can bring the total back to zero. Each digit kept is a node.

use super::cut::Cut;
use super::pool::Pool;
use crate::digit::{Digit, DigitSet};
use crate::model::{Interval, Model, Number, Weights};
use crate::puzzle::Letter;

/// What some letters weigh.
#[derive(Clone)]
struct Load<T> {
    /// The sums of the positive and of the negative weights of those that take free digits.
    positive: T,
    negative: T,
    /// What those that may repeat any digit can add.
    repeating: Interval<T>,
}

impl<T: Number> Load<T> {
    fn none() -> Load<T> {
        Load { positive: T::zero(), negative: T::zero(), repeating: Interval::point(T::zero()) }
    }

    /// Adds a letter's `weight`, or with a `sign` of −1 takes it off again.
    #[inline]
    fn shift(&mut self, model: &Model, letter: Letter, weight: &T, sign: i64) {
        let unknown = model.unknowns[letter.index()];
        let signed = |value: T| if sign < 0 { -value } else { value };

        if !unknown.exclusive {
            let own = Interval::scaled(weight, model.digits | unknown.domain);
            self.repeating.low += signed(own.low);
            self.repeating.high += signed(own.high);
        } else if weight.is_positive() {
            self.positive += signed(weight.clone());
        } else {
            self.negative += signed(weight.clone());
        }
    }

    /// What the letters can add, if each may have any digit from the smallest to the largest free.
    #[inline]
    fn range(self, free: DigitSet) -> Interval<T> {
        Interval::scaled(&self.positive, free)
            + Interval::scaled(&self.negative, free)
            + self.repeating
    }
}

pub(super) struct RangeCut<'a, T> {
    model: &'a Model,
    weights: Vec<T>,
    /// The constant, and the letters that have digits.
    total: T,
    /// The letters that have none.
    open: Load<T>,
    pool: Pool<'a>,
}

impl<'a, T: Number> RangeCut<'a, T> {
    pub fn new(model: &'a Model, equation: &Weights<T>) -> RangeCut<'a, T> {
        let mut weights = vec![T::zero(); model.unknowns.len()];
        let mut open = Load::none();
        for (letter, weight) in &equation.letters {
            weights[letter.index()] = weight.clone();
            open.shift(model, *letter, weight, 1);
        }

        RangeCut { model, weights, total: equation.constant.clone(), open, pool: Pool::new(model) }
    }

    #[inline]
    fn part(&self, letter: Letter, digit: Digit) -> T {
        self.weights[letter.index()].clone() * T::from(digit.value())
    }
}

impl<T: Number> Cut for RangeCut<'_, T> {
    #[inline]
    fn keeps(&mut self, letter: Letter) -> DigitSet {
        let mut later = self.open.clone();
        later.shift(self.model, letter, &self.weights[letter.index()], -1);
        let wanted = -(later.range(self.pool.free()) + Interval::point(self.total.clone()));

        let open = self.pool.open_to(letter).iter();
        open.filter(|&digit| wanted.contains(&self.part(letter, digit))).collect()
    }

    #[inline]
    fn assign(&mut self, letter: Letter, digit: Digit) {
        self.total += self.part(letter, digit);
        self.open.shift(self.model, letter, &self.weights[letter.index()], -1);
        self.pool.take(letter, digit);
    }

    #[inline]
    fn retract(&mut self, letter: Letter, digit: Digit) {
        self.total += -self.part(letter, digit);
        self.open.shift(self.model, letter, &self.weights[letter.index()], 1);
        self.pool.give_back(letter, digit);
    }

    fn accepts(&self) -> bool {
        self.total.is_zero() && self.pool.is_shared_out()
    }

    fn work(&self) -> usize {
        let bits = self.model.forms().map(|form| form.bits(self.model.base)).sum::<u64>();
        self.model.base as usize * bits.div_ceil(64) as usize
    }
}
