//! The digits that a pupil is told.

use crate::digit::Digit;
use crate::puzzle::{Letter, Puzzle};
use crate::rules::Given;

/// Each letter's digit, if a rule or an equation such as `D = 5` gives it.
pub fn digits(puzzle: &Puzzle) -> Vec<Option<Digit>> {
    let assigned = puzzle.rules().assign.iter().filter_map(|given| lettered(puzzle, *given));
    let mut digits = vec![None; puzzle.names().len()];
    for (letter, digit) in assigned.chain(by_statement(puzzle).flatten()) {
        digits[letter.index()] = Some(digit);
    }
    digits
}

/// For each equation or condition in turn, the digit that it gives if it does no more than that.
pub fn by_statement(puzzle: &Puzzle) -> impl Iterator<Item = Option<(Letter, Digit)>> {
    let read = |name: &str, numeral: &str| {
        let is_digit = numeral.len() == 1 && !puzzle.rules().digit_symbols;
        let digit = Digit(numeral.parse().ok().filter(|_| is_digit)?);
        lettered(puzzle, Given { name: name.parse().ok()?, digit })
    };
    puzzle.text().split("; ").map(move |statement| {
        let (left, right) = statement.split_once(" = ")?;
        read(left, right).or_else(|| read(right, left))
    })
}

fn lettered(puzzle: &Puzzle, given: Given) -> Option<(Letter, Digit)> {
    Some((puzzle.letter(given.name).ok()?, given.digit))
}
