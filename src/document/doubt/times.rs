//! A letter inside a word that may be a sign: `ABCDx4 = DCBA`.

use itertools::Itertools;

use super::finding::{Doubt, words};
use crate::document::typography::{CROSSES, is_operator, is_relation, offset};
use crate::parse::is_symbol;
use crate::puzzle::Puzzle;

/// Letters that are typed for a minus or a plus in Chinese, Japanese and Korean.
pub(super) const STROKE_LETTERS: [char; 5] = ['ー', 'ｰ', '一', 'ㅡ', '十'];

pub(super) fn check(text: &str, puzzle: &Puzzle) -> Option<Doubt> {
    if !text.contains(|c| CROSSES.contains(&c) || STROKE_LETTERS.contains(&c)) {
        return None;
    }

    let at = only_small_letter(text, puzzle)
        .or_else(|| only_operator(text))
        .or_else(|| beside_number(text, puzzle))?;
    let sign = text[at..].chars().next()?;
    let message = format!(
        "this `{sign}` may be a letter or a sign; write the sign as `*`, `+` or `-`, or use another letter"
    );
    Some(Doubt { at, message })
}

/// Whether the character at the byte `at` has a symbol on each side.
fn is_inside(text: &str, at: usize) -> bool {
    text[..at].ends_with(is_symbol) && text[at..].chars().nth(1).is_some_and(is_symbol)
}

/// A small x that is always inside a word, and is the only small or the only Latin letter.
fn only_small_letter(text: &str, puzzle: &Puzzle) -> Option<usize> {
    let is_cross = |c: char| CROSSES.contains(&c) && c.is_lowercase();
    let first = text.find(is_cross)?;
    let mut others = text.chars().filter(|&c| c.is_alphabetic() && !is_cross(c));

    let only_small = !others.clone().any(char::is_lowercase);
    let only_latin = text.contains('x') && others.all(|c| !c.is_ascii());
    let always_inside = text.match_indices(is_cross).all(|(at, _)| is_inside(text, at));
    // Where case matters, an x beside an X is a letter of its own.
    let paired = puzzle.rules().case_sensitive && text.contains('X');
    (always_inside && (only_small || only_latin) && !paired).then_some(first)
}

/// A sign-like letter inside a word of an equation that has no operator, and so asks nothing.
fn only_operator(text: &str) -> Option<usize> {
    let computes = |c: char| is_operator(c) || "(!√".contains(c) || (is_relation(c) && c != '=');
    let is_sign = |c: char| CROSSES.contains(&c) || STROKE_LETTERS.contains(&c);

    let is_identity = |equation: &str| words(equation).all_equal();

    let equations = text.split([';', '&']);
    let bare = equations.filter(|equation| !equation.contains(computes) && !is_identity(equation));
    bare.flat_map(|equation| equation.matches(is_sign))
        .map(|sign| offset(text, sign))
        .find(|&at| is_inside(text, at))
}

/// The puzzle's only x, between a word and a number: `ABX4 + C`.
fn beside_number(text: &str, puzzle: &Puzzle) -> Option<usize> {
    if puzzle.rules().digit_symbols || text.matches(CROSSES).count() != 1 {
        return None;
    }

    let is_number = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let is_word = |part: &str| part.chars().count() > 1 && part.chars().all(char::is_alphabetic);
    let (left, right) = words(text).find_map(|word| word.split_once(CROSSES))?;
    let product = (is_word(left) && is_number(right)) || (is_number(left) && is_word(right));
    product.then(|| offset(text, left) + left.len())
}
