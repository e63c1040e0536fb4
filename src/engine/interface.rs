//! What every engine offers.

use std::borrow::Cow;
use std::ops::ControlFlow;
use std::time::Duration;

use crate::backend::counters::Counters;
use crate::budget::{Budget, End};
use crate::digit::Digit;
use crate::error::Result;
use crate::task::Task;

/// Receives each solution, as one digit for each letter, and says whether to go on.
pub type Found<'a> = dyn FnMut(&[Digit]) -> ControlFlow<()> + 'a;

/// The size of a search. An engine leaves at zero, or `None`, what it does not have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Nodes of the search tree.
    pub nodes: u64,
    /// Variables in the formula.
    pub variables: usize,
    /// Clauses in the formula.
    pub clauses: usize,
    /// Time spent on building the formula.
    pub encoding: Duration,
    /// The solver's conflicts over all its calls, where it can tell.
    pub conflicts: Option<u64>,
    /// Likewise its decisions.
    pub decisions: Option<u64>,
    /// Likewise the literals that it propagated.
    pub propagations: Option<u64>,
    /// Models that the SAT engine rejected, because they break a function that its formula leaves out.
    pub rejected: u64,
    /// How often an outside program was started within the time of the search.
    pub starts: u64,
    /// The time that an outside program says it spent, without starting or reading.
    pub own_time: Option<Duration>,
}

impl Stats {
    pub(crate) fn set_counters(&mut self, counters: Counters) {
        self.conflicts = counters.conflicts;
        self.decisions = counters.decisions;
        self.propagations = counters.propagations;
    }

    fn counters(&self) -> Counters {
        let Stats { conflicts, decisions, propagations, .. } = *self;
        Counters { conflicts, decisions, propagations }
    }

    /// Adds the work of another search for the same answer. The formula's size stays this one's.
    pub(crate) fn add_work(&mut self, other: &Stats) {
        self.nodes += other.nodes;
        self.encoding += other.encoding;
        self.rejected += other.rejected;
        self.starts += other.starts;
        self.own_time =
            self.own_time.into_iter().chain(other.own_time).reduce(Duration::saturating_add);
        self.set_counters(self.counters().plus(other.counters()));
    }
}

/// How an engine's search went.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Run {
    /// Why it ended.
    pub end: End,
    /// How large it was.
    pub stats: Stats,
    /// The full strategy, with any automatic choice spelled out.
    pub engine: Cow<'static, str>,
}

impl Run {
    /// A run of the strategy `engine` with no statistics.
    pub fn new(engine: impl Into<Cow<'static, str>>, end: End) -> Run {
        Run { end, stats: Stats::default(), engine: engine.into() }
    }
}

/// A way to solve puzzles. Implement this to compare an engine of your own with the built-in ones.
pub trait Engine: Send + Sync {
    /// The engine's name and all its options, as in `dfs:prune=auto`.
    fn spec(&self) -> String;

    /// Gets ready for a search, before its clock starts. An engine starts a long-lived program here.
    fn prepare(&self, _budget: Budget) -> Result<()> {
        Ok(())
    }

    /// Calls `found` once for each solution, until it says to stop or the budget runs out.
    fn search(&self, task: Task, found: &mut Found) -> Result<Run>;

    /// Counts solutions, and stops at `limit`.
    fn count(&self, task: Task, limit: u64) -> Result<(u64, Run)> {
        let mut count = 0;
        let run = self.search(task, &mut |_| {
            count += 1;
            if count < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        Ok((count, run))
    }

    /// Whether this is a reference algorithm, whose nodes must be those of its definition. It is
    /// then given whole puzzles to count, with no letters multiplied out for it.
    fn is_textbook(&self) -> bool {
        false
    }

    /// Whether a [`Solver`](crate::Solver) may count by columns in its place, where letters need
    /// not differ and that looks faster. An engine that is to be measured leaves this `false`.
    fn allows_count_by_columns(&self) -> bool {
        false
    }

    /// Whether its solutions come from another program. Each is then checked, even in a count.
    fn is_outside(&self) -> bool {
        false
    }

    /// Whether it can list millions of solutions a second. A cross-check keeps the other engine's
    /// solutions in memory then, and not this one's.
    fn lists_quickly(&self) -> bool {
        false
    }
}
