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

mod candidates;
mod generator;
mod lexicon;
mod numbers;
mod words;

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use candidates::Walker;
pub use generator::Generator;
use lexicon::{Lexicon, Target};
pub use words::WordList;

use crate::budget::{Budget, End};
use crate::error::{Error, Result};
use crate::parallel;

/// The most words on the left of a generated puzzle.
const MOST_ADDENDS: usize = 200;

enum Event<M> {
    Found(M),
    Progress(f64),
    Failed(Error),
}

impl Generator<'_> {
    /// Finds the puzzles: fewest addends first, then by result in the order of the list.
    ///
    /// `prepare` runs on each puzzle's text in the thread that found it, and `receive` gets its
    /// results in order. `progress` is told the share of the work that is done.
    pub fn run<M: Send>(
        &self,
        budget: Budget,
        prepare: impl Fn(&str) -> M + Sync,
        mut progress: impl FnMut(f64),
        mut receive: impl FnMut(M) -> ControlFlow<()>,
    ) -> Result<End> {
        self.rules.validate()?;
        if self.addends.is_empty()
            || *self.addends.start() < 2
            || *self.addends.end() > MOST_ADDENDS
        {
            return Err(Error::Invalid(format!(
                "the number of addends must be from 2 to {MOST_ADDENDS}"
            )));
        }
        let lexicon = Lexicon::new(self)?;
        let targets = self
            .addends
            .clone()
            .flat_map(|addends| lexicon.results.clone().map(move |result| (addends, result)));
        let total = (self.addends.clone().count() * lexicon.results.len()) as f64;
        // A piece of work is a result and the first, longest word on its left.
        let mut pieces = targets.enumerate().take_while(|_| budget.check().is_ok()).flat_map(
            |(at, (addends, result))| {
                let target = Arc::new(Target::new(&lexicon, addends, result));
                let firsts = target.firsts;
                (0..firsts).map(move |first| {
                    (
                        target.clone(),
                        first,
                        (at as f64 + (first + 1) as f64 / firsts as f64) / total,
                    )
                })
            },
        );
        let stopped = AtomicBool::new(false);
        let mut failure = None;
        let work = |batch: Vec<(Arc<Target>, usize, f64)>, emit: &mut parallel::Emit<Event<M>>| {
            let mut walker = Walker::new(&lexicon, budget, &stopped);
            for (target, first, _) in &batch {
                let mut found = |text: Result<&str>| {
                    emit(text.map_or_else(Event::Failed, |text| Event::Found(prepare(text))))
                };
                walker.walk(target, *first, &mut found)?;
            }
            batch.last().map_or(ControlFlow::Continue(()), |piece| emit(Event::Progress(piece.2)))
        };
        parallel::ordered(
            self.jobs,
            256,
            |count| pieces.by_ref().take(count).collect(),
            work,
            |event| {
                let flow = match event {
                    Event::Found(found) => receive(found),
                    Event::Progress(share) => {
                        progress(share);
                        ControlFlow::Continue(())
                    }
                    Event::Failed(error) => {
                        failure = Some(error);
                        ControlFlow::Break(())
                    }
                };
                stopped.store(flow.is_break(), Ordering::Relaxed);
                flow
            },
        );
        match failure {
            Some(error) => Err(error),
            None if stopped.into_inner() => Ok(End::Stopped),
            None => Ok(budget.check().err().unwrap_or(End::Exhausted)),
        }
    }
}
