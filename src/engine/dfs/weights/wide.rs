//! The search on exact integers, one node at a time, for weights that lie too far apart to round.

use std::cmp::Reverse;

use num_bigint::BigInt;
use num_traits::{FromPrimitive, Signed};

use super::rest::Rest;
use crate::budget::End;
use crate::digit::{Digit, DigitSet};
use crate::engine::dfs::harvest::Harvest;
use crate::model::{Interval, Model, Number, Unknown, Weights, with_number};
use crate::puzzle::Letter;

/// `constant + Σ weight × digit = 0`, over all the letters of a puzzle.
pub(crate) struct WideSum {
    /// In the order of the search: settled letters, and then the heaviest first.
    pub(super) addends: Vec<(Letter, Unknown, BigInt)>,
    pub(super) constant: BigInt,
    pub(super) digits: DigitSet,
    /// An upper bound on the bits of every total.
    pub(super) bits: u64,
}

struct Level<T> {
    letter: Letter,
    unknown: Unknown,
    weight: T,
    rest: Rest<T>,
}

impl WideSum {
    pub(super) fn new(model: &Model, weights: Weights<BigInt>) -> WideSum {
        // Pairing moves a letter on from a digit by at most the number of letters.
        let spread = model.base as usize + model.unknowns.len();
        let bits = (weights.mass() * spread).bits();

        let unweighed = |(letter, unknown): (Letter, &Unknown)| (letter, *unknown, BigInt::ZERO);
        let mut addends: Vec<_> = model.letters().zip(&model.unknowns).map(unweighed).collect();
        for (letter, weight) in weights.letters {
            addends[letter.index()].2 = weight;
        }
        addends.sort_by_cached_key(|(_, unknown, weight)| {
            Reverse((unknown.domain.single().is_some(), weight.abs()))
        });

        WideSum { addends, constant: weights.constant, digits: model.digits, bits }
    }

    pub(super) fn search(&self, harvest: &mut Harvest) -> Result<(), End> {
        let mut walk = Walk {
            digits: vec![Digit(0); self.addends.len()],
            work: self.bits.div_ceil(64) as usize,
            harvest,
        };

        with_number!(self.bits, T => {
            walk.descend(&self.levels::<T>(), narrowed(&self.constant), self.digits)
        })
    }

    fn levels<T: Number + FromPrimitive + TryFrom<BigInt>>(&self) -> Vec<Level<T>> {
        let mut rest = Rest::new(T::zero());
        let mut levels = Vec::with_capacity(self.addends.len());

        for &(letter, unknown, ref weight) in self.addends.iter().rev() {
            let level = Level { letter, unknown, weight: narrowed(weight), rest: rest.clone() };
            rest.include(&level.weight, unknown);
            levels.push(level);
        }

        levels.reverse();
        levels
    }
}

fn narrowed<T: TryFrom<BigInt>>(value: &BigInt) -> T {
    T::try_from(value.clone()).ok().expect("the type was chosen by a bound")
}

struct Walk<'w, 'a, 'f> {
    digits: Vec<Digit>,
    /// The cost of one node, for the budget's meter.
    work: usize,
    harvest: &'w mut Harvest<'a, 'f>,
}

impl Walk<'_, '_, '_> {
    fn descend<T: Number + FromPrimitive>(
        &mut self,
        levels: &[Level<T>],
        total: T,
        free: DigitSet,
    ) -> Result<(), End> {
        let Some((level, later)) = levels.split_first() else {
            return if total.is_zero() { self.harvest.offer(&self.digits) } else { Ok(()) };
        };

        let Unknown { domain, exclusive } = level.unknown;
        let mut open = if exclusive { domain & free } else { domain };
        if !level.weight.is_zero() {
            let rest = level.rest.range(free);
            let wanted =
                Interval { low: -(rest.high + total.clone()), high: -(rest.low + total.clone()) };
            open = open & wanted.digits(&level.weight);
        }

        let depth = self.digits.len() - levels.len();
        for digit in open.iter() {
            self.harvest.meter.visit(1)?;
            self.harvest.meter.spend(self.work)?;
            if !self.harvest.enters(depth) {
                continue;
            }

            self.digits[level.letter.index()] = digit;
            let left = if exclusive { free - DigitSet::only(digit) } else { free };
            let part = level.weight.clone() * T::from(digit.value());
            self.descend(later, part + total.clone(), left)?;
        }
        Ok(())
    }
}
