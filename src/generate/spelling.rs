//! Digits for some letters, and the ways to extend them so that a word spells a number.

use std::ops::ControlFlow;

use super::lexicon::Word;
use crate::digit::{Digit, DigitSet};
use crate::rules::{DigitUse, Rules};

pub(super) struct Spelling<'a> {
    rules: &'a Rules,
    /// The letters that have a digit, in the order in which they got it.
    known: Vec<(char, Digit)>,
}

impl<'a> Spelling<'a> {
    pub fn new(rules: &'a Rules, known: Vec<(char, Digit)>) -> Spelling<'a> {
        Spelling { rules, known }
    }

    /// A point that [`Spelling::undo`] can go back to.
    pub fn mark(&self) -> usize {
        self.known.len()
    }

    pub fn undo(&mut self, mark: usize) {
        self.known.truncate(mark);
    }

    pub fn digit(&self, letter: char) -> Option<Digit> {
        let letter = self.rules.fold(letter);
        self.known.iter().find(|known| known.0 == letter).map(|known| known.1)
    }

    /// The number that `word` spells, if its letters have digits and it is not huge.
    pub fn value(&self, word: &Word) -> Option<u128> {
        word.text.chars().try_fold(0u128, |value, letter| {
            value.checked_mul(self.rules.base.into())?.checked_add(self.digit(letter)?.0.into())
        })
    }

    /// Gives digits to the new letters of `word` so that it spells `value`, if that can be done.
    /// Some may have been given even if not.
    pub fn spell(&mut self, word: &Word, mut value: u128) -> bool {
        let base = u128::from(self.rules.base);
        let mut digit = Digit(0);
        for letter in word.text.chars().rev() {
            digit = Digit((value % base) as u8);
            value /= base;

            match self.digit(letter) {
                Some(known) if known == digit => {}
                None if self.free().contains(digit) => self.give(letter, digit),
                _ => return false,
            }
        }
        value == 0 && (digit != Digit(0) || word.nonzero == 0)
    }

    /// Calls `then` with each way to give digits to the new letters of `word`.
    pub fn each_way(
        &mut self,
        word: &Word,
        then: &mut dyn FnMut(&mut Spelling<'a>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Some(letter) = word.text.chars().find(|&letter| self.digit(letter).is_none()) else {
            let first = word.text.chars().next().and_then(|letter| self.digit(letter));
            let is_barred = word.nonzero != 0 && first == Some(Digit(0));
            return if is_barred { ControlFlow::Continue(()) } else { then(self) };
        };

        let mark = self.mark();
        for digit in self.free().iter() {
            self.give(letter, digit);
            self.each_way(word, then)?;
            self.undo(mark);
        }
        ControlFlow::Continue(())
    }

    fn give(&mut self, letter: char, digit: Digit) {
        self.known.push((self.rules.fold(letter), digit));
    }

    /// The digits that a new letter may take.
    fn free(&self) -> DigitSet {
        let taken = self.known.iter().filter(|_| self.rules.digit_use == DigitUse::Distinct);
        self.rules.letter_digits() - taken.map(|known| known.1).collect::<DigitSet>()
    }
}
