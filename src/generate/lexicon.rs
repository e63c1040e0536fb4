//! The words as sets of letters and weights, and the pool of them that suits each result.

use std::collections::HashMap;
use std::ops::Range;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::generator::Generator;
use super::words::{check_letters, folded, is_word};
use crate::cpu;
use crate::engine::dfs::UniqueSums;
use crate::error::{Error, Result};
use crate::rules::{DigitUse, LeadingZero};

pub(super) struct Word {
    pub text: String,
    pub length: usize,
    pub value: Option<u64>,
    /// A bit for each letter. In an alphabet of more than 64, letters share bits.
    pub letters: u64,
    /// The bit of the first letter, if that may not be zero.
    pub nonzero: u64,
    /// Each letter's bit number and weight, if the word is short enough for the search by weights.
    pub weights: Vec<(u8, i64)>,
}

/// The words, prepared once.
pub(super) struct Lexicon<'a> {
    pub generator: &'a Generator<'a>,
    pub words: Vec<Word>,
    /// The words that may be on the left, longest first.
    by_length: Vec<Entry>,
    pub results: Range<usize>,
    /// The most letters that a puzzle can have.
    pub most_letters: u32,
    /// Whether a sum's running weights say all there is to say about it.
    pub plain: bool,
}

/// A word in a pool.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub letters: u64,
    pub word: u32,
    pub length: u32,
}

impl<'a> Lexicon<'a> {
    pub fn new(generator: &'a Generator<'a>) -> Result<Lexicon<'a>> {
        let rules = generator.rules;
        let mut list = generator.words.words.clone();
        let listed = list.len();
        let mut results = 0..list.len();
        if let Some(result) = generator.result.map(|result| result.trim().nfc().collect::<String>())
        {
            let key = folded(&result, rules);
            let at = list.iter().position(|word| folded(&word.0, rules) == key).unwrap_or(listed);
            if !is_word(&result, rules)
                || (at == listed && list.iter().any(|word| word.1.is_some()))
            {
                return Err(Error::Invalid(format!(
                    "the result `{result}` is not a word, or not one of the number names"
                )));
            }
            list.extend((at == listed).then_some((result, None)));
            check_letters(&list)?;
            results = at..at + 1;
        }
        let mut alphabet = HashMap::new();
        let base = i64::from(rules.base);
        let mut prepare = |(text, value): (String, Option<u64>)| {
            let mut bit = |c| {
                let next = alphabet.len();
                (*alphabet.entry(rules.fold(c)).or_insert(next) % 64) as u8
            };
            let bits = text.chars().map(&mut bit).collect_vec();
            let mut weights = Vec::<(u8, i64)>::new();
            let length = bits.len();
            let most = base
                .checked_pow(length as u32)
                .and_then(|power| power.checked_mul(*generator.addends.end() as i64 + 1));
            if most.is_some_and(|most| UniqueSums::takes(rules, most)) {
                weights
                    .extend(bits.iter().rev().zip(0..).map(|(&bit, place)| (bit, base.pow(place))));
            }
            let nonzero = u64::from(!rules.leading_zero.allows(length)) << bits[0];
            Word {
                text,
                length,
                value,
                letters: bits.iter().fold(0, |set, bit| set | 1 << bit),
                nonzero,
                weights,
            }
        };
        let words = list.into_iter().map(&mut prepare).collect_vec();
        let distinct = rules.digit_use == DigitUse::Distinct;
        let entries = words[..listed].iter().zip(0..).map(|(w, word)| Entry {
            letters: w.letters,
            word,
            length: w.length as u32,
        });
        Ok(Lexicon {
            generator,
            by_length: entries.sorted_by_key(|entry| std::cmp::Reverse(entry.length)).collect(),
            words,
            results,
            most_letters: if distinct { rules.letter_digits().len() as u32 } else { 64 },
            plain: distinct
                && alphabet.len() <= 64
                && rules.base <= 10
                && rules.assign.is_empty()
                && !generator.products,
        })
    }

    pub fn lengths_matter(&self) -> bool {
        self.generator.rules.leading_zero != LeadingZero::Always
    }
}

/// A result, and the words that can be on its left.
pub(super) struct Target {
    pub addends: usize,
    pub result: usize,
    pub pool: Vec<Entry>,
    /// How many of the pool can be the longest word.
    pub firsts: usize,
}

impl Target {
    pub fn new(lexicon: &Lexicon, addends: usize, result: usize) -> Target {
        let word = &lexicon.words[result];
        let generator = lexicon.generator;
        // A product is at least as long as its factors, unless it is a lone zero.
        let bounded = lexicon.lengths_matter() && !(generator.products && word.length == 1);
        let longer = lexicon
            .by_length
            .partition_point(|entry| bounded && entry.length as usize > word.length);
        let mut pool = Vec::new();
        fitting(&lexicon.by_length[longer..], word.letters, lexicon.most_letters, &mut pool);
        pool.retain(|entry| {
            entry.word as usize != result
                && (generator.products || lexicon.words[entry.word as usize].value <= word.value)
        });
        let reaches = |entry: &Entry| match word.length.checked_sub(entry.length as usize + 1) {
            Some(_) if generator.products => entry.length as usize * addends >= word.length,
            Some(spare) => u64::from(generator.rules.base)
                .checked_pow(spare as u32)
                .is_some_and(|times| times < addends as u64),
            None => true,
        };
        let firsts = pool.partition_point(|entry| !bounded || reaches(entry));
        Target { addends, result, pool, firsts }
    }
}

/// Puts into `kept` the words of `pool` that keep the letters within `most`.
pub(super) fn fitting(pool: &[Entry], used: u64, most: u32, kept: &mut Vec<Entry>) {
    kept.clear();
    kept.extend_from_slice(pool);

    let len = cpu::tuned(
        #[inline(always)]
        || {
            // Each entry is written and then kept or not, so there is no branch to mispredict.
            let mut len = 0;
            for &entry in pool {
                kept[len] = entry;
                len += usize::from((used | entry.letters).count_ones() <= most);
            }
            len
        },
    );
    kept.truncate(len);
}
