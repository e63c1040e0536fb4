//! Words whose symbols know their places, since a layout says much by where they stand.

use itertools::Itertools;

use crate::document::source::Source;
use crate::error::Error;
use crate::parse::is_symbol;

/// One symbol of a layout.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub symbol: char,
    /// Its row in the layout. The rows of a record's field all have one line number.
    pub row: usize,
    pub line: usize,
    pub column: usize,
}

pub(super) type Word = Vec<Cell>;

impl Cell {
    pub fn is_blank(&self) -> bool {
        self.symbol == '?'
    }

    pub fn is_zero(&self) -> bool {
        self.symbol == '0'
    }
}

/// The characters of `text` other than spaces, where the first character is at `column`.
pub(super) fn cells(text: &str, row: usize, line: usize, column: usize) -> Vec<Cell> {
    let placed = text.chars().zip(column..).filter(|&(symbol, _)| symbol != ' ');
    placed.map(|(symbol, column)| Cell { symbol, row, line, column }).collect()
}

/// Whether the cells are symbols side by side, or evenly spaced out.
pub(super) fn is_word(cells: &[Cell]) -> bool {
    !cells.is_empty() && cells.iter().all(|cell| is_symbol(cell.symbol)) && gaps(cells).all_equal()
}

/// The columns from each symbol to the next.
pub(super) fn gaps(word: &[Cell]) -> impl Iterator<Item = usize> {
    word.iter().tuple_windows().map(|(left, right)| right.column - left.column)
}

/// The runs of symbols that touch, and each other character by itself.
pub(super) fn tokens(cells: &[Cell]) -> Vec<&[Cell]> {
    let touch = |left: &Cell, right: &Cell| {
        is_symbol(left.symbol) && is_symbol(right.symbol) && left.column + 1 == right.column
    };
    cells.chunk_by(touch).collect()
}

pub(super) fn spell(word: &[Cell]) -> String {
    word.iter().map(|cell| cell.symbol).collect()
}

/// A fault at the start of a word that is not empty.
pub(super) fn fault(word: &[Cell], message: &str) -> Error {
    Source::new(&spell(word), word[0].line, word[0].column).fault(0, message)
}
