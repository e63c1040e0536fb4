//! Searches word lists for puzzles with exactly one solution.
//!
//! ```
//! use alphametic::generate::{Generator, WordList};
//! use std::ops::ControlFlow;
//!
//! let rules = Default::default();
//! let words = WordList::read("send, more, money, time".as_bytes(), &rules)?;
//! let mut found = Vec::new();
//! Generator::new(&words, &rules).run(Default::default(), str::to_owned, |_| {}, |puzzle| {
//!     found.push(puzzle);
//!     ControlFlow::Continue(())
//! })?;
//! assert_eq!(found, ["send + more = money"]);
//! # Ok::<(), alphametic::Error>(())
//! ```

mod bounds;
mod candidates;
mod effort;
mod filler;
mod generator;
mod judge;
mod layout;
mod lexicon;
mod listing;
mod numbers;
mod pattern;
mod plan;
mod rows;
mod search;
mod spelling;
mod spread;
mod sums;
mod symmetry;
mod variety;
mod words;

use std::ops::ControlFlow;

pub use generator::Generator;
pub use layout::Layout;
use listing::Listing;
pub use numbers::Language;
use plan::Plan;
use search::scatter;
pub use spread::Spread;
use variety::Variety;
pub use words::WordList;

use crate::budget::{Budget, End};
use crate::error::Result;

/// The seed of the order in which layouts are listed.
const LAYOUT_SEED: u64 = 0;

impl Generator<'_> {
    /// Finds the puzzles. Sums come with the fewest addends first, then by result in the order of
    /// the list. Other patterns come in the order of the list, and layouts in a mixed one.
    ///
    /// `prepare` runs on each puzzle's text, on any thread, and `receive` gets its results in
    /// order. `progress` is told the share of the work that is done.
    pub fn run<M: Send>(
        &self,
        budget: Budget,
        prepare: impl Fn(&str) -> M + Sync,
        mut progress: impl FnMut(f64),
        mut receive: impl FnMut(M) -> ControlFlow<()>,
    ) -> Result<End> {
        let listing = Listing {
            jobs: self.jobs,
            budget,
            prepare: &prepare,
            progress: &mut progress,
            receive: &mut receive,
        };

        Plan::with(self, |plan, _| match plan {
            Plan::Sums(sums) => sums.list(listing),
            Plan::Pattern(filler) => {
                let firsts = filler.firsts();
                let shares = (1..).map(|done| f64::from(done) / firsts.len() as f64);
                listing.run(firsts.iter().zip(shares), |batch, mut effort, found| {
                    batch.iter().try_for_each(|it| filler.find(*it.0, |_| {}, &mut effort, found))
                })
            }
            // In the order of a dictionary, the first words might lead nowhere for hours.
            Plan::Layout(rows) => {
                let receive = |text: &str| (listing.receive)(prepare(text));
                scatter(&*rows, LAYOUT_SEED, self.jobs, budget, listing.progress, receive)
            }
        })
    }

    /// Finds the same puzzles as [`Generator::run`], in an order that makes the first few a varied
    /// choice. They come long before the search is complete, and alike for any number of threads.
    ///
    /// `receive` says whether it takes a puzzle. Later ones avoid the words of those that it took.
    pub fn sample(
        &self,
        seed: u64,
        budget: Budget,
        receive: impl FnMut(&str) -> ControlFlow<(), bool>,
    ) -> Result<End> {
        Plan::with(self, |plan, fixed| {
            let mut variety = Variety::new(fixed, receive);
            let offer = |text: &str| variety.offer(text);
            let end = scatter(plan.search(), seed, self.jobs, budget, |_| {}, offer)?;

            let has_enough = end == End::Stopped || variety.finish().is_break();
            Ok(if has_enough { End::Stopped } else { end })
        })
    }
}
