//! The cactus plot: each engine's times in rising order, against their rank.

use super::figure::{Axis, AxisScale, DataPoint, Figure, Mark};
use super::legend;
use super::span::TimeSpan;
use crate::compare::{Standing, Summary};
use crate::error::{Error, Result};
use crate::render::standings::virtual_best;

const TITLE: &str = "Puzzles solved within a time: lower and further right is better";

/// More marks than this would hide their line.
const MOST_MARKS: usize = 25;
/// With fewer engines, the virtual best only retraces their lines.
const FEWEST_FOR_BEST: usize = 3;

impl Figure {
    /// How many puzzles each engine solves within a time. It is an error if there are no runs.
    pub fn cactus(summary: &Summary) -> Result<Figure> {
        let puzzles = summary.rows.len();
        if puzzles == 0 {
            return Err(Error::Invalid("a cactus plot needs at least one run".into()));
        }

        let span = TimeSpan::of(summary);
        let x = Axis { title: "puzzles solved".into(), scale: AxisScale::Counts { most: puzzles } };
        let y = span.axis("time for each puzzle");
        let mut figure = Figure::new(TITLE.into(), x, y);

        for (series, standing) in summary.standings().iter().enumerate() {
            add_engine(&mut figure, series, standing, span.limit);
        }
        if summary.labels.len() >= FEWEST_FOR_BEST
            && let Some(best) = virtual_best(summary)
        {
            figure.lines.push((Mark::Reference, curve(&best)));
            figure.legend.push((Mark::Reference, caption(&best)));
        }

        if let Some(limit) = span.limit {
            figure.lines.push((Mark::Limit, vec![(0.0, limit), (puzzles as f64, limit)]));
            figure.legend.extend(legend::timeouts(limit, "the rest are not solved"));
        }
        Ok(figure)
    }
}

fn add_engine(figure: &mut Figure, series: usize, standing: &Standing, limit: Option<f64>) {
    let mark = Mark::Series(series);
    let mut curve = curve(standing);
    let solved = curve.len();

    // Marks are counted from the end, so that the last puzzle solved has one.
    let marked = curve.iter().rev().step_by(solved / MOST_MARKS + 1);
    figure.points.extend(marked.map(|&point| (mark, point)));

    // An engine that left some unsolved rises to the limit, and stops there.
    if let Some(limit) = limit.filter(|_| solved < standing.tried) {
        let stop = (solved as f64, limit);
        figure.points.push((Mark::Unsolved(series), stop));
        curve.push(stop);
    }

    figure.lines.push((mark, curve));
    figure.legend.push((mark, caption(standing)));
}

fn curve(standing: &Standing) -> Vec<DataPoint> {
    standing.times.iter().zip(1..).map(|(&time, rank)| (f64::from(rank), time)).collect()
}

fn caption(standing: &Standing) -> String {
    format!("{} ({} of {})", legend::name(standing), standing.times.len(), standing.tried)
}
