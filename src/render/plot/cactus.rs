//! The cactus plot: each engine's times or counts in rising order, against their rank.

use super::axis::Axis;
use super::figure::{Figure, Mark, Place};
use super::legend;
use super::span::Span;
use crate::compare::{Measure, Standing, Summary};
use crate::error::Result;
use crate::render::standings::virtual_best;

/// More marks than this would hide their line.
const MOST_MARKS: usize = 25;
/// With fewer engines, the virtual best only retraces their lines.
const FEWEST_FOR_BEST: usize = 3;

impl Figure {
    /// How many puzzles each engine solves within a time, or within an amount of the summary's
    /// measure. It is an error if no run tells it.
    pub fn cactus(summary: &Summary) -> Result<Figure> {
        let measure = summary.measure();
        let puzzles = summary.rows.len();
        let span = Span::of(summary)?;

        let within = if measure.is_seconds() { "a time" } else { "a count" };
        let title = format!("Puzzles solved within {within}: lower and further right is better");
        let x = Axis::counting("puzzles solved", puzzles);
        let y = span.axis(&format!("{} for each puzzle", measure.noun()));
        let mut figure = Figure::new(title, x, y);

        for (series, standing) in summary.standings().iter().enumerate() {
            add_engine(&mut figure, series, standing, &span, measure);
        }
        if summary.labels.len() >= FEWEST_FOR_BEST
            && let Some(best) = virtual_best(summary)
        {
            figure.lines.push((Mark::Reference, curve(&best, &span)));
            figure.legend.push((Mark::Reference, caption(&best)));
        }

        if let Some(limit) = span.limit {
            let ends = [figure.x.range.start, figure.x.range.end];
            figure.lines.push((Mark::Limit, ends.map(|x| (x, span.place(limit))).into()));
            figure.legend.push(legend::timeout(limit));
        }
        if figure.points.iter().any(|(mark, _)| matches!(mark, Mark::Unsolved(_))) {
            figure.legend.push((Mark::AnyUnsolved, "the rest are not solved".into()));
        }
        Ok(figure)
    }
}

fn add_engine(
    figure: &mut Figure,
    series: usize,
    standing: &Standing,
    span: &Span,
    measure: Measure,
) {
    let mark = Mark::Series(series);
    let mut curve = curve(standing, span);
    let solved = curve.len();

    // Marks are counted from the end, so that the last puzzle solved has one.
    let marked = curve.iter().rev().step_by(solved / MOST_MARKS + 1);
    figure.points.extend(marked.map(|&point| (mark, point)));

    // An engine that left some unsolved rises to the time limit. A count has no limit to rise to.
    if solved < standing.readings.len() {
        let stop = span.limit.map(|limit| (solved as f64, span.place(limit)));
        figure.points.push((
            Mark::Unsolved(series),
            stop.unwrap_or((solved as f64, span.strip_row(series))),
        ));
        curve.extend(stop);
    }

    figure.lines.push((mark, curve));
    figure.legend.push(legend::series(series, standing, measure, caption(standing)));
}

fn curve(standing: &Standing, span: &Span) -> Vec<Place> {
    let ranked = standing.solved_values().into_iter().zip(1..);
    ranked.map(|(value, rank)| (f64::from(rank), span.place(value))).collect()
}

fn caption(standing: &Standing) -> String {
    format!("{} ({} of {})", legend::name(standing), standing.times.len(), standing.tried)
}
