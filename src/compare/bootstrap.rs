//! How far a mean could be from the mean over all puzzles of the same kind.
//!
//! This is the percentile bootstrap, with a fixed seed, so the same values give the same interval.

use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Resamples of fewer puzzles than this say little about other puzzles.
pub const FEWEST_FOR_INTERVAL: usize = 10;

const SEED: u64 = 0;
const RESAMPLES: usize = 2000;
/// The resamples left out at each end of a 95% interval.
const TAIL: usize = RESAMPLES / 40;
/// The normal distribution's quantile for that tail.
const NORMAL_QUANTILE: f64 = 1.96;
/// The most values in one resample. A mean's spread falls with the root of the size, so that of a
/// larger sample follows by scaling.
const MOST_DRAWN: usize = 500;

pub(super) fn mean(values: &[f64]) -> Option<f64> {
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}

/// The ends of a 95% interval for the mean of `values`, if there are enough of them.
pub(super) fn interval(values: &[f64]) -> Option<[f64; 2]> {
    let size = values.len();
    let centre = mean(values).filter(|_| size >= FEWEST_FOR_INTERVAL)?;
    let drawn = size.min(MOST_DRAWN);

    let mut random = ChaCha8Rng::seed_from_u64(SEED);
    let mut shift = || {
        let total: f64 = (0..drawn).map(|_| values[random.random_range(0..size)] - centre).sum();
        total / drawn as f64
    };
    let shifts = (0..RESAMPLES).map(|_| shift()).sorted_by(f64::total_cmp).collect_vec();

    let scale = (drawn as f64 / size as f64).sqrt() * widening(size);
    Some([TAIL, RESAMPLES - 1 - TAIL].map(|rank| centre + scale * shifts[rank]))
}

/// Percentiles of a small sample are too narrow. This widens them as Student's t widens a normal
/// interval, to the first order, and makes up for the bias of the sample's variance.
fn widening(size: usize) -> f64 {
    let freedom = (size - 1) as f64;
    let student = 1.0 + (NORMAL_QUANTILE.powi(2) + 1.0) / (4.0 * freedom);
    student * (size as f64 / freedom).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_agrees_with_students_at_every_size() {
        for (size, student) in [(20, 2.093), (400, 1.966), (50_000, 1.960)] {
            // Evenly spaced values, whose variance is known.
            let values = (0..size).map(f64::from).collect_vec();
            let centre = f64::from(size - 1) / 2.0;
            let reach = student * (f64::from(size + 1) / 12.0).sqrt();

            let [low, high] = interval(&values).unwrap();
            for found in [centre - low, high - centre] {
                assert!((found / reach - 1.0).abs() < 0.1, "{size}: {found} for {reach}");
            }
        }
    }
}
