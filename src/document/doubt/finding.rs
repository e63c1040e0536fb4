//! What a check finds, and the words that it looks at.

use crate::parse::is_symbol;

/// A second reading of a text.
pub(in crate::document) struct Doubt {
    /// The byte at which the readings part.
    pub at: usize,
    pub message: String,
}

/// The words of `text`.
pub(super) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(|c| !is_symbol(c)).filter(|word| !word.is_empty())
}
