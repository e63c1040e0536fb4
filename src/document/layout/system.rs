//! Writes the equations that a layout stands for. A blank is written as `?` once, and from then on
//! by its number, so that it stays one unknown.

use std::collections::HashMap;

use itertools::Itertools;

use super::word::Cell;
use crate::document::source::Source;
use crate::error::Result;
use crate::limits;
use crate::name::Name;
use crate::parse::too_long;

pub(super) struct System {
    text: Source,
    /// What stands at each row and column that has been written.
    names: HashMap<(usize, usize), Name>,
    blanks: u16,
    has_equation: bool,
}

impl System {
    /// An empty system, whose place in the document is that of `first`.
    pub fn new(first: &Cell) -> System {
        let text = Source::new("", first.line, first.column);
        System { text, names: HashMap::new(), blanks: 0, has_equation: false }
    }

    /// Starts an equation with a word.
    pub fn start(&mut self, word: &[Cell]) -> &mut System {
        let glue = if std::mem::replace(&mut self.has_equation, true) { "; " } else { "" };
        self.then(glue, word)
    }

    /// Appends a sign and a word, which is not empty.
    pub fn then(&mut self, sign: &str, word: &[Cell]) -> &mut System {
        // A layout repeats its words, so it can stand for far more text than it has.
        if self.text.text().len() <= limits::PUZZLE_BYTES {
            let written = self.write(word);
            self.text.join(sign, &Source::new(&written, word[0].line, word[0].column));
        }
        self
    }

    /// Appends text that has no place in the layout.
    pub fn push(&mut self, text: &str) {
        self.text.text.push_str(text);
    }

    /// Makes `copy` the same unknown as a blank that has been written.
    pub fn repeat(&mut self, original: &Cell, copy: &Cell) {
        if let Some(name) = self.name_at(original.row, original.column) {
            self.names.insert((copy.row, copy.column), name);
        }
    }

    /// Notes that the reading holds only if `0` is the digit zero.
    pub fn rely_on_zero(&mut self) {
        self.text.relies_on_zero = true;
    }

    /// A last `?` that stands in a column is a digit. Parentheses keep it from being a question mark.
    pub fn close_last_word(&mut self) {
        let text = self.text.text();
        let marks = text.len() - text.trim_end_matches('?').len();
        if marks > 0 && marks == usize::from(self.blanks) && (marks == 1 || text.contains(';')) {
            self.text.enclose_last_piece();
        }
    }

    pub fn ends_in_parenthesis(&self) -> bool {
        self.text.text().ends_with(')')
    }

    pub fn name_at(&self, row: usize, column: usize) -> Option<Name> {
        self.names.get(&(row, column)).copied()
    }

    pub fn finish(self) -> Result<Source> {
        if self.text.text().len() > limits::PUZZLE_BYTES { Err(too_long()) } else { Ok(self.text) }
    }

    fn write(&mut self, word: &[Cell]) -> String {
        let pieces = word.iter().map(|cell| self.piece(cell));
        let runs = pieces.coalesce(|left, right| match (left, right) {
            (Piece::Again(first, last), Piece::Again(next, _)) if next - 1 == last => {
                Ok(Piece::Again(first, next))
            }
            pair => Err(pair),
        });

        runs.map(|piece| match piece {
            Piece::Symbol(symbol) => symbol.to_string(),
            Piece::Again(first, last) if first == last => format!("{{{first}}}"),
            Piece::Again(first, last) => format!("{{{first}..{last}}}"),
        })
        .collect()
    }

    fn piece(&mut self, cell: &Cell) -> Piece {
        if let Some(Name::Wildcard(number)) = self.name_at(cell.row, cell.column) {
            return Piece::Again(number, number);
        }

        // The parser refuses a puzzle long before the count is stuck.
        self.blanks = self.blanks.saturating_add(cell.is_blank().into());
        let name =
            if cell.is_blank() { Name::Wildcard(self.blanks) } else { Name::Letter(cell.symbol) };
        self.names.insert((cell.row, cell.column), name);
        Piece::Symbol(cell.symbol)
    }
}

enum Piece {
    Symbol(char),
    /// The first and the last of a run of earlier blanks.
    Again(u16, u16),
}
