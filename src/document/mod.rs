//! Turns text, as people paste and save it, into puzzles.
//!
//! One rule holds throughout: every character of a block is accounted for by one reading, or the
//! block is refused whole, with the cause and a spelling that would work.
//!
//! | Stage | Job |
//! |---|---|
//! | `records` | Takes the lines that are data: JSON, CSV and LeetCode's lists |
//! | `line`, `decoration`, `comment` | Says what each other line looks like, without its list marker and comment |
//! | `block` | Gathers the lines that belong together |
//! | `layout`, `prose` | Reads a block as one puzzle, or as lines that each stand alone |
//! | `parsing`, `typography`, `shapes`, `doubt` | Parses a puzzle, unless its text has a second reading |
//!
//! Each puzzle keeps its position for error messages, and reading takes constant memory.
//!
//! ```
//! use alphametic::document::{Document, Entry};
//!
//! let text = "Week 3\n1. SEND + MORE = MONEY\n\n  TWO\n+ TWO\n-----\n FOUR\n";
//! let mut puzzles = Vec::new();
//! for entry in Document::new(text.as_bytes()) {
//!     match entry {
//!         Entry::Puzzle(source) => puzzles.push(source.parse(&Default::default())?.to_string()),
//!         Entry::Skipped { text, .. } => assert_eq!(text, "Week 3"),
//!         Entry::Fault(error) => return Err(error),
//!     }
//! }
//! assert_eq!(puzzles, ["SEND + MORE = MONEY", "TWO + TWO = FOUR"]);
//! # Ok::<(), alphametic::Error>(())
//! ```

mod base;
mod block;
mod comment;
mod decoration;
mod doubt;
mod entry;
mod inflow;
mod layout;
mod line;
mod lines;
mod parsing;
mod prose;
mod reader;
mod records;
mod shapes;
mod source;
mod text;
mod typography;

use std::io::{Cursor, Read};

pub(crate) use doubt::misleading_letter;
pub use entry::Entry;
use inflow::Cut;
pub use lines::Lines;
use reader::Reader;
pub use source::Source;
pub(crate) use typography::{plain, tidy, trim};

use crate::error::{Error, Result};
use crate::puzzle::Puzzle;
use crate::rules::Rules;

/// The entries of a document, in order.
pub struct Document<'a> {
    lines: Lines<Box<dyn Read + Send + 'a>>,
    cut: Cut,
    reader: Reader,
    /// All of the input is there, so looking at the next line never waits.
    complete: bool,
    ended: bool,
}

impl<'a> Document<'a> {
    /// Reads UTF-8, or UTF-16 with a byte-order mark, as it arrives.
    ///
    /// A whole equation is given out without waiting for a line that has not arrived, although
    /// that line might continue it. For a file, prefer [`Document::complete`].
    pub fn new(input: impl Read + Send + 'a) -> Document<'a> {
        let cut = Cut::default();
        let lines = Lines::new(Box::new(cut.watch(input)) as Box<dyn Read + Send>);
        Document { lines, cut, reader: Reader::default(), complete: false, ended: false }
    }

    /// Reads input that is all there, such as a file. An equation is given out only once the
    /// next line has shown that it stands alone.
    pub fn complete(input: impl Read + Send + 'a) -> Document<'a> {
        Document { complete: true, ..Document::new(input) }
    }

    /// Reads text that was given as a puzzle. If it is one line, bare words in it are a sum.
    pub fn argument(text: &str) -> Self {
        let input = Cursor::new(text.to_owned());
        Document { reader: Reader::for_argument(text), ..Document::complete(input) }
    }

    /// Reads the arguments of a command as one puzzle, which a shell may have split at its spaces.
    pub fn arguments(arguments: &[impl AsRef<str>]) -> Result<Self> {
        prose::join_arguments(arguments).map(|text| Document::argument(&text))
    }

    /// Whether more of the input has already arrived, so that asking for an entry need not wait.
    pub fn has_more_ready(&self) -> bool {
        self.ended || self.is_flowing() || self.reader.has_entry()
    }

    /// Whether another line is there or on its way.
    fn is_flowing(&self) -> bool {
        self.complete || self.lines.has_more_ready() || self.cut.happened()
    }
}

impl Iterator for Document<'_> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        loop {
            if let Some(entry) = self.reader.take() {
                return Some(entry);
            }
            if self.ended {
                return None;
            }
            if !self.is_flowing() && self.reader.release() {
                continue;
            }

            match self.lines.next_line() {
                Ok(Some((number, line))) => {
                    if let Some(source) = self.reader.read(number, line) {
                        return Some(Entry::Puzzle(source));
                    }
                }
                Ok(None) => {
                    self.ended = true;
                    self.reader.finish();
                }
                Err(error) => self.reader.unreadable(error),
            }
        }
    }
}

impl Puzzle {
    /// Reads one puzzle, in any form that a [`Document`] accepts. Rules that were saved with it
    /// apply, except where `rules` differ from the defaults.
    ///
    /// ```
    /// use alphametic::{Puzzle, Rules};
    ///
    /// let puzzle = Puzzle::parse("cinq×six==trente", &Rules::default())?;
    /// assert_eq!(puzzle.text(), "cinq * six = trente");
    /// # Ok::<(), alphametic::Error>(())
    /// ```
    pub fn parse(text: &str, rules: &Rules) -> Result<Puzzle> {
        if let Some(puzzle) = doubt::parse_if_beyond(text, rules) {
            return Ok(puzzle);
        }

        let source = text::only_puzzle(Reader::entries_of(text))?;
        match source.saved_rules() {
            Some(saved) => source.parse(&rules.over(saved)),
            None => source.parse(rules),
        }
    }
}

/// Reads a puzzle under the default rules.
impl std::str::FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Puzzle> {
        Puzzle::parse(text, &Rules::default())
    }
}
