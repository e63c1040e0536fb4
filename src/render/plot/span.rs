//! The times that a plot must have room for.

use std::ops::Range;

use itertools::Itertools;

use super::figure::{Axis, AxisScale};
use crate::compare::Summary;

/// Decades kept free above the longest time, so that its mark is not on the frame.
const HEADROOM: f64 = 0.05;

pub struct TimeSpan {
    decades: Range<i32>,
    /// The time limit, if some run was not solved.
    pub limit: Option<f64>,
}

impl TimeSpan {
    pub fn of(summary: &Summary) -> TimeSpan {
        let cells = summary.rows.iter().flat_map(|row| row.cells.iter().flatten());
        let unsolved = cells.clone().filter(|cell| cell.seconds().is_none());
        let limit = unsolved.map(|cell| cell.capped_seconds()).reduce(f64::max);

        let times = cells.filter_map(|cell| cell.seconds()).chain(limit);
        let (low, high) = times.map(f64::log10).minmax().into_option().unwrap_or_default();
        TimeSpan { decades: low.floor() as i32..(high + HEADROOM).ceil() as i32, limit }
    }

    /// The seconds at the two ends of the axis.
    pub fn ends(&self) -> [f64; 2] {
        [self.decades.start, self.decades.end].map(|exponent| 10f64.powi(exponent))
    }

    pub fn axis(&self, what: &str) -> Axis {
        let scale = AxisScale::Seconds { decades: self.decades.clone() };
        Axis { title: format!("{what} (log scale)"), scale }
    }
}
