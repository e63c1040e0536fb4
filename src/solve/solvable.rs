//! The question of LeetCode 1307, as one call.

use itertools::Itertools;

use super::outcome::{Goal, Status};
use super::solver::Solver;
use crate::digit::DigitSet;
use crate::engine::dfs::UniqueSums;
use crate::parse::is_symbol;
use crate::rules::Rules;

/// Words of up to this many letters have weights that cannot overflow.
const LONGEST_PLAIN_WORD: usize = 9;

/// Whether the `words` can add up to `result`, with a different digit for each letter and no
/// leading zeros: LeetCode 1307. The answer is `false` if some word is not a word.
///
/// ```
/// assert!(alphametic::is_solvable(&["SEND", "MORE"], "MONEY"));
/// assert!(!alphametic::is_solvable(&["LEET", "CODE"], "POINT"));
/// ```
pub fn is_solvable(words: &[impl AsRef<str>], result: &str) -> bool {
    let words = words.iter().map(AsRef::as_ref);
    if let Some(verdict) = by_weights(words.clone(), result) {
        return verdict;
    }

    if !words.clone().chain([result]).flat_map(str::chars).all(is_symbol) {
        return false;
    }
    let puzzle = format!("{}={result}", words.format("+")).parse();
    let outcome = puzzle.and_then(|puzzle| Solver::default().goal(Goal::First).solve(&puzzle));
    outcome.is_ok_and(|outcome| outcome.status() != Status::None)
}

/// The verdict on short words of capitals, which need no parser.
fn by_weights<'a>(words: impl ExactSizeIterator<Item = &'a str>, result: &'a str) -> Option<bool> {
    u32::try_from(words.len()).ok().filter(|&count| count > 0)?;

    let rules = Rules::default();
    let mut weights = [0i64; 26];
    let mut present = 0u32;
    let mut leading = 0u32;
    for (word, mut value) in words.map(|word| (word, 1)).chain([(result, -1)]) {
        if !(1..=LONGEST_PLAIN_WORD).contains(&word.len()) {
            return None;
        }

        let mut bit = 0;
        for byte in word.bytes().rev() {
            let letter = byte.wrapping_sub(b'A');
            *weights.get_mut(usize::from(letter))? += value;
            value *= i64::from(rules.base);
            bit = 1 << letter;
            present |= bit;
        }
        leading |= if rules.leading_zero.allows(word.len()) { 0 } else { bit };
    }

    if present.count_ones() > rules.base {
        return Some(false);
    }
    let letters = DigitSet(present.into()).iter().map(|it| usize::from(it.0));
    let letters = letters.map(|letter| (weights[letter], leading >> letter & 1 == 1));

    let mass = weights.iter().map(|weight| weight.abs()).sum();
    UniqueSums::takes(&rules, mass).then(|| UniqueSums::new(&rules).count(letters, 1) == 1)
}
