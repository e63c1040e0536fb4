//! A remark or a label that a dash or slashes set off: `SEND + MORE = MONEY // classic`.
//!
//! The part is doubted if it is written as prose, or if it turns a classic puzzle into a hopeless one.

use itertools::Itertools;

use super::finding::{Doubt, words};
use super::hopeless::is_hopeless;
use crate::document::typography::{has_capital, has_small, is_operator, is_relation, offset};
use crate::parse::{is_symbol, parse};
use crate::puzzle::Puzzle;

/// The operators that also set a remark off.
const DASHES: [char; 4] = ['-', '/', '%', '*'];
/// What starts a comment in programs and in LaTeX.
const COMMENT_SIGNS: [&str; 3] = ["//", "%", "--"];
/// The letters of the shortest word that reads as language, and not as an unknown.
const WORD_LETTERS: usize = 3;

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

/// Whether `text` is a sum or product of words with one word as its result. Where all words read as
/// language, any operator will do.
fn is_classic(text: &str) -> bool {
    let Some((task, result)) = text.split_once('=') else { return false };
    let is_word = |text: &str| text.trim().chars().all(is_symbol);
    let signs = task.chars().filter(|&c| c != ' ' && !is_symbol(c));

    let in_language = words(text).all(|word| letters(word) >= WORD_LETTERS);
    let is_plain = |sign| sign == '+' || sign == '*' || (in_language && is_operator(sign));
    signs.dedup().exactly_one().is_ok_and(is_plain) && is_word(result.trim_start_matches('='))
}

/// Whether `rest` is a classic puzzle, and what was taken off is all that makes `puzzle` hopeless.
fn is_spoiled(rest: &str, puzzle: &Puzzle) -> bool {
    // Two relations would mean that the part is more than an operand.
    is_classic(rest)
        && puzzle.text().matches(is_relation).count() == 1
        && is_hopeless(puzzle)
        && parse(rest, puzzle.rules()).is_ok_and(|rest| !is_hopeless(&rest))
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

    let is_long = words(tail).next().is_some_and(|word| word.chars().count() >= WORD_LETTERS);
    let spoils = sign != "*" && is_long && is_spoiled(head, puzzle);

    let doubtful = comment || spoils || (computes && is_in_other_case(tail, head, puzzle));
    doubtful.then(|| Doubt {
        at: head.len(),
        message: "this may be a remark or part of the equation; start a remark with `#`, or put this side of the equation in parentheses".into(),
    })
}

/// Something before a dash and an equation that is whole without it: `Easy - …`, `Q1 - …`, `1 - …`.
fn label(text: &str, puzzle: &Puzzle) -> Option<Doubt> {
    let (label, rest) = text.split_once('-')?;
    let label = label.trim();
    if label.is_empty()
        || !label.chars().all(is_symbol)
        || !rest.split([';', '&']).next()?.contains(is_operator)
    {
        return None;
    }

    let is_name = label.ends_with(|c: char| c.is_ascii_digit()) || letters(label) >= WORD_LETTERS;
    let doubtful = is_in_other_case(label, rest, puzzle) || (is_name && is_spoiled(rest, puzzle));
    doubtful.then(|| Doubt {
        at: offset(text, label),
        message: "this may be a label or part of the equation; write a label as `1.` or `Easy:`, or put this side of the equation in parentheses".into(),
    })
}
