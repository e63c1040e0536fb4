//! Whether a plain sum has exactly one solution, for a caller that asks of millions.

use super::lanes::LaneWalk;
use super::sum::{Addend, VectorSum, weight_bits};
use crate::budget::Budget;
use crate::digit::DigitSet;
use crate::engine::dfs::harvest::Harvest;
use crate::engine::dfs::search::Walk;
use crate::rules::Rules;

/// Searches sums of distinct letters from their weights, with no parsing and no allocation.
pub(crate) struct UniqueSums(VectorSum);

impl UniqueSums {
    pub fn new(rules: &Rules) -> UniqueSums {
        UniqueSums(VectorSum::empty(rules.base, rules.letter_digits()))
    }

    /// Whether it takes sums whose weights' magnitudes add up to at most `mass`.
    pub fn takes(rules: &Rules, mass: i64) -> bool {
        mass >> weight_bits(rules.base, rules.base as usize) == 0
    }

    /// Whether [`UniqueSums::count`] is one.
    #[inline]
    pub fn is_unique(&mut self, letters: impl Iterator<Item = (i64, bool)>) -> bool {
        self.count(letters, 2) == 1
    }

    /// The ways, up to `limit`, to give the letters distinct digits so that the weights add up to
    /// zero. Each letter is its weight, and whether it starts a word. There is no budget.
    #[inline]
    pub fn count(&mut self, letters: impl Iterator<Item = (i64, bool)>, limit: u64) -> u64 {
        let digits = self.0.digits;
        let addend = |((weight, leads), letter)| Addend {
            weight,
            domain: digits - DigitSet(u64::from(leads)),
            letter,
            exclusive: true,
        };

        self.0.addends.clear();
        self.0.addends.extend(letters.zip(0..).map(addend));
        self.0.arrange();

        let mut harvest = Harvest::new(Budget::default(), limit);
        // With no budget, only the limit can end the walk early.
        _ = LaneWalk::new(&self.0).run(u64::MAX, &mut harvest);
        harvest.count
    }
}
