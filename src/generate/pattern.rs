//! A puzzle with `_` for the words that are to be found.

use itertools::Itertools;

use super::symmetry::{self, Order};
use super::words::is_word;
use crate::document::tidy;
use crate::error::{Error, Result};
use crate::name::Name;
use crate::parse::parse;
use crate::puzzle::{Item, Puzzle, Span};
use crate::rules::{DigitUse, Rules};

const BLANK: &str = "_";
/// The letter that stands for a blank while the pattern is parsed. It is cuneiform, and in no one's puzzle.
const STAND_IN: &str = "\u{12000}";
/// The longest pattern, in bytes.
const LONGEST: usize = 2000;

pub(super) struct Pattern {
    /// The pattern, with one letter for every blank.
    pub puzzle: Puzzle,
    blanks: Vec<Span>,
    pub orders: Vec<Order>,
}

/// A pattern that adds words up to one word. `None` is a blank.
pub(super) struct Sum {
    pub addends: Vec<Option<String>>,
    pub result: Option<String>,
}

impl Pattern {
    pub fn parse(text: &str, rules: &Rules) -> Result<Pattern> {
        let invalid = |message: &str| Error::Invalid(format!("in the pattern, {message}"));
        if text.len() > LONGEST {
            return Err(Error::Limit(format!("a pattern has at most {LONGEST} bytes")));
        }
        if !text.contains(BLANK) {
            return Err(Error::Invalid(
                "the pattern has no `_`; write one for each word to find, as in `SEND + MORE = _`"
                    .into(),
            ));
        }

        let tidied = tidy(&text.replace(BLANK, STAND_IN)).map_err(|fault| invalid(fault.1))?;
        let plain: String = tidied.iter().map(|placed| placed.1).collect();
        // A letter that is given a digit may come with the words.
        let rules = Rules { assign: Vec::new(), ..rules.clone() };
        let puzzle = parse(&plain, &rules)
            .map_err(|error| invalid(&error.to_string().replace(STAND_IN, BLANK)))?;

        let blank = |item: &Item| match *item {
            Item::Word(span) if puzzle.write(puzzle.slice(span)) == STAND_IN => Some(span),
            _ => None,
        };
        let blanks = puzzle.program.iter().filter_map(blank).collect_vec();
        if blanks.len() != text.matches(BLANK).count() || text.contains(STAND_IN) {
            return Err(invalid("each `_` must be a whole word, with no letter or `_` beside it"));
        }

        let orders = symmetry::orders(&puzzle, |span| blanks.iter().position(|&it| it == span));
        Ok(Pattern { puzzle, blanks, orders })
    }

    /// Refuses fixed words that no list could complete, as they already have too many letters.
    pub fn check_letters(&self) -> Result<()> {
        let rules = self.puzzle.rules();
        let is_fixed = |name: &&Name| matches!(name, Name::Letter(c) if !STAND_IN.contains(*c));
        let letters = self.puzzle.names().iter().filter(is_fixed).count();
        let digits = rules.letter_digits().len();

        if rules.digit_use == DigitUse::Distinct && letters > digits {
            return Err(Error::Invalid(format!(
                "the pattern has {letters} letters already, but there are only {digits} digits"
            )));
        }
        Ok(())
    }

    pub fn blanks(&self) -> usize {
        self.blanks.len()
    }

    /// The number of the blank at `span`, if it is one.
    pub fn blank(&self, span: Span) -> Option<usize> {
        self.blanks.binary_search_by_key(&span.start, |blank| blank.start).ok()
    }

    /// The words that the pattern spells out, numbers among them.
    pub fn fixed(&self) -> impl Iterator<Item = String> {
        self.puzzle.words().map(|word| self.puzzle.write(word)).filter(|word| word != STAND_IN)
    }

    /// The puzzle with these words in its blanks.
    pub fn fill<'a>(&'a self, words: impl Iterator<Item = &'a str>) -> String {
        self.puzzle.text().split(STAND_IN).interleave(words).collect()
    }

    pub fn as_sum(&self) -> Option<Sum> {
        let (left, right) = self.puzzle.text().split_once(" = ")?;
        let (addends, result) = if right.contains(' ') { (right, left) } else { (left, right) };

        let slot = |word: &str| {
            let fixed = (word != STAND_IN).then(|| word.to_owned());
            is_word(word, self.puzzle.rules()).then_some(fixed)
        };
        let addends: Vec<_> = addends.split(" + ").map(slot).collect::<Option<_>>()?;
        (addends.len() > 1).then_some(Sum { addends, result: slot(result)? })
    }
}
