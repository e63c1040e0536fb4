//! A sum as equations over letters and carries, and what is known about them.

use itertools::Itertools;

use super::subject::Subject;
use crate::check::Solution;
use crate::digit::{Digit, DigitSet};
use crate::model::{Form, Interval, Model};
use crate::puzzle::{Letter, Puzzle, Symbol};

/// Sums with more columns or symbols than these are left to search.
const MOST_COLUMNS: usize = 64;
const MOST_SYMBOLS: usize = 2_000;

/// The values that a letter or a carry may still have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Values {
    Digits(DigitSet),
    Range(i64, i64),
}

impl Values {
    pub fn bounds(self) -> (i64, i64) {
        match self {
            Values::Digits(digits) => (digits.lowest().value(), digits.highest().value()),
            Values::Range(low, high) => (low, high),
        }
    }

    pub fn len(self) -> usize {
        match self {
            Values::Digits(digits) => digits.len(),
            Values::Range(low, high) => (high - low + 1).max(0) as usize,
        }
    }

    pub fn single(self) -> Option<i64> {
        (self.len() == 1).then(|| self.bounds().0)
    }

    pub fn contains(self, value: i64) -> bool {
        match self {
            Values::Digits(digits) => (0..64).contains(&value) && digits.0 >> value & 1 == 1,
            Values::Range(low, high) => (low..=high).contains(&value),
        }
    }

    pub fn iter(self) -> impl Iterator<Item = i64> + Clone {
        (self.bounds().0..=self.bounds().1).filter(move |&value| self.contains(value))
    }

    pub fn within(self, from: i64, to: i64) -> Values {
        match self {
            Values::Digits(digits) => Values::Digits(digits & DigitSet::between(from, to)),
            Values::Range(low, high) => Values::Range(low.max(from), high.min(to)),
        }
    }
}

/// What is known: an entry for each letter, then for the carry into each column and out of the last.
pub(super) type State = Vec<Values>;

/// `Σ coefficient × variable + constant = 0`
#[derive(Clone, Default)]
pub(super) struct Equation {
    pub terms: Vec<(usize, i64)>,
    pub constant: i64,
}

impl Equation {
    /// This equation plus `sign` times the other.
    pub fn plus(mut self, sign: i64, other: &Equation) -> Equation {
        for &(variable, coefficient) in &other.terms {
            match self.terms.iter_mut().find(|term| term.0 == variable) {
                Some(term) => term.1 += sign * coefficient,
                None => self.terms.push((variable, sign * coefficient)),
            }
        }
        self.terms.retain(|term| term.1 != 0);
        Equation { constant: self.constant + sign * other.constant, ..self }
    }

    /// With the known values put in.
    pub fn given(&self, state: &State) -> Equation {
        let known = self
            .terms
            .iter()
            .filter_map(|&(variable, coefficient)| Some(coefficient * state[variable].single()?));
        let open = self.terms.iter().filter(|term| state[term.0].single().is_none());
        Equation { terms: open.copied().collect(), constant: self.constant + known.sum::<i64>() }
    }
}

pub(super) struct Board<'a> {
    pub puzzle: &'a Puzzle,
    pub model: &'a Model,
    /// Each column as it is written, with a letter that is on both sides there twice.
    pub written: Vec<Equation>,
    pub columns: Vec<Equation>,
    pub start: State,
    /// How many columns the addends have, if the other side is one word.
    pub addend_width: Option<usize>,
}

impl<'a> Board<'a> {
    /// `None` unless the puzzle is a sum of a size that a person could work through.
    pub fn new(puzzle: &'a Puzzle, model: &'a Model) -> Option<Board<'a>> {
        let [left, right] = puzzle
            .as_sum()
            .filter(|_| model.is_distinct() && puzzle.symbols.len() <= MOST_SYMBOLS)?;
        let form = Form::difference(&left, &right);
        let letters = model.unknowns.len();
        let width = Some(form.width()).filter(|&width| width <= MOST_COLUMNS)?;
        let mut start =
            model.unknowns.iter().map(|unknown| Values::Digits(unknown.domain)).collect_vec();
        // A carry is as large as the number of words allows, whatever their letters.
        let reach = |words: &[&[Symbol]], place| {
            words.iter().filter(|word| word.len() > place).count() as i64
        };
        let base = i64::from(model.base);
        let totals = (0..width).map(|place| {
            Interval { low: -reach(&right, place), high: reach(&left, place) }.times(&(base - 1))
        });
        start.extend(
            Form::carries(totals, model.base)
                .into_iter()
                .map(|carry| Values::Range(carry.low, carry.high)),
        );
        start[letters + width] = Values::Range(0, 0);
        let column = |place: usize| {
            let side = |words: &[&[Symbol]], sign: i64| {
                let symbols = words.iter().filter_map(|word| word.iter().rev().nth(place));
                symbols.fold(Equation::default(), |sum, symbol| match *symbol {
                    Symbol::Letter(letter) => {
                        sum.plus(sign, &Equation { terms: vec![(letter.index(), 1)], constant: 0 })
                    }
                    Symbol::Digit(digit) => {
                        Equation { constant: sum.constant + sign * digit.value(), ..sum }
                    }
                })
            };
            let added = side(&left, 1);
            let taken = side(&right, -1);
            let carry = |at: usize, coefficient| {
                (start[letters + at] != Values::Range(0, 0)).then_some((letters + at, coefficient))
            };
            let terms = added
                .terms
                .into_iter()
                .chain(carry(place, 1))
                .chain(taken.terms)
                .chain(carry(place + 1, -base));
            Equation { terms: terms.collect(), constant: added.constant + taken.constant }
        };
        let written = (0..width).map(column).collect_vec();
        let columns = written.iter().map(|column| Equation::default().plus(1, column)).collect();
        let addend_width = left.iter().map(|word| word.len()).max().filter(|_| right.len() == 1);
        Some(Board { puzzle, model, written, columns, start, addend_width })
    }

    pub fn letters(&self) -> usize {
        self.model.unknowns.len()
    }

    pub fn subject(&self, variable: usize) -> Subject {
        variable
            .checked_sub(self.letters())
            .map_or(Subject::Letter(Letter(variable as u16)), Subject::Carry)
    }

    pub fn is_exclusive(&self, variable: usize) -> bool {
        self.model.unknowns.get(variable).is_some_and(|unknown| unknown.exclusive)
    }

    /// The digits that letters other than `variable` are known to have, if it must avoid them.
    pub fn taken(&self, state: &State, variable: usize) -> DigitSet {
        let others = (0..self.letters()).filter(|&other| {
            other != variable && self.is_exclusive(variable) && self.is_exclusive(other)
        });
        others.filter_map(|other| state[other].single()).map(|digit| Digit(digit as u8)).collect()
    }

    /// The values of `variable`, less the digits that are taken.
    pub fn open(&self, state: &State, variable: usize) -> Values {
        match state[variable] {
            Values::Digits(digits) => Values::Digits(digits - self.taken(state, variable)),
            range => range,
        }
    }

    /// The solution, if every letter is known and the checker accepts them.
    pub fn solution(&self, state: &State) -> Option<Vec<Digit>> {
        let digits: Vec<_> = state[..self.letters()]
            .iter()
            .map(|values| Some(Digit(values.single()? as u8)))
            .collect::<Option<_>>()?;
        Solution::new(self.puzzle, &digits).is_ok().then_some(digits)
    }
}
