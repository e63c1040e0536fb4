//! The scatter plot: a point for each puzzle, with the baseline's time across and another's up.

use itertools::Itertools;

use super::figure::{DataPoint, Figure, Mark};
use super::legend;
use super::span::TimeSpan;
use crate::compare::{Row, Summary};
use crate::error::{Error, Result};
use crate::render::text::shortened;

/// Characters of an engine's name in a title.
const NAME_LENGTH: usize = 60;

impl Figure {
    /// Each engine's times against the baseline's. It is an error if they share no puzzle.
    pub fn scatter(summary: &Summary) -> Result<Figure> {
        let span = TimeSpan::of(summary);
        let baseline = summary.baseline;
        let others = (0..summary.labels.len()).filter(|&engine| engine != baseline).collect_vec();

        let pairs = others.iter().cartesian_product(&summary.rows);
        let points = pairs.filter_map(|(&other, row)| point(row, baseline, other, span.limit));
        let points = points.collect_vec();
        if points.is_empty() {
            let message = "a scatter plot needs runs of two strategies on the same puzzles";
            return Err(Error::Invalid(message.into()));
        }

        let names = summary.standings().iter().map(legend::name).collect_vec();
        let across = shortened(&names[baseline], NAME_LENGTH);
        let up = match others[..] {
            [only] => shortened(&names[only], NAME_LENGTH),
            _ => "the other strategy".into(),
        };

        let title = format!("One point a puzzle: above the line, {across} is faster");
        let x = span.axis(&format!("time of {across}"));
        let y = span.axis(&format!("time of {up}"));
        let mut figure = Figure { points, ..Figure::new(title, x, y) };

        let entries = others.iter().map(|&other| (Mark::Series(other), names[other].clone()));
        figure.legend.extend(entries);
        add_guides(&mut figure, &span);
        Ok(figure)
    }
}

/// The point of one puzzle, if both engines ran on it. An unsolved run stands at the limit.
fn point(
    row: &Row,
    baseline: usize,
    other: usize,
    limit: Option<f64>,
) -> Option<(Mark, DataPoint)> {
    let x = row.cells[baseline].as_ref()?.seconds();
    let y = row.cells[other].as_ref()?.seconds();

    let mark = if x.is_some() && y.is_some() { Mark::Series(other) } else { Mark::Unsolved(other) };
    Some((mark, (x.or(limit)?, y.or(limit)?)))
}

/// The diagonal, and the corner that the time limit makes.
fn add_guides(figure: &mut Figure, span: &TimeSpan) {
    let [low, high] = span.ends();
    figure.lines.push((Mark::Reference, vec![(low, low), (high, high)]));
    figure.legend.push((Mark::Reference, "equal time".into()));

    if let Some(limit) = span.limit {
        figure.lines.push((Mark::Limit, vec![(low, limit), (limit, limit), (limit, low)]));
        figure.legend.extend(legend::timeouts(limit, "not solved by one or both"));
    }
}
