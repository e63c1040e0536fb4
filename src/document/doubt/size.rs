//! Whether the sides of an equation can be of one size, by the lengths of their words.

use std::collections::HashSet;

use crate::puzzle::{Item, Operator, Puzzle, Relation, Span, Symbol};

/// The least and the greatest value of something.
type Range = [f64; 2];

const ANYTHING: Range = [f64::NEG_INFINITY, f64::INFINITY];
/// From here on, floating point is not exact.
const INEXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

/// Whether the sides of the last relation can be of one size, without the last `dropped` symbols.
pub(super) fn sizes_fit(puzzle: &Puzzle, dropped: usize) -> bool {
    let [body @ .., Item::Compare { relation: Relation::Equal, .. }] = &puzzle.program[..] else {
        return true;
    };

    let word = |span: Span| {
        let word = puzzle.slice(span);
        let is_last = span.end as usize == puzzle.symbols.len();
        &word[..word.len() - if is_last { dropped } else { 0 }]
    };
    let nonzero_letter = |item: &Item| match *item {
        Item::Word(span) if !puzzle.rules().leading_zero.allows(word(span).len()) => {
            match word(span).first()? {
                Symbol::Letter(letter) => Some(letter.index()),
                Symbol::Digit(_) => None,
            }
        }
        _ => None,
    };
    let nonzero = body.iter().filter_map(nonzero_letter).collect();

    let mut stack = Vec::new();
    for item in body {
        let range = match *item {
            Item::Word(span) => word_range(word(span), puzzle.rules().base, &nonzero),
            Item::Constant(_) => ANYTHING,
            Item::Fraction(_) => [0.0, 1.0],
            Item::Root { .. } | Item::Call { .. } | Item::Relate(_) | Item::Assert => return true,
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

fn word_range(word: &[Symbol], base: u32, nonzero: &HashSet<usize>) -> Range {
    let base = f64::from(base);

    word.iter().fold([0.0, 0.0], |[low, high], symbol| {
        let [least, most] = match symbol {
            Symbol::Digit(digit) => [f64::from(digit.0); 2],
            Symbol::Letter(letter) => [f64::from(nonzero.contains(&letter.index())), base - 1.0],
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
