//! Divides one search among threads.
//!
//! Every thread walks the top of the tree. Once a depth has had [`SHARED_NODES`] nodes, each
//! further node there is a ticket, and the subtree below it goes to the thread that draws the
//! ticket. All threads number the tickets alike, because all see the same top. So the division
//! follows the tree's real shape, and needs no estimate of it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use super::cost::SHARED_NODES;
use crate::budget::End;
use crate::engine::interface::Run;
use crate::error::Result;

/// What the threads have in common.
#[derive(Default)]
struct Team {
    drawn: AtomicU64,
    called_off: AtomicBool,
}

pub(super) struct Share {
    team: Arc<Team>,
    /// The ticket that this thread holds, and the number of the next one in the tree.
    held: u64,
    next: u64,
    /// Nodes met at each depth of the top.
    met: Vec<u32>,
    /// The depth of the ticket that this thread is working below.
    inside: Option<usize>,
    /// One thread counts the solutions that lie in the top itself.
    first: bool,
}

impl Share {
    /// Adds up the counts of `jobs` threads. This one runs `lead` on its share, and the others
    /// `help`. If `lead` fails or stops early, they are called off.
    pub fn among(
        jobs: usize,
        lead: impl FnOnce(Share) -> Result<(u64, Run)>,
        help: impl Fn(Share) -> Result<(u64, Run)> + Sync,
    ) -> Result<(u64, Run)> {
        let team = Arc::new(Team::default());
        let share = |first| {
            let held = team.drawn.fetch_add(1, Ordering::Relaxed);
            Share { team: team.clone(), held, next: 0, met: Vec::new(), inside: None, first }
        };

        std::thread::scope(|scope| {
            // A thread that cannot start has drawn no ticket, so the others do its work.
            let helpers: Vec<_> = (1..jobs)
                .filter_map(|_| {
                    std::thread::Builder::new().spawn_scoped(scope, || help(share(false))).ok()
                })
                .collect();

            let led = lead(share(true));
            let is_whole = led.as_ref().is_ok_and(|(_, run)| run.end == End::Exhausted);
            team.called_off.store(!is_whole, Ordering::Relaxed);

            helpers.into_iter().fold(led, |total, helper| {
                let part = helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                let (count, mut run) = total?;
                let (more, part) = part?;

                // The count is whole only if every part is.
                run.stats.nodes += part.stats.nodes;
                run.end = if run.end == End::Exhausted { part.end } else { run.end };
                Ok((count + more, run))
            })
        })
    }

    pub fn is_called_off(&self) -> bool {
        self.team.called_off.load(Ordering::Relaxed)
    }

    #[inline]
    pub fn enters(&mut self, depth: usize) -> bool {
        match self.inside {
            Some(inside) if depth > inside => return true,
            // The ticket's subtree is done, so the thread draws another.
            Some(_) => {
                self.inside = None;
                self.held = self.team.drawn.fetch_add(1, Ordering::Relaxed);
            }
            None => {}
        }

        self.met.resize(self.met.len().max(depth + 1), 0);
        if self.met[depth] < SHARED_NODES {
            self.met[depth] += 1;
            return true;
        }

        self.inside = (self.next == self.held).then_some(depth);
        self.next += 1;
        self.inside.is_some()
    }

    /// Whether solutions below the node entered last are this thread's to count. They all lie at
    /// one depth, so a search that has left a ticket enters another node before it finds more.
    pub fn owns_solutions(&self) -> bool {
        self.first || self.inside.is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_is_whole_only_if_every_thread_finished() {
        for end in [End::TimedOut, End::Cancelled] {
            for first_ends_early in [false, true] {
                let part = |share: Share| {
                    let early = share.first == first_ends_early;
                    Ok((5, Run::new("dfs", if early { end } else { End::Exhausted })))
                };

                let (count, run) = Share::among(3, part, part).unwrap();
                assert_eq!((count, run.end), (15, end));
            }
        }
    }

    #[test]
    fn each_leaf_of_a_tree_belongs_to_one_thread() {
        const BRANCHES: u64 = 6;
        const DEPTH: usize = 7;

        fn leaves(share: &mut Share, depth: usize) -> u64 {
            if depth == DEPTH {
                return share.owns_solutions().into();
            }
            (0..BRANCHES)
                .map(|_| if share.enters(depth) { leaves(share, depth + 1) } else { 0 })
                .sum()
        }

        for jobs in 1..=4 {
            let search =
                |mut share: Share| Ok((leaves(&mut share, 0), Run::new("", End::Exhausted)));
            assert_eq!(Share::among(jobs, search, search).unwrap().0, BRANCHES.pow(DEPTH as u32));
        }
    }
}
