//! One engine against another, puzzle by puzzle.

use super::bootstrap;
use super::measure::{Measure, Reading};

/// How a ratio of runs that stop at the time limit relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// Both engines solved the same puzzles.
    Exact,
    /// The engine left some unsolved that the baseline solved, so the true speed is lower.
    AtMost,
    /// The baseline left some unsolved that the engine solved, so the true speed is higher.
    AtLeast,
    /// Each left some unsolved that the other solved.
    Neither,
}

impl Bound {
    /// The bound on `baseline` over `own` on one puzzle. `None` if neither solved it.
    fn between(baseline: Reading, own: Reading) -> Option<Bound> {
        match (baseline.exact, own.exact) {
            (true, true) => Some(Bound::Exact),
            (true, false) => Some(Bound::AtMost),
            (false, true) => Some(Bound::AtLeast),
            (false, false) => None,
        }
    }

    /// The bound on a product of two ratios.
    fn and(self, other: Bound) -> Bound {
        match (self, other) {
            (Bound::Exact, bound) | (bound, Bound::Exact) => bound,
            (a, b) if a == b => a,
            _ => Bound::Neither,
        }
    }

    /// The bound as JSON and CSV write it.
    pub fn name(self) -> &'static str {
        match self {
            Bound::Exact => "exact",
            Bound::AtMost => "at_most",
            Bound::AtLeast => "at_least",
            Bound::Neither => "neither",
        }
    }
}

/// What the puzzles show about an engine and its baseline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Finding {
    /// There are too few puzzles for an interval.
    TooFew,
    /// The interval includes 1.
    Alike,
    /// The interval lies to one side of 1, but the one that it favours left puzzles unsolved that
    /// the other solved, so the true ratio could lie on the other side.
    Open,
    /// The engine takes less.
    Better,
    /// The baseline takes less.
    Worse,
}

impl Finding {
    /// The finding as JSON and CSV write it.
    pub fn name(self) -> &'static str {
        match self {
            Finding::TooFew => "too_few",
            Finding::Alike => "alike",
            Finding::Open => "open",
            Finding::Better => "better",
            Finding::Worse => "worse",
        }
    }
}

/// An engine against a baseline, on the puzzles that both ran and either solved.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Contrast {
    /// The geometric mean of what the baseline took over what the engine took.
    pub ratio: f64,
    /// What unsolved puzzles make of `ratio`.
    pub bound: Bound,
    /// The puzzles on which the engine is known to take less.
    pub wins: usize,
    /// Those on which the baseline is.
    pub losses: usize,
    /// Of each puzzle's ratio. They are sorted, so that the order of the runs changes nothing.
    logarithms: Vec<f64>,
}

impl Contrast {
    /// From the baseline's reading and the engine's on each puzzle. `None` if neither solved any.
    pub fn new(
        measure: Measure,
        pairs: impl IntoIterator<Item = (Reading, Reading)>,
    ) -> Option<Contrast> {
        let beats = |one: Reading, other: Reading| {
            let outlasts = measure == Measure::Time && !other.exact;
            one.exact && (one.value < other.value || outlasts)
        };
        let logarithm = |reading: Reading| measure.positive(reading.value).ln();

        let mut bound = Bound::Exact;
        let mut wins = 0;
        let mut losses = 0;
        let mut logarithms = Vec::new();
        for (baseline, own) in pairs {
            let Some(here) = Bound::between(baseline, own) else { continue };
            bound = bound.and(here);
            wins += usize::from(beats(own, baseline));
            losses += usize::from(beats(baseline, own));
            logarithms.push(logarithm(baseline) - logarithm(own));
        }

        logarithms.sort_by(f64::total_cmp);
        let ratio = bootstrap::mean(&logarithms)?.exp();
        Some(Contrast { ratio, bound, wins, losses, logarithms })
    }

    /// How many puzzles the ratio is of.
    pub fn puzzles(&self) -> usize {
        self.logarithms.len()
    }

    /// Resamples the puzzles. The same readings always give the same answer.
    pub fn judge(&self) -> Judgement {
        let interval = bootstrap::interval(&self.logarithms).map(|ends| ends.map(f64::exp));
        let finding = match (interval, self.bound) {
            (None, _) => Finding::TooFew,
            (Some([low, high]), _) if low <= 1.0 && 1.0 <= high => Finding::Alike,
            (Some([low, _]), Bound::Exact | Bound::AtLeast) if low > 1.0 => Finding::Better,
            (Some([_, high]), Bound::Exact | Bound::AtMost) if high < 1.0 => Finding::Worse,
            _ => Finding::Open,
        };
        Judgement { interval, finding }
    }
}

/// How sure a [`Contrast`] is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Judgement {
    /// The ends of a paired 95% bootstrap interval for the ratio, if there are enough puzzles.
    pub interval: Option<[f64; 2]>,
    /// What follows from it.
    pub finding: Finding,
}
