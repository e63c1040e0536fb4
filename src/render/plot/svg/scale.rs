//! Values as places on an even axis. Times are placed at their logarithms.

use std::ops::Range;

use crate::render::plot::figure::AxisScale;
use crate::render::units::short_time;

/// More labels than this on an axis of counts would run together.
const MOST_TICKS: usize = 11;

pub fn place(scale: &AxisScale, value: f64) -> f64 {
    match scale {
        AxisScale::Counts { .. } => value,
        AxisScale::Seconds { .. } => value.log10(),
    }
}

/// The places of the axis's ends.
pub fn range(scale: &AxisScale) -> Range<f64> {
    match scale {
        AxisScale::Counts { most } => 0.0..*most as f64,
        AxisScale::Seconds { decades } => decades.start.into()..decades.end.into(),
    }
}

/// So few that each falls on a whole number or a power of ten.
pub fn ticks(scale: &AxisScale) -> usize {
    match scale {
        AxisScale::Counts { most } => (most + 1).min(MOST_TICKS),
        AxisScale::Seconds { decades } => decades.len() + 1,
    }
}

pub fn label(scale: &AxisScale, place: f64) -> String {
    match scale {
        AxisScale::Counts { .. } => format!("{place:.0}"),
        AxisScale::Seconds { .. } => short_time(10f64.powf(place)),
    }
}
