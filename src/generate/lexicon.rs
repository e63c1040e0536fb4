//! The words as sets of letters and weights, and the pool of them that suits each result.

use std::collections::HashMap;
use std::ops::Range;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::generator::Generator;
use super::words::{check_letters, folded, is_word};
use crate::capitals::{are_clear, in_capitals};
use crate::cpu;
use crate::engine::dfs::UniqueSums;
use crate::error::{Error, Result};
use crate::rules::{DigitUse, LeadingZero, Rules};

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
    pub by_length: Vec<Entry>,
    /// The words that a pattern gives, but for the result of a sum. `None` is a blank addend.
    pub slots: Vec<Option<usize>>,
    /// The same without the blanks.
    pub fixed: Vec<usize>,
    /// Whether the words were put in capitals.
    pub capitals: bool,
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
    pub fn new(generator: &'a Generator<'a>, slots: &[Option<String>]) -> Result<Lexicon<'a>> {
        let rules = generator.rules;
        let mut list = generator.words.words.clone();
        let listed = list.len();

        let mut place = |role, word: Option<&str>| {
            word.map(|word| find_or_add(&mut list, role, word, rules)).transpose()
        };
        let results = place("result", generator.result)?.map_or(0..listed, |at| at..at + 1);
        let slots: Vec<_> =
            slots.iter().map(|word| place("pattern's", word.as_deref())).try_collect()?;
        let fixed = slots.iter().copied().flatten().collect_vec();
        if list.len() > listed {
            check_letters(&list)?;
        }

        let capitals =
            generator.capitals && are_clear(list.iter().flat_map(|word| word.0.chars()), rules);
        if capitals {
            list.iter_mut().for_each(|word| word.0 = in_capitals(&word.0, rules));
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
        let are_weighed = fixed.iter().all(|&at| !words[at].weights.is_empty());
        Ok(Lexicon {
            generator,
            by_length: entries.sorted_by_key(|entry| std::cmp::Reverse(entry.length)).collect(),
            words,
            slots,
            fixed,
            capitals,
            results,
            most_letters: if distinct { rules.letter_digits().len() as u32 } else { 64 },
            plain: distinct
                && are_weighed
                && alphabet.len() <= 64
                && rules.base <= 10
                && rules.assign.is_empty()
                && !generator.products,
        })
    }

    pub fn lengths_matter(&self) -> bool {
        self.generator.rules.leading_zero != LeadingZero::Always
    }

    pub fn are_numbers(&self) -> bool {
        self.words.first().is_some_and(|word| word.value.is_some())
    }

    pub fn texts(&self, words: &[usize]) -> impl Iterator<Item = &str> {
        words.iter().map(|&at| self.words[at].text.as_str())
    }

    /// Whether a word may fill a blank, given the fixed words.
    pub fn may_fill(&self, word: usize) -> bool {
        self.generator.repeat || !self.fixed.contains(&word)
    }

    pub fn fixed_letters(&self) -> u64 {
        self.fixed.iter().fold(0, |letters, &at| letters | self.words[at].letters)
    }

    /// The words that every sum has.
    pub fn fixed_texts(&self) -> Vec<String> {
        let result = self.generator.result.map(|_| self.results.start);
        self.fixed.iter().chain(&result).map(|&at| self.words[at].text.clone()).collect()
    }

    /// The number that `text` names, if it is a fixed word.
    pub fn named(&self, text: &str) -> Option<u64> {
        let rules = self.generator.rules;
        let mut fixed = self.fixed.iter().map(|&at| &self.words[at]);
        fixed.find(|word| folded(&word.text, rules) == folded(text, rules))?.value
    }
}

/// The place of `word` in the list, to which it is added unless the list is of number names.
fn find_or_add(
    list: &mut Vec<(String, Option<u64>)>,
    role: &str,
    word: &str,
    rules: &Rules,
) -> Result<usize> {
    let word: String = word.trim().nfc().collect();
    let key = folded(&word, rules);
    let at = list.iter().position(|listed| folded(&listed.0, rules) == key);
    if !is_word(&word, rules) || (at.is_none() && list.iter().any(|word| word.1.is_some())) {
        let are_plain = list.iter().all(|name| name.1.is_some() && name.0.is_ascii());
        let advice = if are_plain && !word.is_ascii() { ", which have no accents" } else { "" };
        return Err(Error::Invalid(format!(
            "the {role} `{word}` is not a word, or not one of the number names{advice}"
        )));
    }

    Ok(at.unwrap_or_else(|| {
        list.push((word, None));
        list.len() - 1
    }))
}

/// A result, and the words that can be on its left.
pub(super) struct Target {
    pub addends: usize,
    pub result: usize,
    pub pool: Vec<Entry>,
    /// How many of the pool can be the longest word. With no blank on the left, 1 for the one sum.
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
        let letters = word.letters | lexicon.fixed_letters();
        let longest_fixed = lexicon.fixed.iter().map(|&at| lexicon.words[at].length).max();
        if letters.count_ones() > lexicon.most_letters
            || lexicon.fixed.contains(&result)
            || (bounded && longest_fixed > Some(word.length))
        {
            return Target { addends, result, pool: Vec::new(), firsts: 0 };
        }

        let has_blanks = lexicon.fixed.len() < addends;
        let mut pool = Vec::new();
        if has_blanks {
            fitting(&lexicon.by_length[longer..], letters, lexicon.most_letters, &mut pool);
        }
        pool.retain(|entry| {
            entry.word as usize != result
                && lexicon.may_fill(entry.word as usize)
                && (generator.products || lexicon.words[entry.word as usize].value <= word.value)
        });

        let reaches = |length: usize| match word.length.checked_sub(length + 1) {
            Some(_) if generator.products => length * addends >= word.length,
            Some(spare) => u64::from(generator.rules.base)
                .checked_pow(spare as u32)
                .is_some_and(|times| times < addends as u64),
            None => true,
        };
        let needs_length = bounded && !longest_fixed.is_some_and(reaches);
        let firsts = if has_blanks {
            pool.partition_point(|entry| !needs_length || reaches(entry.length as usize))
        } else {
            usize::from(!needs_length)
        };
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
