//! Letters that look like one another, or like something that is no letter.

use std::collections::HashMap;

use itertools::Itertools;
use unicode_security::{MixedScript, skeleton};
use unicode_width::UnicodeWidthChar;

use super::finding::Doubt;
use super::times::STROKE_LETTERS;
use crate::parse::ALPHABET;
use crate::puzzle::Puzzle;

/// Letters that are typed for an empty box or circle.
const BOX_LETTERS: [char; 5] = ['口', 'ロ', 'ㅁ', '囗', '〇'];

pub(super) fn check(text: &str, _: &Puzzle) -> Option<Doubt> {
    if text.is_ascii() {
        return None;
    }

    let (letter, message) = misleading_letter(text.chars())?;
    Some(Doubt { at: text.find(letter)?, message })
}

/// A letter of `text` that may be taken for something else, and what to say about it.
pub(crate) fn misleading_letter(text: impl Iterator<Item = char>) -> Option<(char, String)> {
    let letters = text.filter(|c| c.is_alphabetic()).unique().collect_vec();
    shape(&letters).or_else(|| twin(&letters))
}

/// A letter in the shape of a box or a stroke, with no ordinary letter of its script near it.
fn shape(letters: &[char]) -> Option<(char, String)> {
    let is_shape = |c: &char| BOX_LETTERS.contains(c) || STROKE_LETTERS.contains(c);
    let shape = letters.iter().copied().find(is_shape)?;
    let in_words = letters.iter().any(|c| !is_shape(c) && share_a_script(shape, *c));

    let message = format!(
        "`{shape}` is a letter, but may stand for a blank or a sign here; write a missing digit as `?`, a sign as `+` or `-`, or use another letter"
    );
    (!in_words).then_some((shape, message))
}

/// Of two letters from different scripts that look alike, the one that is not Latin.
fn twin(letters: &[char]) -> Option<(char, String)> {
    if letters.iter().all(|&c| ALPHABET.contains(c)) {
        return None;
    }

    let look = |c: char| skeleton(c.encode_utf8(&mut [0; 4])).collect::<String>();
    let by_look: HashMap<String, Vec<char>> =
        letters.iter().map(|&c| (look(c), c)).into_group_map();

    // Case does not tell letters apart, so a Cyrillic О is also the twin of a Latin o.
    let pair = letters.iter().find_map(|&letter| {
        let cases = [letter].into_iter().chain(letter.to_uppercase()).chain(letter.to_lowercase());
        let mut alike = cases.filter_map(|case| by_look.get(&look(case))).flatten();

        // A character that is twice as wide, such as 丅, does not pass for a T.
        let is_twin =
            |other: char| other.width() == letter.width() && !share_a_script(letter, other);
        alike.find(|&&other| is_twin(other)).map(|&other| [letter, other])
    })?;

    let usual = pair[0].min(pair[1]);
    let odd = pair[0].max(pair[1]);
    let message = format!(
        "`{odd}` (U+{:04X}) and `{usual}` (U+{:04X}) look alike, but are letters of different scripts; type one of them for both, or use letters that look different",
        u32::from(odd),
        u32::from(usual),
    );
    Some((odd, message))
}

/// Kana and kanji count as one script.
fn share_a_script(a: char, b: char) -> bool {
    String::from_iter([a, b]).as_str().is_single_script()
}
