//! A puzzle as it was drawn, with the digits that it was made from.

use std::collections::BTreeMap;

use itertools::Itertools;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::number::Number;
use super::setting::{Family, Setting};
use crate::parse::ALPHABET;
use crate::rules::Rules;

/// Small bases still draw their letters from all of A to Z.
const LATIN_LETTERS: u32 = 26;

pub(super) struct Draft {
    pub text: String,
    pub rules: Rules,
    /// The digit behind each letter and wildcard.
    pub digits: BTreeMap<String, u8>,
}

impl Draft {
    /// Spells `numbers` with a random letter for each digit. The last is the result of the others.
    pub fn spelled(
        rng: &mut ChaCha8Rng,
        setting: &Setting,
        numbers: &[Number],
        operator: &str,
    ) -> Draft {
        let base = setting.shape.base;
        let choices = if setting.family == Family::Noip { base } else { base.max(LATIN_LETTERS) };
        let mut letters = ALPHABET.chars().take(choices as usize).collect_vec();
        letters.shuffle(rng);

        let letter = |digit: &u32| letters[*digit as usize];
        let mut words =
            numbers.iter().map(|number| number.iter().rev().map(letter).collect::<String>());
        let result = words.next_back().unwrap_or_default();
        let text = format!("{} = {result}", words.format(operator));

        let digits = used_digits(numbers).into_iter();
        let digits = digits.map(|digit| (letter(&digit).to_string(), digit as u8)).collect();
        Draft { text, rules: setting.rules(), digits }
    }
}

/// The different digits of `numbers`, ascending.
pub(super) fn used_digits(numbers: &[Number]) -> Vec<u32> {
    numbers.iter().flatten().copied().sorted_unstable().dedup().collect()
}
