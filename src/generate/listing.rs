//! Runs pieces of a search on several threads, and gives out their puzzles in order.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};

use super::effort::Effort;
use super::judge::Found;
use super::search::RESULTS_AHEAD;
use crate::budget::{Budget, End};
use crate::error::{Error, Result};
use crate::parallel;

enum Event<M> {
    Found(M),
    Progress(f64),
    Failed(Error),
}

/// The caller's side of [`Generator::run`](super::Generator::run).
pub(super) struct Listing<'a, M> {
    pub jobs: usize,
    pub budget: Budget<'a>,
    pub prepare: &'a (dyn Fn(&str) -> M + Sync),
    pub progress: &'a mut dyn FnMut(f64),
    pub receive: &'a mut dyn FnMut(M) -> ControlFlow<()>,
}

impl<M: Send> Listing<'_, M> {
    /// Each piece comes with the share of the work that is done after it. `walk` takes a batch.
    pub fn run<P>(
        self,
        mut pieces: impl Iterator<Item = (P, f64)> + Send,
        walk: impl Fn(&[(P, f64)], Effort, &mut Found) -> ControlFlow<()> + Sync,
    ) -> Result<End> {
        let Listing { jobs, budget, prepare, progress, receive } = self;
        let stopped = AtomicBool::new(false);
        let mut failure = None;

        let work = |batch: Vec<(P, f64)>, emit: &mut parallel::Emit<Event<M>>| {
            let mut found = |text: Result<&str>| {
                emit(text.map_or_else(Event::Failed, |text| Event::Found(prepare(text))))
            };
            walk(&batch, Effort::new(budget, &stopped, u64::MAX), &mut found)?;
            batch.last().map_or(ControlFlow::Continue(()), |piece| emit(Event::Progress(piece.1)))
        };
        let consume = |event| {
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
        };
        let take = |count| pieces.by_ref().take(count).collect();
        parallel::ordered(jobs, RESULTS_AHEAD, take, work, consume);

        match failure {
            Some(error) => Err(error),
            None if stopped.into_inner() => Ok(End::Stopped),
            None => Ok(budget.check().err().unwrap_or(End::Exhausted)),
        }
    }
}
