//! A walk over all puzzles in a random order, which never stays long in one corner.
//!
//! The candidates hang from roots, such as the results of sums. A pass visits each root with a quota
//! of work and takes few puzzles from it. The next pass doubles both, and leaves out the roots that
//! were walked to their end. So puzzles come early and from everywhere, and in the end all come.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};

use itertools::Itertools;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::effort::Effort;
use super::judge::Found;
use crate::budget::{Budget, End};
use crate::error::Result;
use crate::parallel;

/// The work of a visit in the first pass: some milliseconds.
const FIRST_QUOTA: u64 = 1 << 18;
/// The first pass makes at least this many visits, so that a lone root is entered in many places.
const FIRST_VISITS: usize = 64;
/// Puzzles that a thread may find before it waits for the caller.
pub(super) const RESULTS_AHEAD: usize = 256;

/// Candidates that can be walked in a random order.
pub(super) trait Search: Sync {
    /// Every root, in the order in which to visit them.
    fn roots(&self, rng: &mut ChaCha8Rng) -> Vec<usize>;

    /// Gives `found` the puzzles of `root`. It breaks unless it has given them all.
    fn explore(
        &self,
        root: usize,
        rng: &mut ChaCha8Rng,
        effort: Effort,
        found: &mut Found,
    ) -> ControlFlow<()>;
}

enum Event {
    Found(Result<String>),
    Finished(usize),
}

/// Gives `receive` each puzzle once, in an order that depends on the seed and not on `jobs`.
pub(super) fn scatter(
    search: &dyn Search,
    seed: u64,
    jobs: usize,
    budget: Budget,
    mut progress: impl FnMut(f64),
    mut receive: impl FnMut(&str) -> ControlFlow<()>,
) -> Result<End> {
    let mut open = search.roots(&mut ChaCha8Rng::seed_from_u64(seed));
    let total = open.len();
    let stopped = AtomicBool::new(false);
    let mut seen = HashSet::new();
    let mut finished = HashSet::new();
    let mut streams = 1..;
    let mut growth = 1usize;

    while !open.is_empty() {
        let count = open.len().max(FIRST_VISITS / growth);
        let visits = open.iter().copied().cycle().take(count).zip(&mut streams);
        let mut visits = visits.take_while(|_| budget.check().is_ok());

        // A visit knows only of earlier passes, so that no thread's pace can change what it finds.
        let visit = |(root, stream), emit: &mut parallel::Emit<Event>| {
            let mut rng = ChaCha8Rng::seed_from_u64(seed);
            rng.set_stream(stream);
            let effort = Effort::new(budget, &stopped, FIRST_QUOTA.saturating_mul(growth as u64));

            let mut taken = HashSet::new();
            let walked = search.explore(root, &mut rng, effort, &mut |text| {
                if text.as_ref().is_ok_and(|&it| seen.contains(it) || !taken.insert(it.to_owned()))
                {
                    return ControlFlow::Continue(());
                }
                emit(Event::Found(text.map(str::to_owned)))?;
                if taken.len() < growth {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            });

            match walked {
                ControlFlow::Continue(()) => emit(Event::Finished(root)),
                _ if stopped.load(Ordering::Relaxed) => ControlFlow::Break(()),
                _ => ControlFlow::Continue(()),
            }
        };

        let mut fresh = HashSet::new();
        let mut failure = Ok(());
        let consume = |event| {
            let flow = match event {
                Event::Found(Ok(text)) if fresh.insert(text.clone()) => receive(&text),
                Event::Found(Ok(_)) => ControlFlow::Continue(()),
                Event::Found(Err(error)) => {
                    failure = Err(error);
                    ControlFlow::Break(())
                }
                Event::Finished(root) => {
                    finished.insert(root);
                    progress(finished.len() as f64 / total as f64);
                    ControlFlow::Continue(())
                }
            };
            stopped.store(flow.is_break(), Ordering::Relaxed);
            flow
        };
        parallel::ordered(
            jobs,
            RESULTS_AHEAD,
            |count| visits.by_ref().take(count).collect_vec(),
            |batch, emit| batch.into_iter().try_for_each(|it| visit(it, emit)),
            consume,
        );

        failure?;
        if stopped.load(Ordering::Relaxed) {
            return Ok(End::Stopped);
        }
        if let Err(end) = budget.check() {
            return Ok(end);
        }

        seen.extend(fresh);
        open.retain(|root| !finished.contains(root));
        growth = growth.saturating_mul(2);
    }
    Ok(End::Exhausted)
}
