//! What the characters of a layout become on paper.

use itertools::Itertools;

use crate::capitals;
use crate::drawing::Mark;
use crate::name::Name;
use crate::puzzle::{Letter, Puzzle};

/// Widths and heights are in tenths of a box.
pub const BOX: usize = 10;
const SIGN: usize = 6;
const NARROW: usize = 4;
const GAP: usize = 2;

/// Strokes that are signs where they stand alone.
const SIGN_STROKES: &str = "-=";
/// Strokes that only ever draw a rule.
const RULE_STROKES: &str = "_─━‾¯~┄┈⎯";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    /// A box to fill in.
    Unknown(Letter),
    /// A digit, a sign, or a character of a function's name.
    Printed(char),
    /// A piece of a horizontal line.
    Rule,
    Space,
}

impl Cell {
    /// Its width where rows line up, so that a printed digit takes a whole column.
    pub fn column_width(self) -> usize {
        if self.is_digit() { BOX } else { self.width() }
    }

    /// Its width in a line.
    pub fn width(self) -> usize {
        match self {
            Cell::Unknown(_) => BOX,
            _ if self.is_printed_digit() => NARROW,
            Cell::Printed('a'..='z' | '(' | ')' | '|' | '.' | ',' | '\'' | '!') => NARROW,
            Cell::Printed(_) => SIGN,
            _ => GAP,
        }
    }

    /// Whether it is a digit, known or not.
    pub fn is_digit(self) -> bool {
        matches!(self, Cell::Unknown(_)) || self.is_printed_digit()
    }

    pub fn is_printed_digit(self) -> bool {
        matches!(self, Cell::Printed(c) if c.is_numeric())
    }
}

/// The height of a row, which is small if it is only a rule.
pub fn height(row: &[Cell]) -> usize {
    if row.iter().all(|cell| matches!(cell, Cell::Rule | Cell::Space)) { GAP } else { BOX }
}

/// The cells of one line, with signs as they are written at school.
pub fn row(puzzle: &Puzzle, line: &[Mark]) -> Vec<Cell> {
    let has_words = line.iter().any(|mark| mark.name.is_some() || mark.shown.is_numeric());
    let is_lone = line.iter().filter(|mark| mark.shown != ' ').count() == 1;
    let cell = |(at, mark): (usize, &Mark)| {
        if let Some(letter) = mark.name.and_then(|name| puzzle.letter(name).ok()) {
            return Cell::Unknown(letter);
        }

        let neighbours = [at.checked_sub(1), Some(at + 1)].into_iter().flatten();
        let is_doubled = neighbours.filter_map(|at| line.get(at)).any(|it| it.shown == mark.shown);
        match mark.shown {
            ' ' => Cell::Space,
            c if RULE_STROKES.contains(c) => Cell::Rule,
            c if SIGN_STROKES.contains(c) && !has_words && (is_doubled || is_lone) => Cell::Rule,
            '-' => Cell::Printed('−'),
            '*' => Cell::Printed('×'),
            // In a drawing, an x that is no letter means times. Elsewhere it ends `max`.
            'x' | 'X' if puzzle.drawing.is_some() => Cell::Printed('×'),
            '/' if !is_doubled => Cell::Printed('÷'),
            c => Cell::Printed(c),
        }
    };

    let joined = line.iter().enumerate().map(cell).coalesce(|left, right| match (left, right) {
        (Cell::Printed('<'), Cell::Printed('=')) => Ok(Cell::Printed('≤')),
        (Cell::Printed('>'), Cell::Printed('=')) => Ok(Cell::Printed('≥')),
        (Cell::Printed('!'), Cell::Printed('=')) => Ok(Cell::Printed('≠')),
        pair => Err(pair),
    });
    joined.collect()
}

/// A letter as its capital, unless that would change the puzzle. A blank has none.
pub fn capital(puzzle: &Puzzle, letter: Letter) -> Option<char> {
    let as_written = |name: &Name| if let Name::Letter(it) = *name { Some(it) } else { None };
    let written = as_written(&puzzle.names()[letter.index()])?;

    let rules = puzzle.rules();
    let capital = capitals::capital(written, rules);
    let is_clear = || capitals::are_clear(puzzle.names().iter().filter_map(as_written), rules);
    Some(if capital == written || is_clear() { capital } else { written })
}
