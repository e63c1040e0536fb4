//! Axes. Each is even in its places; on a log scale, a value's place is its logarithm.

use std::ops::Range;

/// More labels than this on an axis would run together.
pub const MOST_TICKS: usize = 10;

#[derive(Clone, Debug)]
pub struct Axis {
    pub title: String,
    /// The places of its ends.
    pub range: Range<f64>,
    /// Places, and their labels.
    pub ticks: Vec<(f64, String)>,
}

impl Axis {
    /// Whole numbers from zero, with ticks at round ones.
    pub fn counting(title: &str, most: usize) -> Axis {
        /// The share of the axis kept free, so that the last mark is not on the frame.
        const HEADROOM: f64 = 0.03;

        let mut round = (0..).flat_map(|power| [1, 2, 5].map(|first| first * 10usize.pow(power)));
        let step = round.find(|step| most / step <= MOST_TICKS).unwrap_or(most);
        let ticks = (0..=most).step_by(step).map(|count| (count as f64, count.to_string()));
        Axis {
            title: title.into(),
            range: 0.0..most as f64 * (1.0 + HEADROOM),
            ticks: ticks.collect(),
        }
    }

    /// How far along the axis a place is, from 0 to 1.
    pub fn share(&self, place: f64) -> f64 {
        (place - self.range.start) / (self.range.end - self.range.start)
    }
}
