//! Where a comment starts. A `#` is also written for a missing digit, and must not then hide the
//! rest of its line.

use itertools::Itertools;

use super::typography::{has_capital, has_small, is_operator, is_relation, trim};
use crate::parse::is_symbol;

pub(super) const HASHES: [char; 2] = ['#', '＃'];

/// Whether the line starts with the sign of a comment.
pub(super) fn is_comment(line: &str) -> bool {
    trim(line).starts_with(HASHES) || trim(line).starts_with("//")
}

/// The line up to its comment. With a `#` that may be a blank it stays whole, and so is refused.
pub(super) fn without_comment(line: &str) -> &str {
    if is_comment(line) || trim(line).starts_with("```") {
        return &line[..0];
    }
    match line.split_once(HASHES) {
        Some((before, after)) if !may_be_blank(before, after) => before,
        _ => line,
    }
}

/// Whether `text` has small letters beside a puzzle in capitals.
pub(super) fn is_prose_beside(text: &str, puzzle: &str) -> bool {
    let without_times = |text: &str| text.replace('x', "");
    has_small(&without_times(text)) && has_capital(puzzle) && !has_small(&without_times(puzzle))
}

/// Whether a `#` stands where a digit could, with no remark after it.
fn may_be_blank(before: &str, after: &str) -> bool {
    let is_sign = |c| is_operator(c) || is_relation(c);
    let wants_operand = before.trim_end().ends_with(|c| is_sign(c) || c == '(');
    let in_word = before.ends_with(is_symbol);

    let remark = after.trim_start_matches(HASHES);
    let first_word = remark.split_whitespace().next().unwrap_or_default();
    let is_set_off = remark.starts_with(char::is_whitespace)
        && first_word.starts_with(char::is_alphabetic)
        && !(first_word == "x" && remark.contains(is_relation));
    let is_remark = is_set_off || is_prose_beside(first_word, before);

    ((in_word || wants_operand) && !is_remark) || is_among_spaced_symbols(before, after)
}

/// `1 # 3` or `+ A B #`, but not `A + B = C # 1`.
fn is_among_spaced_symbols(before: &str, after: &str) -> bool {
    let tokens = before.split_whitespace();
    let spaced = tokens.clone().chain(after.split_whitespace()).all(|it| it.chars().count() == 1);
    let mut pairs = tokens.tuple_windows();
    let has_word = pairs.any(|(a, b)| a.starts_with(is_symbol) && b.starts_with(is_symbol));
    spaced && (has_word || !before.contains(is_relation))
}
