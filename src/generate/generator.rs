//! What to look for.

use std::ops::RangeInclusive;

use super::layout::Layout;
use super::words::WordList;
use crate::rules::Rules;

/// What to look for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Generator<'a> {
    /// The words. If they are number names, the equation must be true of their values too.
    pub words: &'a WordList,
    /// The rules under which the solution is unique. A letter given in advance must appear.
    pub rules: &'a Rules,
    /// How many words are on the left.
    pub addends: RangeInclusive<usize>,
    /// The word on the right, which need not be in the list. `None` tries each word.
    pub result: Option<&'a str>,
    /// A puzzle with `_` for each word to find, such as `SEND + MORE = _`. It takes the place of
    /// `addends`, `result` and `products`.
    pub pattern: Option<&'a str>,
    /// A layout to fill, in the place of `addends`, `result` and `products`. A puzzle's text is then
    /// its drawing, or its equations if the drawing would be read as something else.
    pub layout: Option<Layout>,
    /// Whether puzzles are written in capitals, as far as that leaves them the same puzzles.
    pub capitals: bool,
    /// Whether a word may be on the left, or in a pattern or layout, more than once.
    pub repeat: bool,
    /// Whether the words are multiplied instead of added.
    pub products: bool,
    /// Whether the solution must use every digit.
    pub every_digit: bool,
    /// Threads to use. The order of the puzzles does not depend on it.
    pub jobs: usize,
}

impl<'a> Generator<'a> {
    /// Sums of two different words, on one thread.
    pub fn new(words: &'a WordList, rules: &'a Rules) -> Generator<'a> {
        Generator {
            words,
            rules,
            addends: 2..=2,
            result: None,
            pattern: None,
            layout: None,
            capitals: false,
            repeat: false,
            products: false,
            every_digit: false,
            jobs: 1,
        }
    }
}
