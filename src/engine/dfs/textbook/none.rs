//! Generate and test: no cut at all.
//!
//! Only a whole assignment is tested, and each digit given is a node. It takes any puzzle.

use super::cut::Cut;
use super::pool::Pool;
use crate::digit::{Digit, DigitSet};
use crate::model::Model;
use crate::puzzle::Letter;

pub(super) struct NoCut<'a>(Pool<'a>);

impl<'a> NoCut<'a> {
    pub fn new(model: &'a Model) -> NoCut<'a> {
        NoCut(Pool::new(model))
    }
}

impl Cut for NoCut<'_> {
    fn keeps(&mut self, letter: Letter) -> DigitSet {
        self.0.open_to(letter)
    }

    fn assign(&mut self, letter: Letter, digit: Digit) {
        self.0.take(letter, digit);
    }

    fn retract(&mut self, letter: Letter, digit: Digit) {
        self.0.give_back(letter, digit);
    }

    fn accepts(&self) -> bool {
        self.0.is_shared_out()
    }

    fn work(&self) -> usize {
        1
    }
}
