//! A remark or a label that a dash or slashes set off: `SEND + MORE = MONEY // classic`.

use itertools::Itertools;

use super::finding::{Doubt, words};
use crate::document::typography::{has_capital, has_small, is_operator, is_relation, offset};
use crate::parse::is_symbol;
use crate::puzzle::Puzzle;
use crate::rules::DigitUse;

/// The operators that also set a remark off.
const DASHES: [char; 4] = ['-', '/', '%', '*'];
/// What starts a comment in programs and in LaTeX.
const COMMENT_SIGNS: [&str; 3] = ["//", "%", "--"];
/// The letters of the shortest word that reads as language, and not as an unknown.
const WORD_LETTERS: usize = 3;
/// The digits of the longest number of an item in a list.
const ITEM_DIGITS: usize = 3;

pub(super) fn check(text: &str, puzzle: &Puzzle) -> Option<Doubt> {
    if !text.contains(DASHES) {
        return None;
    }
    remark(text, puzzle).or_else(|| label(text, puzzle))
}

fn letters(text: &str) -> usize {
    text.chars().filter(|c| c.is_alphabetic()).count()
}

/// Whether `part` is prose beside a puzzle in capitals.
fn is_in_other_case(part: &str, rest: &str, puzzle: &Puzzle) -> bool {
    let capitals = has_capital(rest) && !has_small(rest);
    !puzzle.rules().case_sensitive && capitals && has_small(part) && letters(part) > 1
}

/// Whether only the letters of a word in prose make the puzzle run out of digits.
fn overflows(part: &str, rest: &str, puzzle: &Puzzle) -> bool {
    let rules = puzzle.rules();
    let count = |text: &str| {
        text.chars().filter(|c| c.is_alphabetic()).map(|c| rules.fold(c)).unique().count()
    };
    let digits = rules.base as usize;

    let distinct = rules.digit_use == DigitUse::Distinct;
    distinct
        && has_small(part)
        && letters(part) >= WORD_LETTERS
        && count(rest) <= digits
        && count(puzzle.text()) > digits
}

/// Something after an equation that is whole without it.
fn remark(text: &str, puzzle: &Puzzle) -> Option<Doubt> {
    let (left, right) = text.rsplit_once(is_relation)?;
    let tail = right.trim_start().trim_start_matches(is_symbol).trim_start();
    let head = &text[..offset(text, tail)];
    if !tail.starts_with(DASHES) || words(&head[left.len()..]).next().is_none() {
        return None;
    }

    let sign = tail.split(is_symbol).next()?.replace(' ', "");
    let computes = left.rsplit([';', '&']).next()?.contains(is_operator);
    let is_wordy = words(tail).next().is_some_and(|word| letters(word) >= WORD_LETTERS);
    let comment = COMMENT_SIGNS.contains(&&*sign) && computes && is_wordy;

    let prose =
        is_in_other_case(tail, head, puzzle) || (sign != "*" && overflows(tail, head, puzzle));

    let doubtful = comment || (computes && prose);
    doubtful.then(|| Doubt {
        at: head.len(),
        message: "this may be a remark or part of the equation; start a remark with `#`, or put this side of the equation in parentheses".into(),
    })
}

/// Something before a dash and an equation that is whole without it: `Easy - …`, `Q1 - …`, `1 - …`.
fn label(text: &str, puzzle: &Puzzle) -> Option<Doubt> {
    let (label, rest) = text.split_once('-')?;
    let label = label.trim();
    let first = words(rest).next()?;
    if label.is_empty()
        || !label.chars().all(is_symbol)
        || !rest.split([';', '&']).next()?.contains(is_operator)
    {
        return None;
    }

    // A number is seldom written first only to have a longer one taken from it.
    let is_digit = |c: char| c.is_ascii_digit();
    let is_short = label.len() <= ITEM_DIGITS && label.len() < letters(first);
    let numbered = label.ends_with(is_digit) && is_short && !puzzle.rules().digit_symbols;

    let doubtful =
        numbered || is_in_other_case(label, rest, puzzle) || overflows(label, rest, puzzle);
    doubtful.then(|| Doubt {
        at: offset(text, label),
        message: "this may be a label or part of the equation; write a label as `1.` or `Easy:`, or put this side of the equation in parentheses".into(),
    })
}
