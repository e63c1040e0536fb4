//! What a plot shows, as places on its axes: no pixels, colours or fonts.

use super::axis::Axis;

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
    /// A series, and the outline of its shaded area.
    pub(super) bands: Vec<(usize, Vec<Place>)>,
    pub(super) lines: Vec<(Mark, Vec<Place>)>,
    pub(super) points: Vec<(Mark, Place)>,
    pub(super) legend: Vec<(Mark, String)>,
}

impl Figure {
    pub(super) fn new(title: String, x: Axis, y: Axis) -> Figure {
        Figure { title, x, y, bands: vec![], lines: vec![], points: vec![], legend: vec![] }
    }

    /// The figure with another title. An empty one leaves the title out.
    pub fn titled(self, title: &str) -> Figure {
        Figure { title: title.to_owned(), ..self }
    }
}

/// `(x, y)`, each a place on its [`Axis`].
pub type Place = (f64, f64);

/// What a point or a line stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    /// The n-th series.
    Series(usize),
    /// A lower bound in the n-th series.
    Bound(usize),
    /// A lower bound in any series, in the legend.
    AnyBound,
    /// An unsolved run of the n-th series.
    Unsolved(usize),
    /// An unsolved run of any series, in the legend.
    AnyUnsolved,
    /// The band of any series, in the legend.
    AnyBand,
    /// The time limit.
    Limit,
    /// Something to judge the series against.
    Reference,
    /// Words in the legend that stand for nothing drawn.
    Remark,
}
