//! The log scale of a measure, with room for all that a plot shows.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::axis::{Axis, MOST_TICKS};
use crate::compare::{Measure, Reading, Summary};
use crate::error::{Error, Result};
use crate::render::units::short_time;

/// The share of the scale that is added at each end, so that no mark is on the frame.
const PADDING: f64 = 0.03;
/// The share added above everything, for the marks of unsolved runs that have no value.
const STRIP: f64 = 0.09;
/// The rows of that strip, and the share from one to the next.
const STRIP_ROWS: usize = 3;
const ROW: f64 = 0.027;
/// Counts from this power of ten are labelled as `1e6`, and not with all their zeros.
const FIRST_SHORTENED: i32 = 6;

pub struct Span {
    measure: Measure,
    /// The powers of ten that enclose every positive value.
    decades: RangeInclusive<i32>,
    /// Zero has no logarithm, so it gets a tick of its own, one below the lowest power.
    has_zero: bool,
    has_unsolved: bool,
    /// The time limit, if the measure is time and some run was not solved.
    pub limit: Option<f64>,
}

impl Span {
    /// Has room for every puzzle of `summary`.
    pub fn of(summary: &Summary) -> Result<Span> {
        let cells = summary.rows.iter().cartesian_product(0..summary.labels.len());
        let readings = cells.filter_map(|(row, engine)| summary.reading(row, engine));
        Span::new(summary.measure(), &readings.collect_vec())
    }

    /// It is an error if there are no readings.
    pub fn new(measure: Measure, readings: &[Reading]) -> Result<Span> {
        if readings.is_empty() {
            let message = format!("there is nothing to plot: no run reports {}", measure.noun());
            return Err(Error::Invalid(message));
        }

        let unsolved = readings.iter().filter(|it| !it.exact).map(|it| it.value).reduce(f64::max);
        let positive = readings.iter().map(|it| it.value).filter(|&value| value > 0.0);
        let (low, high) = positive.map(f64::log10).minmax().into_option().unwrap_or_default();
        let lowest = low.floor() as i32;

        Ok(Span {
            measure,
            decades: lowest..=(high.ceil() as i32).max(lowest + 1),
            has_zero: readings.iter().any(|it| it.exact && it.value == 0.0),
            has_unsolved: unsolved.is_some(),
            limit: unsolved.filter(|_| measure == Measure::Time),
        })
    }

    pub fn place(&self, value: f64) -> f64 {
        value.log10().max(self.bottom())
    }

    /// The place of the lowest tick.
    fn bottom(&self) -> f64 {
        let zero_step = if self.has_zero { self.step() } else { 0 };
        f64::from(self.decades.start() - zero_step as i32)
    }

    /// The decades from one tick to the next.
    fn step(&self) -> usize {
        self.decades.clone().count().div_ceil(MOST_TICKS)
    }

    /// The place that lies this share of the scale above its top.
    fn above(&self, share: f64) -> f64 {
        let top = f64::from(*self.decades.end());
        top + share * (top - self.bottom())
    }

    /// A place above every value.
    pub fn strip(&self) -> f64 {
        self.above(STRIP)
    }

    /// Likewise, in one of several rows, so that the marks of neighbours do not touch.
    pub fn strip_row(&self, series: usize) -> f64 {
        self.above(STRIP - ROW * (series % STRIP_ROWS) as f64)
    }

    pub fn axis(&self, what: &str) -> Axis {
        let label = |power: i32| match 10f64.powi(power) {
            value if self.measure.is_seconds() => short_time(value),
            value if power < FIRST_SHORTENED => value.to_string(),
            _ => format!("1e{power}"),
        };
        let zero = self.has_zero.then(|| (self.bottom(), "0".to_owned()));
        let powers = self.decades.clone().step_by(self.step());
        let ticks = zero.into_iter().chain(powers.map(|power| (power.into(), label(power))));

        let padding = self.above(PADDING) - self.above(0.0);
        let top = if self.has_unsolved { self.strip() } else { self.above(0.0) };
        Axis {
            title: format!("{what} (log scale)"),
            range: self.bottom() - padding..top + padding,
            ticks: ticks.collect(),
        }
    }
}
