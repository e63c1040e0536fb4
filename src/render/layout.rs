//! A puzzle in the layout that it came in, or in columns where it has them, alone or beside its solution.
//!
//! ```
//! use alphametic::{Digit, Puzzle, Solution, render::layout};
//!
//! let puzzle: Puzzle = "TO + GO = OUT".parse()?;
//! let digits = [2, 1, 8, 0].map(Digit);
//! let shown = layout::solved(&puzzle, Solution::new(&puzzle, &digits)?);
//! assert_eq!(shown.lines().nth(1), Some("+  GO   +  81"));
//! # Ok::<(), alphametic::Error>(())
//! ```

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::text::{pad, widest};
use crate::check::Solution;
use crate::digit::Digit;
use crate::drawing::{Drawing, Mark};
use crate::puzzle::{Puzzle, Symbol};

/// Two blocks that would be wider than this go one below the other.
const SCREEN: usize = 100;
/// Between two blocks of columns.
const GAP: &str = "   ";
/// Between two lists of equations, whose own spaces would hide a narrower gap.
const WIDE_GAP: &str = "      ";
/// A layout is at most this many times the size of its puzzle.
const MOST_GROWTH: usize = 100;
/// The first of the private-use characters that stand in for letters, which no puzzle can hold.
const FIRST_STAND_IN: u32 = 0xE000;
/// A digit whose numeral, `[63]`, is in no puzzle's text.
const TRACER: Digit = Digit(63);

/// The puzzle in columns if it has them, and otherwise as it is.
pub fn alone(puzzle: &Puzzle) -> String {
    let lines = puzzle.drawing.as_deref().map(as_written).or_else(|| columns_over_hints(puzzle));
    lines.map_or_else(|| puzzle.text().to_owned(), |lines| lines.join("\n")) + "\n"
}

/// One equation in columns, and under it any statements such as `D = 5`.
fn columns_over_hints(puzzle: &Puzzle) -> Option<Vec<String>> {
    let [equation] = puzzle.without_hints(puzzle.text())[..] else { return None };
    let hints = puzzle.text().split("; ").filter(|&statement| statement != equation).join("; ");

    let mut lines = columns(equation)?;
    lines.extend((!hints.is_empty()).then(|| format!("Given: {hints}.")));
    Some(lines)
}

/// The layout that the puzzle came in, with `digits` for its letters and blanks.
pub(super) fn filled(puzzle: &Puzzle, digits: &[Digit]) -> Option<String> {
    Some(filled_in(puzzle.drawing.as_deref()?, puzzle, digits)?.join("\n") + "\n")
}

/// The puzzle beside one of its own solutions, and then each letter's digit.
pub fn solved(puzzle: &Puzzle, solution: Solution) -> String {
    with_digits(puzzle, solution.digits())
}

/// As [`solved`], for digits that were kept after they were checked.
pub(super) fn with_digits(puzzle: &Puzzle, digits: &[Digit]) -> String {
    let letters = if digits.is_empty() { String::new() } else { puzzle.spell(digits) + "\n" };
    let drawn = puzzle.drawing.as_deref().and_then(|drawing| {
        Some(beside(&as_written(drawing), &filled_in(drawing, puzzle, digits)?, WIDE_GAP))
    });
    let blocks = drawn.unwrap_or_else(|| side_by_side(puzzle.text(), &puzzle.fill(digits)));
    format!("{blocks}\n{letters}")
}

/// A puzzle's equations and conditions, each on a line, with every letter and blank named. Those
/// that only give a digit are left out.
pub(super) fn statements(puzzle: &Puzzle) -> Vec<Vec<Mark>> {
    let mut numeral = String::new();
    TRACER.push_numeral(&mut numeral);
    let traced = puzzle.fill(&vec![TRACER; puzzle.names().len()]);

    let stand_ins = puzzle.symbols.iter().filter_map(|symbol| match symbol {
        Symbol::Letter(letter) => Some(stand_in(letter.index()).to_string()),
        Symbol::Digit(_) => None,
    });
    let text: String = traced.split(&numeral).map(str::to_owned).interleave(stand_ins).collect();
    puzzle.without_hints(&text).into_iter().map(|line| named(puzzle, line)).collect()
}

/// One of the [`statements`] in columns, if it has them.
pub(super) fn in_columns(puzzle: &Puzzle, statement: &[Mark]) -> Option<Vec<Vec<Mark>>> {
    let text: String = statement.iter().map(|mark| mark.shown).collect();
    Some(columns(&text)?.iter().map(|line| named(puzzle, line)).collect())
}

/// One narrow character for a letter, so that it is known again wherever a layout moves it.
fn stand_in(index: usize) -> char {
    char::from_u32(FIRST_STAND_IN + index as u32).expect("there are more stand-ins than letters")
}

fn named(puzzle: &Puzzle, line: &str) -> Vec<Mark> {
    let mark = |shown: char| {
        let index = u32::from(shown).checked_sub(FIRST_STAND_IN);
        Mark { shown, name: index.and_then(|index| puzzle.names().get(index as usize)).copied() }
    };
    line.chars().map(mark).collect()
}

fn as_written(drawing: &Drawing) -> Vec<String> {
    drawing.lines.iter().map(|line| line.iter().map(|mark| mark.shown).collect()).collect()
}

/// The lines with digits for the letters, unless a digit is too wide for its column.
fn filled_in(drawing: &Drawing, puzzle: &Puzzle, digits: &[Digit]) -> Option<Vec<String>> {
    let fill = |mark: &Mark| {
        let shown = mark.shown.to_string();
        let Some(letter) = mark.name.and_then(|name| puzzle.letter(name).ok()) else {
            return Some(shown);
        };

        let mut numeral = String::new();
        digits[letter.index()].push_numeral(&mut numeral);
        (numeral.len() == 1).then(|| format!("{}{numeral}", pad(&numeral, shown.width().max(1))))
    };
    drawing.lines.iter().map(|line| line.iter().map(fill).collect()).collect()
}

/// `filled` is `puzzle` with digits for its letters.
fn side_by_side(puzzle: &str, filled: &str) -> String {
    let equations = |text: &str| text.split("; ").map(str::to_owned).collect_vec();
    let in_columns = columns(puzzle).zip(columns(filled));
    let (left, right) = in_columns.unwrap_or_else(|| (equations(puzzle), equations(filled)));

    beside(&left, &right, if puzzle.contains(';') { WIDE_GAP } else { GAP })
}

/// Two blocks of as many lines, side by side if they fit.
fn beside(left: &[String], right: &[String], gap: &str) -> String {
    let width = widest(left);
    if left.len() == 1 || width + GAP.len() + widest(right) > SCREEN {
        let gap = if left.len() == 1 { "" } else { "\n" };
        return format!("{}\n{gap}{}\n", left.join("\n"), right.join("\n"));
    }

    let line = |(left, right): (&String, _)| format!("{left}{}{gap}{right}\n", pad(left, width));
    left.iter().zip(right).map(line).collect()
}

/// The rows of one equation that has words and like operators on one side, and a word on the other.
fn columns(text: &str) -> Option<Vec<String>> {
    if text.contains([';', '(', '{', '<', '>', '!', '.']) {
        return None;
    }
    let (left, right) = text.split_once(" = ")?;
    let (operands, result) = if right.contains(' ') { (right, left) } else { (left, right) };

    // Each row is a sign and a word, and the first has a blank for its sign.
    let rows = std::iter::once(" ").chain(operands.split(' ')).tuples::<(_, _)>().collect_vec();
    let all = |allowed: &[&str]| rows[1..].iter().all(|(sign, _)| allowed.contains(sign));
    if result.contains(' ') || rows.len() < 2 || !(all(&["+", "-"]) || all(&["*", "/"])) {
        return None;
    }

    // One very long word among very many would make the layout far larger than the puzzle.
    let width = rows.iter().map(|(_, word)| word.width()).fold(result.width(), usize::max);
    if rows.len() * width > MOST_GROWTH * text.len() {
        return None;
    }

    let row = |(sign, word): (&str, &str)| format!("{sign} {}{word}", pad(word, width));
    let rule = "-".repeat("+ ".len() + width);
    Some(rows.into_iter().map(row).chain([rule, row((" ", result))]).collect())
}
