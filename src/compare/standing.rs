//! One engine's figures over all its puzzles. An unsolved puzzle is never left out of them.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::bootstrap::mean;
use super::contrast::{Bound, Contrast};
use super::measure::Reading;
use super::row::Cell;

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
    /// The ratio of `contrast`.
    pub speed: Option<f64>,
    /// What unsolved puzzles make of `speed`.
    pub bound: Bound,
    /// The options that ran in place of those asked for, each with its number of puzzles.
    pub substitutes: BTreeMap<String, usize>,
    /// The summary's measure on each puzzle that tells it, by rising value.
    pub readings: Vec<Reading>,
    /// The engine against the baseline, in that measure.
    pub contrast: Option<Contrast>,
}

impl Standing {
    pub(super) fn new(
        label: &str,
        cells: &[&Cell],
        mut readings: Vec<Reading>,
        contrast: Option<Contrast>,
    ) -> Standing {
        readings.sort_by(|a, b| a.value.total_cmp(&b.value));
        let times = cells.iter().filter_map(|cell| cell.seconds());
        let substitutes = cells.iter().filter_map(|cell| cell.median.substitute()).counts();

        Standing {
            label: label.to_owned(),
            tried: cells.len(),
            times: times.sorted_by(f64::total_cmp).collect(),
            par2: mean(&cells.iter().map(|cell| cell.par2).collect_vec()).unwrap_or(0.0),
            speed: contrast.as_ref().map(|contrast| contrast.ratio),
            bound: contrast.as_ref().map_or(Bound::Exact, |contrast| contrast.bound),
            substitutes: substitutes.into_iter().collect(),
            readings,
            contrast,
        }
    }

    /// How many of its puzzles it did not solve.
    pub fn unsolved(&self) -> usize {
        self.tried - self.times.len()
    }

    /// The measure on the puzzles that it solved, in rising order.
    pub fn solved_values(&self) -> Vec<f64> {
        self.readings.iter().filter(|it| it.exact).map(|it| it.value).collect()
    }

    /// The time that this share of the puzzles stayed within, by interpolation. Unsolved puzzles
    /// count as the slowest, and the answer is `None` if it depends on one.
    pub fn quantile(&self, share: f64) -> Option<f64> {
        interpolated(&self.times, self.tried, share)
    }

    /// Likewise in the summary's measure, or `None` if the engine lacks it. The answer is a lower
    /// bound if it could rise when the unsolved runs went on.
    pub fn reading_at(&self, share: f64) -> Option<Reading> {
        let values = self.readings.iter().map(|reading| reading.value).collect_vec();
        let value = interpolated(&values, values.len(), share)?;
        let highest = interpolated(&self.solved_values(), values.len(), share);
        Some(Reading { value, exact: highest == Some(value) })
    }
}

/// A quantile of `count` values, if the `lowest` of them, in rising order, are enough to tell it.
fn interpolated(lowest: &[f64], count: usize, share: f64) -> Option<f64> {
    let at = share * count.checked_sub(1)? as f64;
    let below = lowest.get(at.floor() as usize)?;
    let above = lowest.get(at.ceil() as usize)?;
    Some(below + (above - below) * at.fract())
}
