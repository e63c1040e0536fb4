//! The digits that are still free while letters take and return them.

use crate::digit::{Digit, DigitSet};
use crate::model::Model;
use crate::puzzle::Letter;

pub(super) struct Pool<'a> {
    model: &'a Model,
    /// The digits that one more exclusive letter may take.
    free: DigitSet,
    /// How many exclusive letters have each digit.
    uses: [u16; 64],
}

impl<'a> Pool<'a> {
    pub fn new(model: &'a Model) -> Pool<'a> {
        Pool { model, free: model.digits, uses: [0; 64] }
    }

    pub fn free(&self) -> DigitSet {
        self.free
    }

    /// The digits that a letter may take now.
    pub fn open_to(&self, letter: Letter) -> DigitSet {
        let unknown = self.model.unknowns[letter.index()];
        if unknown.exclusive { unknown.domain & self.free } else { unknown.domain }
    }

    pub fn take(&mut self, letter: Letter, digit: Digit) {
        if self.model.unknowns[letter.index()].exclusive {
            let uses = &mut self.uses[usize::from(digit.0)];
            *uses += 1;
            if usize::from(*uses) == self.model.uses.1 {
                self.free = self.free - DigitSet::only(digit);
            }
        }
    }

    pub fn give_back(&mut self, letter: Letter, digit: Digit) {
        if self.model.unknowns[letter.index()].exclusive {
            self.uses[usize::from(digit.0)] -= 1;
            self.free = self.free | DigitSet::only(digit);
        }
    }

    /// Whether every digit has as many letters as the rules ask for. Only letters that must share
    /// digits evenly can fail this.
    pub fn is_shared_out(&self) -> bool {
        let least = self.model.uses.0;
        let has_enough = |digit: Digit| usize::from(self.uses[usize::from(digit.0)]) >= least;
        least == 0 || self.model.digits.iter().all(has_enough)
    }
}
