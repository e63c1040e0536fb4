//! A puzzle's text, and where each piece of it came from.

use super::base;
use super::typography::offset;
use crate::drawing::Drawing;
use crate::error::{Error, SyntaxError};
use crate::origin::Origin;
use crate::rules::Rules;

/// The text of one puzzle, not yet parsed.
#[derive(Clone, Debug)]
pub struct Source {
    pub(super) text: String,
    start: Place,
    /// The later pieces of a puzzle that was put together from several places.
    pieces: Vec<Place>,
    pub(super) rules: Option<Box<Rules>>,
    /// This program wrote the text, so it means just what the grammar says.
    pub(super) saved: bool,
    /// Its label or its record gives its base, so no title has a say.
    pub(super) has_own_base: bool,
    /// The base that a title above it or a note under it names. How far such a line reaches is
    /// anyone's guess, so it is checked and not applied.
    pub(super) noted_base: Option<u32>,
    /// How its record says that it was drawn.
    pub(super) origin: Option<Box<Origin>>,
    /// The layout that the text was put together from.
    pub(super) drawing: Option<Box<Drawing>>,
    /// Its layout was read with `0` as the digit zero.
    pub(super) relies_on_zero: bool,
}

/// The text from byte `at` on was at this line and column.
#[derive(Clone, Copy, Debug)]
struct Place {
    at: usize,
    line: usize,
    column: usize,
}

impl Source {
    pub(super) fn new(text: &str, line: usize, column: usize) -> Source {
        Source {
            text: text.to_owned(),
            start: Place { at: 0, line, column },
            pieces: Vec::new(),
            rules: None,
            saved: false,
            has_own_base: false,
            noted_base: None,
            origin: None,
            drawing: None,
            relies_on_zero: false,
        }
    }

    /// `part`, which is a slice of the text of the line `number`.
    pub(super) fn within(line: &str, part: &str, number: usize) -> Source {
        let before = offset(line, part);
        Source::new(part, number, line.get(..before).map_or(0, |before| before.chars().count()) + 1)
    }

    /// Applies the base that a label such as `Base 16:` names, if it names one.
    pub(super) fn take_base_from(&mut self, label: &str) {
        if let Some(base) = base::named_in(label) {
            self.rules = Some(Box::new(Rules::in_base(base)));
            self.has_own_base = true;
        }
    }

    /// Appends `glue`, and then a piece from another place.
    pub(super) fn join(&mut self, glue: &str, piece: &Source) {
        self.text.push_str(glue);
        self.pieces.push(Place { at: self.text.len(), ..piece.start });
        self.text.push_str(&piece.text);
    }

    /// Puts parentheses around the piece that was appended last.
    pub(super) fn enclose_last_piece(&mut self) {
        let last = self.pieces.last_mut().unwrap_or(&mut self.start);
        self.text.insert(last.at, '(');
        self.text.push(')');
        last.column = last.column.saturating_sub(1).max(1);
    }

    /// The text, without list numbers, quotes and comments.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The line where the puzzle starts, from 1.
    pub fn line(&self) -> usize {
        self.start.line
    }

    pub(super) fn column(&self) -> usize {
        self.start.column
    }

    /// The rules that were saved with the puzzle, as they are in this program's own output.
    pub fn saved_rules(&self) -> Option<&Rules> {
        self.rules.as_deref()
    }

    /// A syntax error at a byte of the text.
    pub(super) fn fault(&self, at: usize, message: &str) -> Error {
        let place = self.pieces.iter().rfind(|piece| piece.at <= at).unwrap_or(&self.start);
        let column = place.column + self.text[place.at..at].chars().count();
        Error::Syntax(Box::new(SyntaxError {
            message: message.to_owned(),
            line: place.line,
            column,
            text: self.text.clone(),
            offset: at,
        }))
    }
}
