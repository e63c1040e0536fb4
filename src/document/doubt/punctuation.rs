//! A point or an exclamation mark that may be punctuation: `1.SEND + MORE = MONEY!`.

use super::finding::Doubt;
use crate::parse::is_symbol;
use crate::puzzle::Puzzle;

pub(super) fn check(text: &str, _: &Puzzle) -> Option<Doubt> {
    list_marker(text).or_else(|| exclamation(text))
}

/// A number or a lone small letter before the only point, at the start, with a word after it.
fn list_marker(text: &str) -> Option<Doubt> {
    let (before, after) = text.split_once('.')?;
    let marker = before.trim_start();
    let is_number = !marker.is_empty() && marker.bytes().all(|byte| byte.is_ascii_digit());
    let is_letter = marker.chars().count() == 1
        && marker.starts_with(char::is_lowercase)
        && after.starts_with(char::is_uppercase);

    let before_word = after.starts_with(|c: char| !c.is_ascii_digit());
    ((is_number || is_letter) && before_word && !after.contains('.')).then(|| Doubt {
        at: before.len(),
        message: "this point may end a list marker or start decimals; put a space after a list marker, or the decimal in parentheses".into(),
    })
}

/// The only `!`, at the very end, after a word whose factorial nobody would ask for.
fn exclamation(text: &str) -> Option<Doubt> {
    let before = text.trim_end().strip_suffix('!')?;
    let word = before.chars().rev().take_while(|&c| is_symbol(c));
    let is_long_word = word.clone().count() > 1 && word.clone().any(|c| !c.is_ascii_digit());

    (is_long_word && !before.replace("!=", "").contains('!')).then(|| Doubt {
        at: before.len(),
        message:
            "this `!` may end a sentence or be a factorial; remove it, or write `factorial(…)`"
                .into(),
    })
}
