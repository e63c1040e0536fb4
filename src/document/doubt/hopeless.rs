//! Equations that a glance shows to have no solution, so that nobody would set them.

use std::collections::HashMap;

use itertools::Itertools;

use super::size::sizes_fit;
use crate::puzzle::{Item, Operator, Puzzle, Symbol};
use crate::rules::DigitUse;

/// Whether one equation has too many letters, sides of unlike size, or a last column that fails.
pub(super) fn is_hopeless(puzzle: &Puzzle) -> bool {
    let rules = puzzle.rules();
    let letters = puzzle.names().iter().filter(|name| !name.is_wildcard()).count();
    let crowded = rules.digit_use == DigitUse::Distinct && letters > rules.base as usize;

    crowded || !sizes_fit(puzzle, 0) || last_column_fails(puzzle)
}

/// Whether all that does not cancel in the last column is a false figure, or two letters that would
/// have to be equal.
fn last_column_fails(puzzle: &Puzzle) -> bool {
    let Some(column) = last_column(puzzle) else { return false };

    let mut constant = 0;
    let mut weights = HashMap::new();
    for (symbol, sign) in column {
        match symbol {
            Symbol::Digit(digit) => constant += sign * i64::from(digit.0),
            Symbol::Letter(letter) => *weights.entry(letter.index()).or_insert(0) += sign,
        }
    }

    let balanced = constant % i64::from(puzzle.rules().base) == 0;
    let must_differ = |letter: usize| {
        puzzle.rules().digit_use == DigitUse::Distinct && !puzzle.names()[letter].is_wildcard()
    };
    match weights.into_iter().filter(|&(_, weight)| weight != 0).collect_vec()[..] {
        [] => !balanced,
        [(a, 1), (b, -1)] | [(a, -1), (b, 1)] => balanced && must_differ(a) && must_differ(b),
        _ => false,
    }
}

/// The last symbol of each word with its sign, if the equation only adds and subtracts.
fn last_column(puzzle: &Puzzle) -> Option<Vec<(Symbol, i64)>> {
    let mut stack = Vec::new();
    for item in &puzzle.program {
        let sign = match *item {
            Item::Word(span) => {
                stack.push(vec![(*puzzle.slice(span).last()?, 1)]);
                continue;
            }
            Item::Apply(Operator::Add) => 1,
            Item::Apply(Operator::Subtract) | Item::Compare { .. } => -1,
            _ => return None,
        };
        let right = stack.pop()?;
        stack.last_mut()?.extend(right.into_iter().map(|(symbol, own)| (symbol, own * sign)));
    }
    stack.pop()
}
