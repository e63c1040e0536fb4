//! Walks the combinations of words for one result, and keeps those with one solution.
//!
//! Each chosen word shrinks the pool to the words whose letters still fit, and adds its weights to
//! a running total, so a candidate costs only its own search.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};

use itertools::Itertools;

use super::lexicon::{Entry, Lexicon, Target, Word, fitting};
use crate::abort::Abort;
use crate::budget::{Budget, Meter};
use crate::digit::{Digit, DigitSet};
use crate::engine::dfs::UniqueSums;
use crate::error::{Error, Result};
use crate::solve::{Solver, Status};

type Found<'a> = dyn FnMut(Result<&str>) -> ControlFlow<()> + 'a;

pub(super) struct Walker<'a> {
    lexicon: &'a Lexicon<'a>,
    budget: Budget<'a>,
    meter: Meter<'a>,
    stopped: &'a AtomicBool,
    /// The pools of the depths that are not being walked.
    spare: Vec<Vec<Entry>>,
    chosen: Vec<usize>,
    weights: [i64; 64],
    sums: UniqueSums,
}

impl<'a> Walker<'a> {
    pub fn new(
        lexicon: &'a Lexicon<'a>,
        budget: Budget<'a>,
        stopped: &'a AtomicBool,
    ) -> Walker<'a> {
        Walker {
            lexicon,
            budget,
            meter: Meter::new(budget),
            stopped,
            spare: Vec::new(),
            chosen: Vec::new(),
            weights: [0; 64],
            sums: UniqueSums::new(lexicon.generator.rules),
        }
    }

    /// Tries every candidate whose longest word is `target.pool[first]`.
    pub fn walk(&mut self, target: &Target, first: usize, found: &mut Found) -> ControlFlow<()> {
        let result = &self.lexicon.words[target.result];
        self.weigh(result, -1);
        self.choose(target, &target.pool[first..], result.letters, result.nonzero, found)?;
        self.weigh(result, 1);
        ControlFlow::Continue(())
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
        if self.meter.spend(64).is_err() || self.stopped.load(Ordering::Relaxed) {
            return ControlFlow::Break(());
        }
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

    fn judge(
        &mut self,
        target: &Target,
        letters: u64,
        nonzero: u64,
        found: &mut Found,
    ) -> ControlFlow<()> {
        let lexicon = self.lexicon;
        let generator = self.lexicon.generator;
        let result = &lexicon.words[target.result];
        let longest = &lexicon.words[self.chosen[0]];
        let weighed = lexicon.plain && !result.weights.is_empty() && !longest.weights.is_empty();
        if weighed && !self.is_unique_by_weights(letters, nonzero) {
            return ControlFlow::Continue(());
        }
        let left = self.chosen.iter().sorted_unstable().map(|&at| &lexicon.words[at].text);
        let text = format!(
            "{} = {}",
            left.format(if generator.products { " * " } else { " + " }),
            result.text
        );
        match if weighed { Ok(true) } else { self.is_unique(&text) } {
            Ok(true) => found(Ok(&text)),
            Ok(false) => ControlFlow::Continue(()),
            Err(Abort::Ended(_)) => ControlFlow::Break(()),
            Err(Abort::Failed(error)) => found(Err(error)),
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

    /// Parses and solves a candidate like any other puzzle, unless the budget runs out.
    fn is_unique(&self, text: &str) -> Result<bool, Abort> {
        let generator = self.lexicon.generator;
        let puzzle = match crate::parse::parse(text, generator.rules) {
            // The candidate lacks a letter that the rules give a digit.
            Err(Error::Invalid(_)) => return Ok(false),
            puzzle => puzzle?,
        };
        let mut used = DigitSet::EMPTY;
        let outcome = Solver::default().budget(self.budget).stream(&puzzle, |solution| {
            used = solution.digits().iter().copied().collect();
            ControlFlow::Continue(())
        })?;
        let wanted = outcome.status() == Status::Unique
            && (!generator.every_digit || used == generator.rules.letter_digits());
        if outcome.end.is_undecided() { Err(outcome.end.into()) } else { Ok(wanted) }
    }
}
