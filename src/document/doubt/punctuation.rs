//! A point or an exclamation mark that may be punctuation: `1.SEND + MORE = MONEY!`.

use itertools::Itertools;

use super::finding::Doubt;
use crate::parse::is_symbol;
use crate::puzzle::Puzzle;

/// More places than this after one letter and a point are likelier a word after a list marker.
const USUAL_DECIMALS: usize = 2;

pub(super) fn check(text: &str, _: &Puzzle) -> Option<Doubt> {
    list_marker(text).or_else(|| lone_point(text)).or_else(|| exclamation(text))
}

/// A number or a lone letter before the only point, at the start, with a word after it.
fn list_marker(text: &str) -> Option<Doubt> {
    let (before, after) = text.split_once('.')?;
    let marker = before.trim_start();
    let is_number = !marker.is_empty() && marker.bytes().all(|byte| byte.is_ascii_digit());
    let changes_case =
        marker.starts_with(char::is_lowercase) && after.starts_with(char::is_uppercase);
    let is_long = after.chars().take_while(|&c| is_symbol(c)).count() > USUAL_DECIMALS;
    let is_letter =
        marker.chars().count() == 1 && marker.starts_with(is_symbol) && (changes_case || is_long);

    let before_word = after.starts_with(|c: char| !c.is_ascii_digit());
    ((is_number || is_letter) && before_word && !after.contains('.')).then(|| Doubt {
        at: before.len(),
        message: "this point may end a list marker or start decimals; put a space after a list marker, or the decimal in parentheses".into(),
    })
}

/// The only point of a plain sum. As a decimal it could only be followed by zeros.
fn lone_point(text: &str) -> Option<Doubt> {
    let (before, after) = text.split_once('.')?;
    let is_plain = |c: char| is_symbol(c) || c.is_whitespace() || "+-=".contains(c);
    let is_sum = before.chars().chain(after.chars()).all(is_plain);

    (is_sum && before.ends_with(is_symbol)).then(|| Doubt {
        at: before.len(),
        message: "this point may be a times sign, a separator or the end of a list marker; write `*`, nothing, a space after a list marker, or the decimal in parentheses".into(),
    })
}

/// The only `!`, at the end of an equation, after a word whose factorial nobody would ask for.
fn exclamation(text: &str) -> Option<Doubt> {
    let marks = text.match_indices('!').filter(|&(at, _)| !text[at..].starts_with("!="));
    let (at, _) = marks.exactly_one().ok()?;
    let before = &text[..at];
    let after = text[at + 1..].trim_start();
    let ends_equation = after.is_empty() || after.starts_with([';', '&']);

    let word = before.chars().rev().take_while(|&c| is_symbol(c));
    let is_long_word = word.clone().count() > 1 && word.clone().any(|c| !c.is_ascii_digit());

    (is_long_word && ends_equation).then(|| Doubt {
        at: before.len(),
        message:
            "this `!` may end a sentence or be a factorial; remove it, or write `factorial(…)`"
                .into(),
    })
}
