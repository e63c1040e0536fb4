//! From the text of one puzzle to the puzzle, unless that text has a second reading.

use super::layout::one_line;
use super::source::Source;
use super::typography::tidy;
use super::{doubt, shapes};
use crate::error::{Error, Result};
use crate::limits;
use crate::origin::{BASE_KNOB, Origin};
use crate::parse::{parse, too_long};
use crate::puzzle::Puzzle;
use crate::rules::Rules;

impl Source {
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
        if self.relies_on_zero && rules.digit_symbols {
            let message = "this layout has zeros that are padding or left out, so `0` cannot be a letter; write its rows as a system";
            return Err(self.fault(0, message));
        }

        let mut puzzle = self.parse_equations(rules)?;
        puzzle.drawing.clone_from(&self.drawing);
        Ok(puzzle)
    }

    fn parse_equations(&self, rules: &Rules) -> Result<Puzzle> {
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
        if !self.saved {
            shapes::check([self].into_iter())?;
            if let Some(system) = one_line::read(self) {
                return system?.parse_text(rules);
            }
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
}
