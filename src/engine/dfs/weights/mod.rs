//! One linear equation, searched heaviest letter first.
//!
//! A branch is cut when the remaining letters cannot bring the total back to zero. Rather than
//! test each digit, a node computes the interval of digits that pass.

mod lanes;
mod level;

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

pub(crate) use super::harvest::Harvest;
use crate::model::Form;
use crate::{Budget, DigitSet, End, Model};

/// The weights of `letters` letters must add up to less than 2 to this power. The rounding error of
/// a total is then below 2^29, so the total's low 32 bits can settle whether it is zero.
pub(crate) fn weight_bits(base: u32, letters: usize) -> u32 {
    49 - ((base as usize + letters + 1) * (letters + 16)).ilog2()
}

/// What the remaining letters are assumed to be able to add.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cut {
    /// The heaviest takes the best free digit, the next one the digit beside it, and so on.
    Paired,
    /// Each takes the best free digit.
    Range,
    /// Anything.
    None,
}

/// A letter of a [`Sum`].
#[derive(Clone, Copy, Default)]
pub(crate) struct Addend {
    pub weight: i64,
    pub domain: DigitSet,
    pub letter: u16,
    pub exclusive: bool,
}

/// `|constant + Σ weight × digit| <= slack`, over all the letters of a puzzle.
#[derive(Default)]
pub(crate) struct Sum {
    pub addends: Vec<Addend>,
    pub constant: i64,
    /// Zero, unless the weights were too large and have been rounded.
    slack: i64,
    /// The bits that rounding took off each weight.
    shift: u64,
    /// The digits that exclusive letters share out.
    pub digits: DigitSet,
    pub base: u32,
}

impl Sum {
    /// The equation of `model` that has the most terms, and its place among the constraints.
    pub(super) fn heaviest(model: &Model, budget: Budget) -> Option<(Sum, usize)> {
        let equations =
            model.constraints.iter().enumerate().filter_map(|(at, c)| Some((at, c.as_equation()?)));
        let (at, form) =
            equations.max_by_key(|(_, form)| form.terms.len()).filter(|_| model.is_distinct())?;
        let addends = model.unknowns.iter().zip(0..).map(|(unknown, letter)| Addend {
            weight: 0,
            domain: unknown.domain,
            letter,
            exclusive: unknown.exclusive,
        });
        let mut sum = Sum {
            addends: addends.collect(),
            constant: 0,
            slack: 0,
            shift: 0,
            digits: model.digits,
            base: model.base,
        };
        sum.weigh(form, budget).ok()?;
        sum.arrange();
        Some((sum, at))
    }

    fn weigh(&mut self, form: &Form, budget: Budget) -> Result<(), End> {
        let (base, bits) = (self.base, weight_bits(self.base, self.addends.len()));
        if form.bits(base) < 63 {
            let weights = form.weights::<i64>(base);
            let mass = weights.letters.iter().map(|(_, weight)| weight.abs()).sum::<i64>();
            if (mass + weights.constant.abs()) >> bits == 0 {
                weights
                    .letters
                    .iter()
                    .for_each(|(letter, weight)| self.addends[letter.index()].weight = *weight);
                self.constant = weights.constant;
                return Ok(());
            }
        }
        let weights = form.weights_within::<BigInt>(base, budget)?;
        let mass = weights
            .letters
            .iter()
            .fold(weights.constant.abs(), |mass, (_, weight)| mass + weight.abs());
        let shift = mass.bits().saturating_sub(bits.into());
        let round = |weight: &BigInt| (weight >> shift).to_i64().expect("shifted to fit");
        weights
            .letters
            .iter()
            .for_each(|(letter, weight)| self.addends[letter.index()].weight = round(weight));
        (self.constant, self.shift) = (round(&weights.constant), shift);
        self.slack =
            if shift == 0 { 0 } else { weights.letters.len() as i64 * i64::from(base) + 1 };
        Ok(())
    }

    /// Whether every assignment that the search finds satisfies the equation.
    pub(super) fn is_exact(&self) -> bool {
        self.slack == 0
    }

    /// Puts the letters in the order of the search.
    #[inline]
    pub fn arrange(&mut self) {
        let settled = |addend: &Addend| i64::from(addend.domain.0.is_power_of_two()) << 62;
        let key = |addend: &Addend| {
            settled(addend) | addend.weight.abs() << 10 | i64::from(addend.letter)
        };
        let mut keys = [-1; 12];
        if self.addends.len() > keys.len() {
            return self.addends.sort_unstable_by_key(|addend| -key(addend));
        }
        // Ranking a few keys has no branch to mispredict, which a sort has many of.
        let mut given = [Addend::default(); 12];
        for (at, addend) in self.addends.iter().enumerate() {
            (keys[at], given[at]) = (key(addend), *addend);
        }
        for (own, addend) in keys.iter().zip(given).take(self.addends.len()) {
            self.addends[keys.iter().map(|other| usize::from(other > own)).sum::<usize>()] = addend;
        }
    }

    /// An estimate of the search's time in nanoseconds, and of its solutions. `filtered` if they
    /// need more tests.
    ///
    /// Of the assignments to the first letters, those survive whose total falls in the range that
    /// the other letters can make up. The total is taken to be normally distributed.
    pub(super) fn estimate(&self, filtered: bool) -> (f64, f64) {
        let digits = self.digits.len() as f64;
        let (mut rest, mut mean) = (self.slack as f64 * 2.0, self.constant as f64);
        let span = |a: &Addend| f64::from(a.domain.highest().0 - a.domain.lowest().0);
        for addend in &self.addends {
            rest += (addend.weight as f64).abs() * span(addend);
            mean +=
                addend.weight as f64 * (f64::from(addend.domain.lowest().0) + span(addend) / 2.0);
        }
        let (mut taken, mut assignments, mut variance, mut nodes, mut last) =
            (0.0, 1.0, 0.0, 0.0, 0.0);
        for addend in &self.addends {
            let reach = (addend.weight as f64).abs() * span(addend);
            assignments *= addend.domain.len() as f64
                * if addend.exclusive { 1.0 - taken / digits } else { 1.0 };
            taken += f64::from(addend.exclusive);
            (rest, variance) = (rest - reach, variance + reach * reach / 12.0);
            let spread = variance + rest * rest / 12.0 + 1.0;
            // exp(-x), closely enough and without a call.
            let off_centre = (1.0 + mean * mean / spread / 16.0).powi(-8);
            last = assignments
                * (off_centre * (rest + 1.0) / (std::f64::consts::TAU * spread).sqrt()).min(1.0);
            nodes += last;
        }
        (
            1.5 * nodes + if filtered || !self.is_exact() { 60.0 * last } else { 0.0 },
            last / (2 * self.slack + 1) as f64 / (1u128 << self.shift.min(127)) as f64,
        )
    }

    /// Finds every assignment that satisfies the sum. The letters must be arranged.
    pub fn search(&self, cut: Cut, harvest: &mut Harvest) -> Result<(), End> {
        lanes::search(self, cut, harvest)
    }
}
