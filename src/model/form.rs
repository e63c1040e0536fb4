//! Linear expressions, kept as columns so that their size is that of the text.

use super::interval::Interval;
use crate::digit::DigitSet;
use crate::puzzle::{Letter, Symbol};

/// `coefficient × letter × base^place`, or without a letter a constant in that column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term {
    /// The column, from 0 for the units.
    pub place: u32,
    /// The letter, if this is not a constant.
    pub letter: Option<Letter>,
    /// How many times it is added; negative if it is subtracted.
    pub coefficient: i64,
}

/// A sum of terms.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Form {
    /// One term for each symbol as written, in no particular order.
    pub terms: Vec<Term>,
}

/// How large a form is, found in one pass.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub width: usize,
    /// One more than the highest [`Term::slot`].
    pub slots: usize,
    pub mass: u64,
}

impl Extent {
    /// See [`Form::bits`].
    #[inline]
    pub fn bits(self, base: u32) -> u64 {
        // The eighth power gives log₂ of the base to an eighth of a bit.
        let eighths = u64::from((u64::from(base).pow(8) - 1).ilog2() + 1);
        u64::from((self.mass + 1).ilog2() + 1) + (self.width as u64 * eighths).div_ceil(8)
    }
}

impl Form {
    /// A number, from its digits with the units first.
    pub(crate) fn constant(digits: impl IntoIterator<Item = u8>) -> Form {
        let term = |(digit, place)| Term { place, letter: None, coefficient: i64::from(digit) };
        Form { terms: digits.into_iter().zip(0..).map(term).collect() }
    }

    /// The difference between two lists of words.
    pub(crate) fn difference(left: &[&[Symbol]], right: &[&[Symbol]]) -> Form {
        let mut form = Form::default();
        left.iter().for_each(|word| form.add_word(word, 1));
        right.iter().for_each(|word| form.add_word(word, -1));
        form
    }

    #[inline]
    pub(crate) fn add_word(&mut self, word: &[Symbol], sign: i64) {
        self.terms.extend(word.iter().rev().enumerate().map(|(place, symbol)| {
            let (letter, coefficient) = match *symbol {
                Symbol::Letter(letter) => (Some(letter), sign),
                Symbol::Digit(digit) => (None, sign * digit.value()),
            };
            Term { place: place as u32, letter, coefficient }
        }));
    }

    pub(crate) fn negate(&mut self) {
        self.terms.iter_mut().for_each(|term| term.coefficient = -term.coefficient);
    }

    /// Whether no term has a letter.
    pub fn is_constant(&self) -> bool {
        self.terms.iter().all(|term| term.letter.is_none())
    }

    /// The value, if this is a constant that fits a machine integer.
    pub(crate) fn small_constant(&self, base: u32) -> Option<i64> {
        self.is_constant().then(|| Some(self.small_weights(base)?.constant))?
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.terms.iter().map(|term| term.place + 1).max().unwrap_or(0) as usize
    }

    /// The same value with one term for each letter in each column, ordered by column.
    pub fn merged(&self) -> Form {
        let mut terms = self.terms.clone();
        terms.sort_unstable_by_key(|term| (term.place, term.letter));
        terms.dedup_by(|next, kept| {
            let same = (next.place, next.letter) == (kept.place, kept.letter);
            kept.coefficient += if same { next.coefficient } else { 0 };
            same
        });
        terms.retain(|term| term.coefficient != 0);
        Form { terms }
    }

    /// The same value, merged, with large coefficients spread over the columns above. Repeated
    /// multiplication would otherwise make the carries grow without end.
    pub(crate) fn carried(&self, base: u32) -> Form {
        let base = i64::from(base);
        let digits = |term: Term| {
            let rests = std::iter::successors(Some(term.coefficient), move |rest| {
                Some(rest / base).filter(|&rest| rest != 0)
            });
            rests.zip(term.place..).map(move |(rest, place)| Term {
                place,
                coefficient: rest % base,
                ..term
            })
        };
        Form { terms: self.merged().terms.into_iter().flat_map(digits).collect() }.merged()
    }

    /// The merged terms of each column, from the units up.
    pub fn columns(&self) -> Vec<Vec<Term>> {
        let mut columns = vec![Vec::new(); self.width()];
        self.merged().terms.into_iter().for_each(|term| columns[term.place as usize].push(term));
        columns
    }

    /// The sum of the coefficients' magnitudes.
    pub(crate) fn mass(&self) -> u64 {
        self.extent().mass
    }

    /// An upper bound on the bits of the value, of any part of it, and of `base^width`.
    pub(crate) fn bits(&self, base: u32) -> u64 {
        self.extent().bits(base)
    }

    #[inline]
    pub(super) fn extent(&self) -> Extent {
        self.terms.iter().fold(Extent { width: 0, slots: 1, mass: 0 }, |extent, term| Extent {
            width: extent.width.max(term.place as usize + 1),
            slots: extent.slots.max(term.slot() + 1),
            mass: extent.mass + term.coefficient.unsigned_abs(),
        })
    }

    /// The range of the carry into each column and out of the last, given that of each column's
    /// total. A range is empty where no total is a multiple of the base.
    pub(crate) fn carries(
        totals: impl Iterator<Item = Interval<i64>>,
        base: u32,
    ) -> Vec<Interval<i64>> {
        let mut carry = Interval::point(0);
        let mut carries = vec![carry];

        for total in totals {
            carry = (carry + total).divided(&base.into());
            carries.push(carry);
        }
        carries
    }
}

impl Term {
    /// 0 for a constant, and from 1 for the letters.
    pub(super) fn slot(&self) -> usize {
        self.letter.map_or(0, |letter| letter.index() + 1)
    }

    /// The range of `coefficient × letter`.
    pub(crate) fn range(&self, domain: impl Fn(Letter) -> DigitSet) -> Interval<i64> {
        match self.letter {
            Some(letter) => Interval::scaled(&self.coefficient, domain(letter)),
            None => Interval::point(self.coefficient),
        }
    }
}
