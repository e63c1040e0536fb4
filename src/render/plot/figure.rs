//! What a plot shows, in the units of its data: no pixels, colours or fonts.

use std::ops::Range;

/// A plot of a comparison, ready to be drawn.
///
/// ```no_run
/// use alphametic::compare::Runs;
/// use alphametic::render::{Comparison, Figure};
///
/// let runs = Runs::read(std::fs::File::open("runs.jsonl")?)?;
/// if let Some(summary) = Comparison::new(&runs.records).summaries().first() {
///     std::fs::write("cactus.svg", Figure::cactus(summary)?.svg()?)?;
/// }
/// # Ok::<(), alphametic::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Figure {
    pub(super) title: String,
    pub(super) x: Axis,
    pub(super) y: Axis,
    pub(super) lines: Vec<(Mark, Vec<DataPoint>)>,
    pub(super) points: Vec<(Mark, DataPoint)>,
    pub(super) legend: Vec<(Mark, String)>,
}

impl Figure {
    pub(super) fn new(title: String, x: Axis, y: Axis) -> Figure {
        Figure { title, x, y, lines: Vec::new(), points: Vec::new(), legend: Vec::new() }
    }
}

/// `(x, y)`, each in the unit of its axis.
pub type DataPoint = (f64, f64);

#[derive(Clone, Debug)]
pub struct Axis {
    pub title: String,
    pub scale: AxisScale,
}

#[derive(Clone, Debug)]
pub enum AxisScale {
    /// Whole numbers from zero, evenly spaced.
    Counts { most: usize },
    /// Seconds on a logarithmic scale, between two powers of ten with these exponents.
    Seconds { decades: Range<i32> },
}

/// What a point or a line stands for.
#[derive(Clone, Copy, Debug)]
pub enum Mark {
    /// The n-th series.
    Series(usize),
    /// An unsolved run of the n-th series.
    Unsolved(usize),
    /// An unsolved run of any series, in the legend.
    AnyUnsolved,
    /// The time limit.
    Limit,
    /// Something to judge the series against.
    Reference,
}
