//! The result of reading a layout.

use crate::document::source::Source;

/// What a reader made of a block.
pub(super) struct Reading {
    /// How many of its first lines turned out to be titles.
    pub titles: usize,
    pub puzzle: Source,
}
