//! Time limits and cancellation.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// Every solution was found.
    Exhausted,
    /// The caller had seen enough.
    Stopped,
    /// The deadline passed.
    TimedOut,
    /// The cancel flag was raised.
    Cancelled,
    /// An outside solver stopped without a verdict, as at a limit of its own.
    GaveUp,
}

impl End {
    /// Whether the search was cut short before the question was answered.
    pub fn is_undecided(self) -> bool {
        matches!(self, End::TimedOut | End::Cancelled | End::GaveUp)
    }
}

/// When to give up. The default never does.
#[derive(Clone, Copy, Debug, Default)]
pub struct Budget<'a> {
    /// Give up at this time.
    pub deadline: Option<Instant>,
    /// Give up when another thread or a signal handler sets this flag.
    pub cancel: Option<&'a AtomicBool>,
}

impl<'a> Budget<'a> {
    /// This budget, ending no later than `timeout` from now.
    pub fn within(self, timeout: impl Into<Option<Duration>>) -> Budget<'a> {
        let deadline = timeout.into().and_then(|timeout| Instant::now().checked_add(timeout));
        Budget { deadline: deadline.into_iter().chain(self.deadline).min(), ..self }
    }

    /// Fails with the reason once the budget has run out.
    pub fn check(&self) -> Result<(), End> {
        if self.cancel.is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            Err(End::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(End::TimedOut)
        } else {
            Ok(())
        }
    }

    /// The time until the deadline, if there is one.
    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|end| end.saturating_duration_since(Instant::now()))
    }

    pub(crate) fn is_unlimited(&self) -> bool {
        self.deadline.is_none() && self.cancel.is_none()
    }
}

/// Counts search nodes, and reads the clock only once in a while.
pub(crate) struct Meter<'a> {
    pub budget: Budget<'a>,
    pub nodes: u64,
    /// Work left before the next look at the budget, in units of a few nanoseconds.
    credit: i64,
    /// The work before the last look.
    worked: i64,
}

impl<'a> Meter<'a> {
    const PERIOD: i64 = 1 << 14;

    pub fn new(budget: Budget<'a>) -> Meter<'a> {
        Meter { budget, nodes: 0, credit: Meter::PERIOD, worked: 0 }
    }

    /// Looks at the budget as after so much work, but does not count it as the search's.
    #[inline]
    pub fn wait(&mut self, work: usize) -> Result<(), End> {
        self.worked -= work as i64;
        self.spend(work)
    }

    /// All the work so far.
    #[inline(always)]
    pub fn work(&self) -> u64 {
        self.worked.saturating_add(Meter::PERIOD - self.credit) as u64
    }

    #[inline(always)]
    pub fn visit(&mut self, nodes: usize) -> Result<(), End> {
        self.nodes += nodes as u64;
        self.spend(nodes)
    }

    #[inline(always)]
    pub fn spend(&mut self, work: usize) -> Result<(), End> {
        self.credit -= work as i64;
        if self.credit > 0 {
            return Ok(());
        }
        self.worked = self.work() as i64;
        self.credit = Meter::PERIOD;
        self.budget.check()
    }
}
