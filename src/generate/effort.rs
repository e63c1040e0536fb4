//! What ends a walk early: the budget, a caller that has seen enough, or a quota of work.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::budget::{Budget, Meter};

/// The work of trying one word.
pub(super) const WORD_WORK: usize = 64;
/// The work of parsing and solving one puzzle.
pub(super) const SOLVE_WORK: usize = 1024;

/// Work is counted and never timed, so a quota ends a walk at the same place in every run.
pub(super) struct Effort<'a> {
    meter: Meter<'a>,
    stopped: &'a AtomicBool,
    quota: u64,
}

impl<'a> Effort<'a> {
    pub fn new(budget: Budget<'a>, stopped: &'a AtomicBool, quota: u64) -> Effort<'a> {
        Effort { meter: Meter::new(budget), stopped, quota }
    }

    pub fn budget(&self) -> Budget<'a> {
        self.meter.budget
    }

    #[inline(always)]
    pub fn spend(&mut self, work: usize) -> ControlFlow<()> {
        let is_over = self.meter.spend(work).is_err()
            || self.stopped.load(Ordering::Relaxed)
            || self.meter.work() > self.quota;
        if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
