//! The digits that are still free while letters take and return them.

use crate::digit::{Digit, DigitSet};
use crate::model::{Model, Unknown};

pub(super) struct Pool {
    /// The digits that one more exclusive letter may take.
    free: DigitSet,
    /// How many exclusive letters have each digit.
    uses: [u16; 64],
    digits: DigitSet,
    least: u16,
    most: u16,
}

impl Pool {
    pub fn new(model: &Model) -> Pool {
        Pool {
            free: model.digits,
            uses: [0; 64],
            digits: model.digits,
            least: model.uses.0 as u16,
            most: model.uses.1 as u16,
        }
    }

    pub fn free(&self) -> DigitSet {
        self.free
    }

    /// The digits that a letter may take now.
    pub fn open_to(&self, unknown: Unknown) -> DigitSet {
        if unknown.exclusive { unknown.domain & self.free } else { unknown.domain }
    }

    pub fn take(&mut self, unknown: Unknown, digit: Digit) {
        if unknown.exclusive {
            let uses = &mut self.uses[usize::from(digit.0)];
            *uses += 1;
            if *uses == self.most {
                self.free = self.free - DigitSet::only(digit);
            }
        }
    }

    pub fn give_back(&mut self, unknown: Unknown, digit: Digit) {
        if unknown.exclusive {
            self.uses[usize::from(digit.0)] -= 1;
            self.free = self.free | DigitSet::only(digit);
        }
    }

    /// Whether every digit has as many letters as the rules ask for. Only letters that must share
    /// digits evenly can fail this.
    pub fn is_shared_out(&self) -> bool {
        self.least == 0
            || self.digits.iter().all(|digit| self.uses[usize::from(digit.0)] >= self.least)
    }
}
