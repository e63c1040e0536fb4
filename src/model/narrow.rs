//! Shrinks domains by bounds, in polynomial time and without any search.

use super::interval::Interval;
use super::number::{Number, with_number};
use super::problem::{Model, Unknown};
use super::weights::Weights;
use crate::budget::Budget;
use crate::digit::{Digit, DigitSet};
use crate::puzzle::Letter;

impl Model {
    /// The same solutions with smaller domains: a digit goes if it takes a linear equation out of
    /// reach of zero, or if another letter is sure to have it. Stops early with the budget.
    pub fn narrowed(&self, budget: Budget) -> Model {
        let mut model = self.clone();
        let equations = self.equations().filter(|form| form.is_cheap_to_fold(self.base));
        let bits = equations.clone().map(|form| form.bits(self.base)).max().unwrap_or(0);
        let equations = equations.take_while(|_| budget.check().is_ok());
        with_number!(bits + 1, T => model.narrow::<T>(equations.map(|form| form.weights(self.base)).collect(), budget));
        model
    }

    fn narrow<T: Number>(&mut self, mut equations: Vec<Weights<T>>, budget: Budget) {
        for weights in &mut equations {
            weights.letters.sort_by_cached_key(|(_, weight)| std::cmp::Reverse(weight.abs()));
        }
        while !self.lacks_digits() {
            let before = self.unknowns.clone();
            if self.is_distinct() {
                share_out(&mut self.unknowns);
            }
            for weights in &equations {
                for (letter, weight) in &weights.letters {
                    if budget.check().is_err() {
                        return;
                    }
                    let wanted = -self.paired_range(weights, Some(*letter));
                    let domain = &mut self.unknowns[letter.index()].domain;
                    let left = *domain & wanted.digits(weight);
                    // If this letter is free to roam, the lighter ones are too.
                    if std::mem::replace(domain, left) == left
                        && 2 * left.len() > self.base as usize
                    {
                        break;
                    }
                }
            }
            if before == self.unknowns {
                return;
            }
        }
    }

    /// The range of `weights`, which come heaviest first, without the letter `skip`. Distinct
    /// letters cannot all have the largest digit, so each also gets the best one still unpaired.
    pub(super) fn paired_range<T: Number>(
        &self,
        weights: &Weights<T>,
        skip: Option<Letter>,
    ) -> Interval<T> {
        let domain =
            |letter| if Some(letter) == skip { DigitSet::ZERO } else { self.domain(letter) };
        let plain = weights.range(domain);
        let pairs = |letter: Letter| {
            self.is_distinct()
                && self.unknowns[letter.index()].exclusive
                && domain(letter).len() > 1
        };
        let mut paired =
            weights.range(|letter| if pairs(letter) { DigitSet::ZERO } else { domain(letter) });
        for negative in [false, true] {
            let side = weights
                .letters
                .iter()
                .filter(|(letter, weight)| pairs(*letter) && weight.is_negative() == negative);
            let pool =
                side.clone().fold(DigitSet::EMPTY, |pool, (letter, _)| pool | domain(*letter));
            let mut rising = pool;
            let mut falling = pool;
            for (_, weight) in side {
                let small = rising.lowest();
                let large = falling.highest();
                rising = rising - DigitSet::only(small);
                falling = falling - DigitSet::only(large);

                let part = |digit: Digit| weight.clone() * digit.value().into();
                let (low, high) = if negative { (large, small) } else { (small, large) };
                paired = paired + Interval { low: part(low), high: part(high) };
            }
        }
        plain.within(paired)
    }
}

/// Takes the digit of each settled letter from the others, where letters must differ.
pub(crate) fn share_out(unknowns: &mut [Unknown]) {
    for at in 0..unknowns.len() {
        let settled = unknowns[at];
        if settled.exclusive && settled.domain.len() == 1 {
            let others =
                unknowns.iter_mut().enumerate().filter(|(other, u)| *other != at && u.exclusive);
            others.for_each(|(_, other)| other.domain = other.domain - settled.domain);
        }
    }
}
