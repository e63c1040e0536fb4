//! An equation whose weights fit the vector search, as they are or rounded.

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use crate::digit::DigitSet;
use crate::engine::dfs::cost;
use crate::model::{Form, Model, Unknown, Weights};

/// Operations on a total besides one for each letter, when a level turns it into an interval.
const OTHER_OPERATIONS: usize = 16;

/// A bound on the relative error of a total in `f32`: less than an epsilon for each operation.
pub(super) fn relative_error(letters: usize) -> f64 {
    (letters + OTHER_OPERATIONS) as f64 * f64::from(f32::EPSILON)
}

/// The weights of `letters` letters must add up to less than 2 to this power.
///
/// A leaf is tested on the low 32 bits of its total. That settles whether the total is zero only if
/// the intervals, with their rounding error, have already brought it nearer to zero than 2^31.
pub(super) fn weight_bits(base: u32, letters: usize) -> u32 {
    /// The error must stay below 2 to this power, since a total can be off by a few times that.
    const ERROR_BITS: u32 = 27;
    const EPSILON_BITS: u32 = f32::MANTISSA_DIGITS - 1;

    let growth = (base as usize + letters + 1) * (letters + OTHER_OPERATIONS);
    ERROR_BITS + EPSILON_BITS - (growth.ilog2() + 1)
}

/// A letter of a [`VectorSum`].
#[derive(Clone, Copy, Default)]
pub(super) struct Addend {
    pub weight: i64,
    pub domain: DigitSet,
    pub letter: u16,
    pub exclusive: bool,
}

impl Addend {
    #[inline(always)]
    pub fn unknown(&self) -> Unknown {
        Unknown { domain: self.domain, exclusive: self.exclusive }
    }
}

/// `|constant + Σ weight × digit| <= slack`, over all the letters of a puzzle.
pub(super) struct VectorSum {
    pub addends: Vec<Addend>,
    pub constant: i64,
    /// Zero, unless the weights were too large and have been rounded.
    pub slack: i64,
    /// The bits that rounding took off each weight.
    pub shift: u64,
    /// The digits that exclusive letters share out.
    pub digits: DigitSet,
    pub base: u32,
}

impl VectorSum {
    /// A sum with no letters yet.
    pub fn empty(base: u32, digits: DigitSet) -> VectorSum {
        VectorSum { addends: Vec::new(), constant: 0, slack: 0, shift: 0, digits, base }
    }

    /// Whether the weights are within [`weight_bits`], but for what rounding down can add.
    pub fn fits(&self) -> bool {
        let mass = self.addends.iter().map(|addend| addend.weight.abs()).sum::<i64>();
        (mass + self.constant.abs() - self.slack) >> weight_bits(self.base, self.addends.len()) <= 0
    }

    /// The equation `form`, if it is plain that its weights fit as they are.
    #[inline(always)]
    pub fn small(model: &Model, form: &Form) -> Option<VectorSum> {
        let weights = form.small_weights(model.base)?;
        let fits = weights.mass() >> weight_bits(model.base, model.unknowns.len()) == 0;
        if fits { Some(VectorSum::arranged(model, &weights, 0, 0)) } else { None }
    }

    /// The equation with the `exact` weights, unless rounding them to fit would blunt the cut.
    pub fn rounded(model: &Model, exact: &Weights<BigInt>) -> Option<VectorSum> {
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
        if rounded.letters.iter().any(|(_, weight)| weight.abs() < cost::LEAST_SLACKS * slack) {
            return None;
        }
        Some(VectorSum::arranged(model, &rounded, slack, shift))
    }

    #[inline(always)]
    fn arranged(model: &Model, weights: &Weights<i64>, slack: i64, shift: u64) -> VectorSum {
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

        let mut sum = VectorSum {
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
    #[inline(always)]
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

        let mut ranks = [0; RANKED];
        for other in keys {
            for (rank, own) in ranks.iter_mut().zip(keys) {
                *rank += usize::from(other > own);
            }
        }
        for at in 0..self.addends.len() {
            self.addends[ranks[at]] = given[at];
        }
    }
}

/// Up to this many letters are ranked by counting, which has no branch to mispredict, and more are
/// sorted.
const RANKED: usize = 12;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_error_of_the_largest_total_leaves_32_bits_decisive() {
        for base in 2..=64 {
            for letters in [1, 2, 10, 26, 64, 300, crate::limits::LETTERS] {
                let mass = f64::from(weight_bits(base, letters)).exp2();
                let largest_total = mass * (base as usize + letters + 1) as f64;

                // A leaf can lie twice its margin from zero, and a margin is twice the error.
                let furthest = 4.0 * relative_error(letters) * largest_total;
                assert!(furthest < f64::from(i32::MAX), "{letters} letters in base {base}");
            }
        }
    }
}
