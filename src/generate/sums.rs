//! Sums and products of words, result by result.

use std::cmp::Reverse;
use std::ops::ControlFlow;
use std::sync::Arc;

use itertools::Itertools;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::candidates::Walker;
use super::effort::Effort;
use super::judge::Found;
use super::lexicon::{Lexicon, Target};
use super::listing::Listing;
use super::search::Search;
use crate::budget::End;
use crate::error::Result;

pub(super) struct Sums<'a>(pub &'a Lexicon<'a>);

impl Sums<'_> {
    /// Lists the puzzles: fewest addends first, then by result.
    pub fn list<M: Send>(&self, listing: Listing<M>) -> Result<End> {
        let budget = listing.budget;
        let total = self.targets();

        // A piece of work is a result and the first, longest word on its left.
        let pieces = (0..total).take_while(|_| budget.check().is_ok()).flat_map(|at| {
            let target = Arc::new(self.target(at));
            let firsts = target.firsts;
            (0..firsts).map(move |first| {
                let share = (at as f64 + (first + 1) as f64 / firsts as f64) / total as f64;
                ((target.clone(), first), share)
            })
        });
        listing.run(pieces, |batch, effort, found| {
            let mut walker = Walker::new(self.0, effort);
            batch.iter().try_for_each(|((target, first), _)| walker.walk(target, *first, found))
        })
    }

    /// How many pairs of a number of addends and a result there are.
    fn targets(&self) -> usize {
        self.0.generator.addends.clone().count() * self.0.results.len()
    }

    fn target(&self, at: usize) -> Target {
        let results = &self.0.results;
        let addends = self.0.generator.addends.start() + at / results.len();
        Target::new(self.0, addends, results.start + at % results.len())
    }
}

impl Search for Sums<'_> {
    fn roots(&self, rng: &mut ChaCha8Rng) -> Vec<usize> {
        let mut roots = (0..self.targets()).collect_vec();
        roots.shuffle(rng);
        roots
    }

    fn explore(
        &self,
        root: usize,
        rng: &mut ChaCha8Rng,
        effort: Effort,
        found: &mut Found,
    ) -> ControlFlow<()> {
        let mut target = self.target(root);
        if target.firsts == 0 {
            return ControlFlow::Continue(());
        }

        // The walk needs the longest words first, in any order among themselves.
        target.pool.shuffle(rng);
        target.pool.sort_by_key(|entry| Reverse(entry.length));
        let mut firsts = (0..target.firsts).collect_vec();
        firsts.shuffle(rng);

        let mut walker = Walker::new(self.0, effort);
        firsts.into_iter().try_for_each(|first| walker.walk(&target, first, found))
    }
}
