//! What a document holds.

use super::source::Source;
use crate::error::Error;

/// One thing found in a document.
#[derive(Debug)]
pub enum Entry {
    /// The text of a puzzle.
    Puzzle(Source),
    /// Text that was taken for a title or a label. Tell the user, in case it was not one.
    Skipped {
        /// The line, from 1.
        line: usize,
        /// What was skipped.
        text: String,
    },
    /// Text that cannot be read. The entries after it are still good.
    Fault(Error),
}
