//! An equation whose weights fit the vector search, as they are or rounded.

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use crate::digit::DigitSet;
use crate::model::{Form, Model, Unknown, Weights};

/// Rounding is harmless while the lightest weight is this many times the slack that it leaves: an
/// interval of digits is then wider by a fraction of a digit. Lighter letters would go uncut.
const LEAST_SLACKS: i64 = 4;

/// The weights of `letters` letters must add up to less than 2 to this power. The rounding error of
/// a total is then below 2^29, so the total's low 32 bits can settle whether it is zero.
pub(crate) fn weight_bits(base: u32, letters: usize) -> u32 {
    49 - ((base as usize + letters + 1) * (letters + 16)).ilog2()
}

/// A letter of a [`Sum`].
#[derive(Clone, Copy, Default)]
pub(crate) struct Addend {
    pub weight: i64,
    pub domain: DigitSet,
    pub letter: u16,
    pub exclusive: bool,
}

impl Addend {
    #[inline(always)]
    pub(super) fn unknown(&self) -> Unknown {
        Unknown { domain: self.domain, exclusive: self.exclusive }
    }
}

/// `|constant + Σ weight × digit| <= slack`, over all the letters of a puzzle.
#[derive(Default)]
pub(crate) struct Sum {
    pub addends: Vec<Addend>,
    pub constant: i64,
    /// Zero, unless the weights were too large and have been rounded.
    pub(super) slack: i64,
    /// The bits that rounding took off each weight.
    pub(super) shift: u64,
    /// The digits that exclusive letters share out.
    pub digits: DigitSet,
    pub base: u32,
}

impl Sum {
    /// The equation `form`, if it is plain that its weights fit as they are.
    pub(super) fn small(model: &Model, form: &Form) -> Option<Sum> {
        let weights = (form.bits(model.base) < 63).then(|| form.weights::<i64>(model.base))?;
        let fits = weights.mass() >> weight_bits(model.base, model.unknowns.len()) == 0;
        fits.then(|| Sum::arranged(model, &weights, 0, 0))
    }

    /// The equation with the `exact` weights, unless rounding them to fit would blunt the cut.
    pub(super) fn rounded(model: &Model, exact: &Weights<BigInt>) -> Option<Sum> {
        let bits = weight_bits(model.base, model.unknowns.len());
        let shift = exact.mass().bits().saturating_sub(bits.into());
        let round = |weight: &BigInt| (weight >> shift).to_i64().expect("shifted to fit");
        let rounded = Weights {
            letters: exact
                .letters
                .iter()
                .map(|(letter, weight)| (*letter, round(weight)))
                .collect(),
            constant: round(&exact.constant),
        };

        // Each weight, and the constant, has lost less than one.
        let lost = rounded.letters.len() as i64 * i64::from(model.base) + 1;
        let slack = if shift == 0 { 0 } else { lost };
        if rounded.letters.iter().any(|(_, weight)| weight.abs() < LEAST_SLACKS * slack) {
            return None;
        }
        Some(Sum::arranged(model, &rounded, slack, shift))
    }

    #[inline]
    fn arranged(model: &Model, weights: &Weights<i64>, slack: i64, shift: u64) -> Sum {
        let addend = |(unknown, letter): (&Unknown, u16)| Addend {
            weight: 0,
            domain: unknown.domain,
            letter,
            exclusive: unknown.exclusive,
        };
        let mut addends: Vec<_> = model.unknowns.iter().zip(0..).map(addend).collect();
        for (letter, weight) in &weights.letters {
            addends[letter.index()].weight = *weight;
        }

        let mut sum = Sum {
            addends,
            constant: weights.constant,
            slack,
            shift,
            digits: model.digits,
            base: model.base,
        };
        sum.arrange();
        sum
    }

    /// Puts the letters in the order of the search: settled ones, and then the heaviest first.
    #[inline]
    pub fn arrange(&mut self) {
        // The letter in the lowest bits makes the keys differ.
        let settled = |addend: &Addend| i64::from(addend.domain.0.is_power_of_two()) << 62;
        let key = |addend: &Addend| {
            settled(addend) | addend.weight.abs() << 10 | i64::from(addend.letter)
        };

        let mut keys = [-1; RANKED];
        if self.addends.len() > RANKED {
            return self.addends.sort_unstable_by_key(|addend| -key(addend));
        }

        let mut given = [Addend::default(); RANKED];
        for (at, addend) in self.addends.iter().enumerate() {
            keys[at] = key(addend);
            given[at] = *addend;
        }
        for (own, addend) in keys.iter().zip(given).take(self.addends.len()) {
            let rank = keys.iter().map(|other| usize::from(other > own)).sum::<usize>();
            self.addends[rank] = addend;
        }
    }
}

/// Up to this many letters are ranked by counting, which has no branch to mispredict, and more are
/// sorted.
const RANKED: usize = 12;

impl<T: Signed + Clone> Weights<T> {
    /// The sum of the magnitudes of the weights and the constant.
    pub(super) fn mass(&self) -> T {
        self.letters.iter().fold(self.constant.abs(), |mass, (_, weight)| mass + weight.abs())
    }
}
