//! The scatter plot: a point for each puzzle, with the baseline across and another engine up.

use itertools::Itertools;

use super::figure::{Figure, Mark, Place};
use super::legend;
use super::span::Span;
use crate::compare::{Measure, Reading, Row, Summary};
use crate::error::{Error, Result};
use crate::render::text::shortened;

/// Characters of an engine's name in a title.
const NAME_LENGTH: usize = 60;

impl Figure {
    /// Each engine against the baseline, in the summary's measure. It is an error if they share no
    /// puzzle on which both tell it.
    pub fn scatter(summary: &Summary) -> Result<Figure> {
        let measure = summary.measure();
        let noun = measure.noun();
        let span = Span::of(summary)?;
        let baseline = summary.baseline;
        let others = (0..summary.labels.len()).filter(|&engine| engine != baseline).collect_vec();

        // Puzzle by puzzle, so that no engine lies on top of all the others.
        let pairs = summary.rows.iter().cartesian_product(&others);
        let points = pairs.filter_map(|(row, &other)| point(summary, row, other, &span));
        let points = points.collect_vec();
        if points.is_empty() {
            return Err(Error::Invalid(format!(
                "a scatter plot needs runs of two strategies on the same puzzles, and the {noun} \
                 of both; one of them is the baseline, {}",
                summary.labels[baseline]
            )));
        }

        let standings = summary.standings();
        let names = standings.iter().map(legend::name).collect_vec();
        let across = shortened(&names[baseline], NAME_LENGTH);
        let up = match others[..] {
            [only] => shortened(&names[only], NAME_LENGTH),
            _ => "the other strategy".into(),
        };

        let wins = if measure.is_seconds() { "is faster" } else { "has fewer" };
        let title = format!("One point a puzzle: above the line, {across} {wins}");
        let x = span.axis(&format!("{noun} of {across}"));
        let y = span.axis(&format!("{noun} of {up}"));
        let mut figure = Figure { points, ..Figure::new(title, x, y) };

        let entry = |&at: &usize| legend::series(at, &standings[at], measure, names[at].clone());
        figure.legend.extend(others.iter().map(entry));
        add_guides(&mut figure, &span, measure);
        Ok(figure)
    }
}

/// The point of one puzzle. An unsolved run stands as far as it got, or at the edge if that is
/// not known.
fn point(summary: &Summary, row: &Row, other: usize, span: &Span) -> Option<(Mark, Place)> {
    let x = summary.reading(row, summary.baseline)?;
    let y = summary.reading(row, other)?;

    let place = |it: Reading| if it.is_blank() { span.strip() } else { span.place(it.value) };
    let mark = if x.exact && y.exact { Mark::Series(other) } else { Mark::Unsolved(other) };
    Some((mark, (place(x), place(y))))
}

/// The diagonal, and the corner that the time limit makes.
fn add_guides(figure: &mut Figure, span: &Span, measure: Measure) {
    let low = figure.x.range.start;
    let high = figure.x.range.end;
    figure.lines.push((Mark::Reference, vec![(low, low), (high, high)]));
    figure.legend.push((Mark::Reference, format!("equal {}", measure.noun())));

    if let Some(limit) = span.limit {
        let corner = span.place(limit);
        figure.lines.push((Mark::Limit, vec![(low, corner), (corner, corner), (corner, low)]));
        figure.legend.push(legend::timeout(limit));
    }
    if figure.points.iter().any(|(mark, _)| matches!(mark, Mark::Unsolved(_))) {
        figure.legend.push((Mark::AnyUnsolved, "not solved by one or both".into()));
        if measure != Measure::Time {
            figure.legend.push((Mark::Remark, "(as far as it got, else at the edge)".into()));
        }
    }
}
