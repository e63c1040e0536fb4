//! A way to cut branches, and the search that it makes with an order of letters.

use crate::digit::{Digit, DigitSet};
use crate::engine::dfs::backtrack::Branching;
use crate::puzzle::Letter;

/// A partial assignment, and what a search concludes from it.
pub(super) trait Cut {
    /// The digits that `letter`, which has none yet, would keep if it came next.
    fn keeps(&mut self, letter: Letter) -> DigitSet;

    fn assign(&mut self, letter: Letter, digit: Digit);

    /// Takes back the last assignment, which was this one.
    fn retract(&mut self, letter: Letter, digit: Digit);

    /// Whether the whole assignment passes.
    fn accepts(&self) -> bool;

    /// The cost of one node, for the budget's meter.
    fn work(&self) -> usize;
}

pub(super) struct Ordered<C> {
    cut: C,
    order: Vec<Letter>,
    /// Whether the letter that keeps the fewest digits goes next, so that `order` only breaks ties.
    by_domain: bool,
    assigned: Vec<bool>,
    depth: usize,
}

impl<C: Cut> Ordered<C> {
    pub fn new(cut: C, order: Vec<Letter>, by_domain: bool) -> Ordered<C> {
        Ordered { cut, assigned: vec![false; order.len()], order, by_domain, depth: 0 }
    }
}

impl<C: Cut> Branching for Ordered<C> {
    #[inline]
    fn branch(&mut self) -> Option<(Letter, DigitSet)> {
        let mut with_digits = |&letter: &Letter| (letter, self.cut.keeps(letter));
        if !self.by_domain {
            return self.order.get(self.depth).map(&mut with_digits);
        }

        let open = self.order.iter().filter(|letter| !self.assigned[letter.index()]);
        open.map(with_digits).min_by_key(|(_, digits)| digits.len())
    }

    #[inline]
    fn assign(&mut self, letter: Letter, digit: Digit) {
        self.cut.assign(letter, digit);
        self.assigned[letter.index()] = true;
        self.depth += 1;
    }

    #[inline]
    fn retract(&mut self, letter: Letter, digit: Digit) {
        self.cut.retract(letter, digit);
        self.assigned[letter.index()] = false;
        self.depth -= 1;
    }

    fn accepts(&self) -> bool {
        self.cut.accepts()
    }
}
