//! What one step takes as known.

use crate::digit::DigitSet;
use crate::puzzle::Letter;

/// Letters, each with the digits that it may have.
pub(super) type Findings = Vec<(Letter, DigitSet)>;

#[derive(Clone)]
pub(super) struct View {
    pub base: u32,
    /// The digits that each letter may have.
    pub digits: Vec<DigitSet>,
    /// Letters that have different digits.
    pub differ: Vec<Letter>,
}

impl View {
    pub fn of(&self, letter: Letter) -> DigitSet {
        self.digits[letter.index()]
    }
}
