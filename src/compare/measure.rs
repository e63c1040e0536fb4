//! What strategies are judged by. Less is better in every measure.

use super::record::Record;

/// A clock can read zero, which has no logarithm and divides nothing.
pub(super) const LEAST_SECONDS: f64 = 1e-9;

/// What tables, plots and statistics are of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Measure {
    /// Time on the clock
    #[default]
    Time,
    /// Processor time
    Cpu,
    /// Nodes of the search tree
    Nodes,
    /// The solver's conflicts
    Conflicts,
    /// The solver's decisions
    Decisions,
    /// Literals that the solver propagated
    Propagations,
    /// Clauses in the formula
    Clauses,
    /// Variables in the formula
    Variables,
}

impl Measure {
    /// The measure as options, JSON and CSV write it.
    pub fn name(self) -> &'static str {
        match self {
            Measure::Time => "time",
            Measure::Cpu => "cpu",
            Measure::Nodes => "nodes",
            Measure::Conflicts => "conflicts",
            Measure::Decisions => "decisions",
            Measure::Propagations => "propagations",
            Measure::Clauses => "clauses",
            Measure::Variables => "variables",
        }
    }

    /// The measure in a sentence.
    pub fn noun(self) -> &'static str {
        if self == Measure::Cpu { "CPU time" } else { self.name() }
    }

    /// Whether it is a time, and not a count.
    pub fn is_seconds(self) -> bool {
        matches!(self, Measure::Time | Measure::Cpu)
    }

    /// What `run` took, or `None` if it does not tell. In time, an unsolved run takes the limit.
    pub fn of(self, run: &Record) -> Option<f64> {
        // A run holds zero for a size that its engine does not have.
        let size = |size: u64, owner: &str| {
            let is_owner = run.engine.split(':').next() == Some(owner);
            (size > 0 || is_owner && run.is_solved()).then_some(size)
        };

        let count = match self {
            Measure::Time if run.is_solved() => return Some(run.seconds.max(LEAST_SECONDS)),
            Measure::Time => return Some(run.timeout.max(LEAST_SECONDS)),
            Measure::Cpu => return run.cpu_seconds.filter(|&seconds| seconds >= 0.0),
            Measure::Nodes => size(run.nodes, "dfs"),
            Measure::Conflicts => run.conflicts,
            Measure::Decisions => run.decisions,
            Measure::Propagations => run.propagations,
            Measure::Clauses => size(run.clauses as u64, "sat"),
            Measure::Variables => size(run.variables as u64, "sat"),
        };
        count.map(|count| count as f64)
    }

    /// Whether more time would have left the measure of `run` as it is.
    pub(super) fn is_final(self, run: &Record) -> bool {
        // A formula's size is told only once it is whole.
        let is_size = matches!(self, Measure::Clauses | Measure::Variables);
        run.is_solved() || is_size && run.variables > 0
    }

    /// `value` as a ratio takes it, where zero counts as the least step of the measure.
    pub(super) fn positive(self, value: f64) -> f64 {
        /// Systems tell processor time in microseconds at best.
        const LEAST_CPU_SECONDS: f64 = 1e-6;

        value.max(match self {
            Measure::Time => LEAST_SECONDS,
            Measure::Cpu => LEAST_CPU_SECONDS,
            _ => 1.0,
        })
    }
}

/// An amount of some [`Measure`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reading {
    /// The seconds or the count.
    pub value: f64,
    /// If not, an unsolved run makes `value` a lower bound.
    pub exact: bool,
}

impl Reading {
    /// Whether it rests on an unsolved run that did not tell how far it got.
    pub fn is_blank(self) -> bool {
        !self.exact && self.value == 0.0
    }

    /// Orders by value, with every lower bound after every exact reading.
    pub(crate) fn order(&self, other: &Reading) -> std::cmp::Ordering {
        other.exact.cmp(&self.exact).then(self.value.total_cmp(&other.value))
    }
}
