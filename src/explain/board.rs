//! A sum as equations over letters and carries, and what is known about them.
//!
//! The variables are the letters, then the carry into each column and out of the last. A carry is
//! stored as its distance from the least that it can be, so every variable is one set of bits.

use itertools::Itertools;
use smallvec::SmallVec;

use super::subject::Subject;
use crate::digit::{Digit, DigitSet};
use crate::model::Model;
use crate::puzzle::{Letter, Puzzle, Symbol};

/// Sums past these sizes are left to search. A set of columns, of a carry's values or of variables
/// then fits in one integer.
pub(super) const MOST_COLUMNS: usize = 64;
const MOST_CARRIES: i64 = 64;
const MOST_VARIABLES: usize = 128;
const MOST_SYMBOLS: usize = 2_000;

/// What is known.
#[derive(Clone)]
pub(super) struct State {
    /// What has been said of each variable. It may still hold digits that are taken.
    pub values: SmallVec<[DigitSet; 24]>,
    /// The digits of the known letters that must differ.
    pub taken: DigitSet,
    /// A letter that was given a digit which was already taken.
    pub clash: Option<usize>,
}

/// `Σ coefficient × variable + constant = 0`, with the largest coefficients first.
#[derive(Clone, Default)]
pub(super) struct Equation {
    pub terms: SmallVec<[(usize, i64); 8]>,
    pub constant: i64,
}

impl Equation {
    fn add(&mut self, variable: usize, coefficient: i64) {
        match self.terms.iter_mut().find(|term| term.0 == variable) {
            Some(term) => term.1 += coefficient,
            None => self.terms.push((variable, coefficient)),
        }
    }

    fn tidy(mut self) -> Equation {
        self.terms.retain(|term| term.1 != 0);
        self.terms.sort_by_key(|term| -term.1.abs());
        self
    }

    /// This equation plus `times` the other.
    pub fn plus(&self, times: i64, other: &Equation) -> Equation {
        let mut sum = self.clone();
        for &(variable, coefficient) in &other.terms {
            sum.add(variable, times * coefficient);
        }
        sum.constant += times * other.constant;
        sum.tidy()
    }

    pub fn coefficient(&self, variable: usize) -> i64 {
        self.terms.iter().find(|term| term.0 == variable).map_or(0, |term| term.1)
    }
}

pub(super) struct Board<'a> {
    pub puzzle: &'a Puzzle,
    pub model: &'a Model,
    /// The words on the left and on the right.
    sides: [Vec<&'a [Symbol]>; 2],
    pub columns: Vec<Equation>,
    /// For each variable, a bit for each column that it counts in.
    pub columns_of: Vec<u64>,
    /// For each variable, the value that its lowest bit stands for.
    least: Vec<i64>,
    pub start: State,
}

impl<'a> Board<'a> {
    /// `None` unless the puzzle is a sum of a size that a person could work through.
    pub fn new(puzzle: &'a Puzzle, model: &'a Model) -> Option<Board<'a>> {
        let sides = puzzle.as_sum()?;
        let width = sides.iter().flatten().map(|word| word.len()).max()?;
        let variables = model.unknowns.len() + width + 1;
        let fits = width <= MOST_COLUMNS
            && variables <= MOST_VARIABLES
            && puzzle.symbols.len() <= MOST_SYMBOLS;
        if !fits || !model.is_distinct() {
            return None;
        }

        let values = SmallVec::from_elem(DigitSet::ZERO, variables);
        let mut board = Board {
            puzzle,
            model,
            sides,
            columns: Vec::new(),
            columns_of: vec![0; variables],
            least: vec![0; variables],
            start: State { values, taken: DigitSet::EMPTY, clash: None },
        };
        board.start = board.first_state(width)?;
        board.columns = (0..width).map(|place| board.column(place)).collect();
        for (place, column) in board.columns.iter().enumerate() {
            for &(variable, _) in &column.terms {
                board.columns_of[variable] |= 1 << place;
            }
        }
        Some(board)
    }

    /// What the rules say. A carry is as large as the number of words allows, whatever their letters.
    fn first_state(&mut self, width: usize) -> Option<State> {
        let mut state = self.start.clone();
        for (letter, unknown) in self.model.unknowns.iter().enumerate() {
            self.learn(&mut state, letter, unknown.domain);
        }

        let base = self.base();
        let mut reach = [0, 0];
        for place in 1..width {
            for (side, most) in reach.iter_mut().enumerate() {
                *most = (*most + self.symbols(side, place - 1).count() as i64 * (base - 1)) / base;
            }

            let [carried, borrowed] = reach;
            if carried + borrowed >= MOST_CARRIES {
                return None;
            }
            let carry = self.carry_into(place);
            self.least[carry] = -borrowed;
            state.values[carry] = DigitSet::between(0, carried + borrowed);
        }
        Some(state)
    }

    fn column(&self, place: usize) -> Equation {
        let mut column = Equation::default();
        for (side, sign) in [(0, 1), (1, -1)] {
            for symbol in self.symbols(side, place) {
                match symbol {
                    Symbol::Letter(letter) => column.add(letter.index(), sign),
                    Symbol::Digit(digit) => column.constant += sign * digit.value(),
                }
            }
        }

        for (place, coefficient) in [(place, 1), (place + 1, -self.base())] {
            let carry = self.carry_into(place);
            column.add(carry, coefficient);
            column.constant += coefficient * self.least[carry];
        }
        column.tidy()
    }

    /// What is written in a column, on the left (side 0) or on the right (side 1).
    pub fn symbols(&self, side: usize, place: usize) -> impl Iterator<Item = Symbol> {
        self.sides[side].iter().filter_map(move |word| word.iter().rev().nth(place).copied())
    }

    pub fn base(&self) -> i64 {
        self.model.base.into()
    }

    pub fn letters(&self) -> usize {
        self.model.unknowns.len()
    }

    pub fn carry_into(&self, place: usize) -> usize {
        self.letters() + place
    }

    pub fn subject(&self, variable: usize) -> Subject {
        let letter = Subject::Letter(Letter(variable as u16));
        variable.checked_sub(self.letters()).map_or(letter, Subject::Carry)
    }

    /// The numbers that a variable's bits stand for.
    pub fn numbers(&self, variable: usize, values: DigitSet) -> Vec<i64> {
        values.iter().map(|bit| self.least[variable] + bit.value()).collect_vec()
    }

    pub fn is_exclusive(&self, variable: usize) -> bool {
        self.model.unknowns.get(variable).is_some_and(|unknown| unknown.exclusive)
    }

    /// Records the values of a variable that was not yet known.
    pub fn learn(&self, state: &mut State, variable: usize, values: DigitSet) {
        state.values[variable] = values;
        if values.single().is_some() && self.is_exclusive(variable) {
            if !(state.taken & values).is_empty() {
                state.clash = Some(variable);
            }
            state.taken = state.taken | values;
        }
    }

    /// `state` with one variable's value assumed.
    pub fn assume(&self, state: &State, variable: usize, value: Digit) -> State {
        let mut state = state.clone();
        self.learn(&mut state, variable, DigitSet::only(value));
        state
    }

    /// The values of `variable`, less the digits that other letters have taken.
    pub fn open(&self, state: &State, variable: usize) -> DigitSet {
        let values = state.values[variable];
        let avoids = values.single().is_none() && self.is_exclusive(variable);
        if avoids { values - state.taken } else { values }
    }

    /// Whether every letter is known, and the sum is right.
    pub fn is_solved(&self, state: &State) -> bool {
        let letters = &state.values[..self.letters()];
        if state.clash.is_some() || letters.iter().any(|values| values.single().is_none()) {
            return false;
        }

        let digit = |symbol| match symbol {
            Symbol::Letter(letter) => letters[letter.index()].lowest().value(),
            Symbol::Digit(digit) => digit.value(),
        };
        let last_carry = (0..self.columns.len()).try_fold(0, |carry, place| {
            let side = |side| self.symbols(side, place).map(digit).sum::<i64>();
            let total = carry + side(0) - side(1);
            (total % self.base() == 0).then(|| total / self.base())
        });
        last_carry == Some(0)
    }

    /// Each letter's digit, in a state that is solved.
    pub fn digits(&self, state: &State) -> Vec<Digit> {
        state.values[..self.letters()].iter().map(|values| values.lowest()).collect()
    }
}
