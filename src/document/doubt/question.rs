//! A `?` at the very end, which may be a missing digit or a question mark.
//!
//! It is a digit if the puzzle has other blanks, if the equation cannot hold without it, or if the
//! letters spell nothing to ask about but only run through the alphabet.

use itertools::Itertools;

use super::finding::{Doubt, words};
use crate::document::typography::offset;
use crate::name::Name;
use crate::puzzle::{Item, Operator, Puzzle, Relation, Symbol};
use crate::rules::Rules;

pub(super) fn check(text: &str, puzzle: &Puzzle) -> Option<Doubt> {
    let marks = puzzle.text().len() - puzzle.text().trim_end_matches('?').len();
    let blanks = puzzle.names().iter().filter(|name| name.is_wildcard()).count();
    if marks == 0 || marks < blanks {
        return None;
    }

    let word = words(text).next_back()?;
    let fits = sizes_fit(puzzle, 0);
    let are_digits = if word.len() == marks {
        // `SEND + MORE = ?` asks for the sum.
        fits
    } else {
        // Hardly anyone asks with several marks.
        !sizes_fit(puzzle, marks) || (fits && (marks > 1 || runs_through_alphabet(puzzle)))
    };

    (!are_digits).then(|| Doubt {
        at: offset(text, word) + word.len() - marks,
        message: "this `?` may be a question mark or a missing digit; remove it, or put its word in parentheses, as in `(AB?)`".into(),
    })
}

/// Whether the letters are A, B, C and so on, each used once.
fn runs_through_alphabet(puzzle: &Puzzle) -> bool {
    let letters = puzzle.words().flatten().filter_map(|symbol| match *symbol {
        Symbol::Letter(letter) => match puzzle.names()[letter.index()] {
            Name::Letter(c) => Some(u32::from(puzzle.rules().fold(c))),
            Name::Wildcard(_) => None,
        },
        Symbol::Digit(_) => None,
    });
    letters.tuple_windows().all(|(a, b)| a + 1 == b)
}

/// The least and the greatest value of something.
type Range = [f64; 2];

const ANYTHING: Range = [f64::NEG_INFINITY, f64::INFINITY];
/// From here on, floating point is not exact.
const INEXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

/// Whether the sides of the last relation can be of one size, without the last `dropped` symbols.
fn sizes_fit(puzzle: &Puzzle, dropped: usize) -> bool {
    let [body @ .., Item::Compare { relation: Relation::Equal, .. }] = &puzzle.program[..] else {
        return true;
    };

    let mut stack = Vec::new();
    for item in body {
        let range = match *item {
            Item::Word(span) => {
                let word = puzzle.slice(span);
                let is_last = span.end as usize == puzzle.symbols.len();
                word_range(&word[..word.len() - if is_last { dropped } else { 0 }], puzzle.rules())
            }
            Item::Constant(_) => ANYTHING,
            Item::Negate => stack.pop().map_or(ANYTHING, |[low, high]: Range| [-high, -low]),
            Item::Apply(operator) => {
                let right = stack.pop().unwrap_or(ANYTHING);
                let left = stack.pop().unwrap_or(ANYTHING);
                apply(operator, left, right)
            }
            // Only the two values on top matter, and in a chain the right one is among them.
            Item::Compare { .. } => continue,
        };
        stack.push(if range.iter().all(|end| end.abs() < INEXACT) { range } else { ANYTHING });
    }
    matches!(stack[..], [.., left, right] if left[0] <= right[1] && right[0] <= left[1])
}

fn word_range(word: &[Symbol], rules: &Rules) -> Range {
    let base = f64::from(rules.base);
    let least_first = f64::from(u8::from(!rules.leading_zero.allows(word.len())));

    word.iter().enumerate().fold([0.0, 0.0], |[low, high], (at, symbol)| {
        let [least, most] = match symbol {
            Symbol::Digit(digit) => [f64::from(digit.0); 2],
            Symbol::Letter(_) => [if at == 0 { least_first } else { 0.0 }, base - 1.0],
        };
        [low * base + least, high * base + most]
    })
}

fn apply(operator: Operator, [a, b]: Range, [c, d]: Range) -> Range {
    match operator {
        Operator::Add => [a + c, b + d],
        Operator::Subtract => [a - d, b - c],
        Operator::Multiply if a >= 0.0 && c >= 0.0 => [a * c, b * d],
        Operator::Divide if a >= 0.0 && c > 0.0 => [(a / d).floor(), (b / c).ceil()],
        Operator::Power if a >= 1.0 && c >= 0.0 => [a.powf(c).floor(), b.powf(d).ceil()],
        _ => ANYTHING,
    }
}
