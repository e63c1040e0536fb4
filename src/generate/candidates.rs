//! Walks the combinations of words for one result, and keeps those with one solution.
//!
//! Each chosen word shrinks the pool to the words whose letters still fit, and adds its weights to
//! a running total, so a candidate costs only its own search.

use std::ops::ControlFlow;

use itertools::Itertools;

use super::effort::{Effort, WORD_WORK};
use super::judge::{Found, is_unique, settled};
use super::lexicon::{Entry, Lexicon, Target, Word, fitting};
use crate::digit::{Digit, DigitSet};
use crate::engine::dfs::UniqueSums;

pub(super) struct Walker<'a> {
    lexicon: &'a Lexicon<'a>,
    effort: Effort<'a>,
    /// The pools of the depths that are not being walked.
    spare: Vec<Vec<Entry>>,
    /// The fixed addends, and then the others from the longest.
    chosen: Vec<usize>,
    weights: [i64; 64],
    sums: UniqueSums,
}

impl<'a> Walker<'a> {
    pub fn new(lexicon: &'a Lexicon<'a>, effort: Effort<'a>) -> Walker<'a> {
        Walker {
            lexicon,
            effort,
            spare: Vec::new(),
            chosen: lexicon.fixed.clone(),
            weights: [0; 64],
            sums: UniqueSums::new(lexicon.generator.rules),
        }
    }

    /// Tries every candidate whose longest word is `target.pool[first]`.
    pub fn walk(&mut self, target: &Target, first: usize, found: &mut Found) -> ControlFlow<()> {
        let lexicon = self.lexicon;
        let result = &lexicon.words[target.result];
        let mut letters = result.letters;
        let mut nonzero = result.nonzero;

        self.weights.fill(0);
        self.weigh(result, -1);
        for word in lexicon.fixed.iter().map(|&at| &lexicon.words[at]) {
            letters |= word.letters;
            nonzero |= word.nonzero;
            self.weigh(word, 1);
        }

        if self.chosen.len() < target.addends {
            self.choose(target, &target.pool[first..], letters, nonzero, found)
        } else if self.may_reach(target, 0) {
            self.judge(target, letters, nonzero, found)
        } else {
            ControlFlow::Continue(())
        }
    }

    fn weigh(&mut self, word: &Word, sign: i64) {
        word.weights
            .iter()
            .for_each(|&(bit, weight)| self.weights[usize::from(bit % 64)] += sign * weight);
    }

    /// Adds the first word of `pool`, and then any that come after it.
    fn choose(
        &mut self,
        target: &Target,
        pool: &[Entry],
        letters: u64,
        nonzero: u64,
        found: &mut Found,
    ) -> ControlFlow<()> {
        self.effort.spend(WORD_WORK)?;
        let lexicon = self.lexicon;
        let at = pool[0].word as usize;
        let word = &lexicon.words[at];
        let repeat = lexicon.generator.repeat;
        let letters = letters | word.letters;
        let nonzero = nonzero | word.nonzero;
        self.chosen.push(at);
        let missing = target.addends - self.chosen.len();
        if self.may_reach(target, missing) {
            if missing == 0 {
                self.weigh(word, 1);
                self.judge(target, letters, nonzero, found)?;
                self.weigh(word, -1);
            } else {
                let mut next = self.spare.pop().unwrap_or_default();
                fitting(&pool[usize::from(!repeat)..], letters, lexicon.most_letters, &mut next);
                let starts =
                    if repeat { next.len() } else { (next.len() + 1).saturating_sub(missing) };
                if starts > 0 {
                    self.weigh(word, 1);
                    (0..starts).try_for_each(|start| {
                        self.choose(target, &next[start..], letters, nonzero, found)
                    })?;
                    self.weigh(word, -1);
                }
                self.spare.push(next);
            }
        }
        self.chosen.pop();
        ControlFlow::Continue(())
    }

    /// Whether the values, and a product's length, can still come out right.
    #[inline]
    fn may_reach(&self, target: &Target, missing: usize) -> bool {
        let words = &self.lexicon.words;
        let products = self.lexicon.generator.products;
        let result = &words[target.result];
        let chosen = self.chosen.iter().map(|&at| &words[at]);
        if products && self.lexicon.lengths_matter() && result.length > 1 {
            let total = chosen.clone().map(|word| word.length).sum::<usize>();
            let last = words[self.chosen[self.chosen.len() - 1]].length;
            if total + 1 > result.length + self.chosen.len()
                || total + missing * last < result.length
            {
                return false;
            }
        }
        result.value.map(u128::from).is_none_or(|wanted| {
            let values = chosen.filter_map(|word| word.value).map(u128::from);
            let value = if products { values.fold(1, u128::saturating_mul) } else { values.sum() };
            value == wanted || (missing > 0 && (value < wanted || products))
        })
    }

    #[inline(always)]
    fn judge(
        &mut self,
        target: &Target,
        letters: u64,
        nonzero: u64,
        found: &mut Found,
    ) -> ControlFlow<()> {
        let lexicon = self.lexicon;
        let result = &lexicon.words[target.result];
        let longest = self.chosen.get(lexicon.fixed.len()).map_or(result, |&at| &lexicon.words[at]);
        let weighed = lexicon.plain && !result.weights.is_empty() && !longest.weights.is_empty();
        if weighed && !self.is_unique_by_weights(letters, nonzero) {
            return ControlFlow::Continue(());
        }
        self.report(result, weighed, found)
    }

    /// Writes the candidate out, and solves it unless its weights have shown that it is unique.
    fn report(&self, result: &Word, weighed: bool, found: &mut Found) -> ControlFlow<()> {
        let lexicon = self.lexicon;
        let generator = lexicon.generator;

        // Fixed addends keep their places, and the others come in the order of the list.
        let mut others = self.chosen[lexicon.fixed.len()..].iter().copied().sorted_unstable();
        let left = (0..self.chosen.len())
            .filter_map(|at| lexicon.slots.get(at).copied().flatten().or_else(|| others.next()))
            .map(|at| &lexicon.words[at].text);
        let sign = if generator.products { " * " } else { " + " };
        let text = format!("{} = {}", left.format(sign), result.text);

        if weighed || settled(is_unique(generator, &text, self.effort.budget()), found)? {
            found(Ok(&text))
        } else {
            ControlFlow::Continue(())
        }
    }

    fn is_unique_by_weights(&mut self, letters: u64, nonzero: u64) -> bool {
        let generator = self.lexicon.generator;
        let letters = DigitSet(letters);
        if generator.every_digit && letters.len() < generator.rules.letter_digits().len() {
            return false;
        }

        let weighed =
            |bit: Digit| (self.weights[usize::from(bit.0)], DigitSet(nonzero).contains(bit));
        self.sums.is_unique(letters.iter().map(weighed))
    }
}
