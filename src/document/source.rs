//! A puzzle's text, and where each piece of it came from.

use super::typography::{offset, tidy};
use super::{base, doubt};
use crate::error::{Error, Result, SyntaxError};
use crate::limits;
use crate::origin::{BASE_KNOB, Origin};
use crate::parse::{parse, too_long};
use crate::puzzle::Puzzle;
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

    /// Parses the puzzle. A syntax error gives its place in the document.
    ///
    /// Text that may well mean another puzzle than the grammar makes of it is an error too.
    #[inline]
    pub fn parse(&self, rules: &Rules) -> Result<Puzzle> {
        let Some(origin) = &self.origin else { return self.parse_text(rules) };

        let origin = self.origin_in_base(origin, rules.base)?;
        Ok(self.parse_text(rules)?.with_origin(origin))
    }

    /// What is still true of `origin` when the puzzle is read in `base`.
    fn origin_in_base(&self, origin: &Origin, base: u32) -> Result<Origin> {
        let mut origin = origin.clone();
        match origin.knobs.get(BASE_KNOB).filter(|&&drawn| drawn != u64::from(base)) {
            None => {}
            // A rule has chosen another base, and tables must not file the runs under this one.
            Some(_) if self.has_own_base => _ = origin.knobs.remove(BASE_KNOB),
            Some(drawn) => {
                let message = format!(
                    "`knobs` names base {drawn}, but the base is {base}; give --base {drawn}, or keep the record's `rules`"
                );
                return Err(self.fault(0, &message));
            }
        }
        Ok(origin)
    }

    fn parse_text(&self, rules: &Rules) -> Result<Puzzle> {
        if let Some(base) = self.noted_base.filter(|&base| base != rules.base && !self.has_own_base)
        {
            let message = format!(
                "a title names base {base}, but the base is {}; give --base {base}, write `Base {base}:` before the puzzle on its line, or start the title with `#`",
                rules.base
            );
            return Err(self.fault(0, &message));
        }

        if let Some(puzzle) = doubt::parse_if_beyond(&self.text, rules) {
            return Ok(puzzle);
        }
        if let Some(Ok(puzzle)) = self.text.is_ascii().then(|| parse(&self.text, rules)) {
            return self.undoubted(puzzle, &self.text, |at| at);
        }
        if self.text.len() > limits::PUZZLE_BYTES {
            return Err(too_long());
        }

        let tidied = tidy(&self.text).map_err(|(at, message)| self.fault(at, message))?;
        let text: String = tidied.iter().map(|entry| entry.1).collect();
        let origin = |at: usize| {
            tidied.get(text[..at].chars().count()).map_or(self.text.len(), |entry| entry.0)
        };
        match parse(&text, rules) {
            Ok(puzzle) => self.undoubted(puzzle, &text, origin),
            Err(Error::Syntax(error)) => {
                let advice = doubt::advice(&error);
                Err(self.fault(origin(error.offset), &(error.message + advice)))
            }
            Err(error) => Err(error),
        }
    }

    /// `puzzle` was parsed from `text`, whose bytes `origin` traces back to our own.
    fn undoubted(
        &self,
        puzzle: Puzzle,
        text: &str,
        origin: impl Fn(usize) -> usize,
    ) -> Result<Puzzle> {
        if !self.saved
            && let Some(doubt) = doubt::find(text, &puzzle)
        {
            return Err(self.fault(origin(doubt.at), &doubt.message));
        }
        Ok(puzzle)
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
