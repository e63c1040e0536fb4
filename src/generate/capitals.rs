//! Capitals that leave a puzzle the same puzzle.

use itertools::Itertools;
use unicode_normalization::is_nfc;

use crate::rules::Rules;

/// `text` with each letter as its capital, where the rules take the two for one letter.
///
/// So `ß`, whose capital is two letters, stays, and so does `ı`, whose capital is that of `i`.
pub(super) fn in_capitals(text: &str, rules: &Rules) -> String {
    let capital = |c: char| {
        let capital = c.to_uppercase().exactly_one().ok();
        capital.filter(|&capital| rules.fold(capital) == rules.fold(c)).unwrap_or(c)
    };
    let capitals: String = text.chars().map(capital).collect();

    // A capital may merge with the mark after it when the puzzle is read again.
    if is_nfc(&capitals) { capitals } else { text.to_owned() }
}
