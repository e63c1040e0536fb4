//! One engine's figures over all its puzzles. An unsolved puzzle is never left out of them.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::row::Cell;

/// How a ratio of times that stop at the time limit relates to the true one.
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
    /// The bound on `baseline`'s time over `own`'s on one puzzle. `None` if neither solved it.
    pub fn between(baseline: &Cell, own: &Cell) -> Option<Bound> {
        match (baseline.seconds(), own.seconds()) {
            (Some(_), Some(_)) => Some(Bound::Exact),
            (Some(_), None) => Some(Bound::AtMost),
            (None, Some(_)) => Some(Bound::AtLeast),
            (None, None) => None,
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

/// One engine over all its puzzles.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Standing {
    /// The engine's label.
    pub label: String,
    /// The puzzles that it ran on.
    pub tried: usize,
    /// The times of those that it solved, in rising order.
    pub times: Vec<f64>,
    /// The mean of [`Cell::par2`].
    pub par2: f64,
    /// The geometric mean of the baseline's time over this engine's, on the puzzles that either
    /// solved. An unsolved puzzle counts as the time limit.
    pub speed: Option<f64>,
    /// What that makes of `speed`.
    pub bound: Bound,
    /// The options that ran in place of those asked for, each with its number of puzzles.
    pub substitutes: BTreeMap<String, usize>,
}

impl Standing {
    /// `pairs` holds the engine's cell on each of its puzzles, and the baseline's if it has one.
    pub(super) fn new(label: &str, pairs: &[(Cell, Option<&Cell>)]) -> Standing {
        let cells = pairs.iter().map(|(cell, _)| cell);

        let mut bound = Bound::Exact;
        let mut logarithms = Vec::new();
        for (own, baseline) in pairs {
            if let Some(baseline) = baseline
                && let Some(here) = Bound::between(baseline, own)
            {
                bound = bound.and(here);
                logarithms.push((baseline.capped_seconds() / own.capped_seconds()).ln());
            }
        }

        let substitutes = cells.clone().filter_map(|cell| cell.median.substitute()).counts();
        Standing {
            label: label.to_owned(),
            tried: pairs.len(),
            times: cells.clone().filter_map(Cell::seconds).sorted_by(f64::total_cmp).collect(),
            par2: mean(&cells.map(|cell| cell.par2).collect_vec()).unwrap_or(0.0),
            speed: mean(&logarithms).map(f64::exp),
            bound,
            substitutes: substitutes.into_iter().collect(),
        }
    }

    /// The time that this share of the puzzles stayed within, by interpolation. Unsolved puzzles
    /// count as the slowest, and the answer is `None` if it depends on one.
    pub fn quantile(&self, share: f64) -> Option<f64> {
        let at = share * self.tried.checked_sub(1)? as f64;
        let below = self.times.get(at.floor() as usize)?;
        let above = self.times.get(at.ceil() as usize)?;
        Some(below + (above - below) * at.fract())
    }
}

fn mean(values: &[f64]) -> Option<f64> {
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}
