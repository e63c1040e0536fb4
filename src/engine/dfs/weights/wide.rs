//! The search on exact integers, one node at a time, for weights that lie too far apart to round.

use std::cmp::Reverse;

use num_bigint::BigInt;
use num_traits::{FromPrimitive, Signed};

use super::rest::Rest;
use crate::digit::{Digit, DigitSet};
use crate::engine::dfs::backtrack::{Backtracker, Branching};
use crate::engine::dfs::search::Walk;
use crate::model::{Interval, Model, Number, Unknown, Weights, with_number};
use crate::puzzle::Letter;

/// `constant + Σ weight × digit = 0`, over all the letters of a puzzle.
pub(super) struct WideSum {
    /// In the order of the search: settled letters, and then the heaviest first.
    pub addends: Vec<(Letter, Unknown, BigInt)>,
    pub constant: BigInt,
    pub digits: DigitSet,
    /// An upper bound on the bits of every total.
    pub bits: u64,
}

struct WideAddend<T> {
    letter: Letter,
    unknown: Unknown,
    weight: T,
    rest: Rest<T>,
}

impl WideSum {
    pub fn new(model: &Model, weights: Weights<BigInt>) -> WideSum {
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

    pub fn start(&self) -> Box<dyn Walk> {
        let work = self.bits.div_ceil(64) as usize;
        with_number!(self.bits, T => {
            Box::new(Backtracker::new(self.tree::<T>(), self.addends.len(), work))
        })
    }

    fn tree<T: Number + FromPrimitive + TryFrom<BigInt>>(&self) -> WideTree<T> {
        let fit = |value: &BigInt| {
            T::try_from(value.clone()).ok().expect("the type was chosen by a bound")
        };

        let mut rest = Rest::new(T::zero());
        let mut addends = Vec::with_capacity(self.addends.len());
        for &(letter, unknown, ref weight) in self.addends.iter().rev() {
            let addend = WideAddend { letter, unknown, weight: fit(weight), rest: rest.clone() };
            rest.include(&addend.weight, unknown);
            addends.push(addend);
        }
        addends.reverse();

        WideTree { addends, path: vec![(fit(&self.constant), self.digits)] }
    }
}

struct WideTree<T> {
    addends: Vec<WideAddend<T>>,
    /// The total and the free digits at the root, and after each letter that has a digit.
    path: Vec<(T, DigitSet)>,
}

impl<T: Number + FromPrimitive> Branching for WideTree<T> {
    fn branch(&mut self) -> Option<(Letter, DigitSet)> {
        let depth = self.path.len() - 1;
        let addend = self.addends.get(depth)?;
        let (total, free) = &self.path[depth];

        let Unknown { domain, exclusive } = addend.unknown;
        let open = if exclusive { domain & *free } else { domain };
        if addend.weight.is_zero() {
            return Some((addend.letter, open));
        }

        let others = addend.rest.range(*free) + Interval::point(total.clone());
        Some((addend.letter, open & (-others).digits(&addend.weight)))
    }

    fn assign(&mut self, _: Letter, digit: Digit) {
        let depth = self.path.len() - 1;
        let addend = &self.addends[depth];
        let (total, free) = self.path[depth].clone();

        let left = if addend.unknown.exclusive { free - DigitSet::only(digit) } else { free };
        self.path.push((total + addend.weight.clone() * T::from(digit.value()), left));
    }

    fn retract(&mut self, _: Letter, _: Digit) {
        self.path.pop();
    }

    fn accepts(&self) -> bool {
        self.path[self.addends.len()].0.is_zero()
    }
}
