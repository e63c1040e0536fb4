//! Capitals that leave a puzzle the same puzzle, to the parser and to the eye.

use itertools::Itertools;
use unicode_normalization::is_nfc;

use crate::document::misleading_letter;
use crate::rules::Rules;

/// To a Turkish reader `I` is the capital of this letter, but it is also that of `i`.
const DOTLESS_I: char = 'ı';

/// A letter as its capital, where the rules take the two for one letter. So `ß`, whose capital is
/// two letters, stays.
pub(crate) fn capital(letter: char, rules: &Rules) -> char {
    let capital = letter.to_uppercase().exactly_one().ok();
    capital.filter(|&capital| rules.fold(capital) == rules.fold(letter)).unwrap_or(letter)
}

/// `text` with each letter as its [`capital`].
pub(crate) fn in_capitals(text: &str, rules: &Rules) -> String {
    let capitals: String = text.chars().map(|letter| capital(letter, rules)).collect();

    // A capital may merge with the mark after it when the puzzle is read again.
    if is_nfc(&capitals) { capitals } else { text.to_owned() }
}

/// Whether these letters can still be told apart as capitals, as `m` and `μ` cannot.
pub(crate) fn are_clear(mut letters: impl Iterator<Item = char> + Clone, rules: &Rules) -> bool {
    if letters.clone().all(|letter| letter.is_ascii()) {
        return true;
    }

    let capitals = letters.clone().map(|letter| capital(letter, rules));
    misleading_letter(capitals).is_none() && !letters.contains(&DOTLESS_I)
}
