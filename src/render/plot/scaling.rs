//! The scaling plot: each engine's median along a knob, in a band between its quartiles.

use itertools::Itertools;

use super::axis::{Axis, MOST_TICKS};
use super::figure::{Figure, Mark};
use super::legend;
use super::span::Span;
use crate::compare::{KnobValue, Reading, Standing, Step, Sweep};
use crate::error::{Error, Result};
use crate::render::standings::{FIRST_QUARTILE, MEDIAN, THIRD_QUARTILE};

/// The share of the axis between the marks of two engines that stand side by side.
const SPACING: f64 = 0.025;
/// The share of the way between two steps that all those marks together may take.
const MOST_SPREAD: f64 = 0.75;
/// Ticks of numbers are at least this share of the axis apart.
const TICK_ROOM: f64 = 0.5 / MOST_TICKS as f64;

/// One engine at one step.
struct Sample {
    x: f64,
    median: Reading,
    quartiles: [Reading; 2],
    /// The lower bound of an unsolved puzzle, if there is one.
    unsolved: Option<Reading>,
}

impl Sample {
    fn new(x: f64, standing: &Standing) -> Option<Sample> {
        Some(Sample {
            x,
            median: standing.reading_at(MEDIAN)?,
            quartiles: [standing.reading_at(FIRST_QUARTILE)?, standing.reading_at(THIRD_QUARTILE)?],
            unsolved: standing.readings.iter().rfind(|reading| !reading.exact).copied(),
        })
    }

    fn readings(&self) -> impl Iterator<Item = Reading> {
        self.quartiles.into_iter().chain([self.median]).chain(self.unsolved)
    }
}

/// Where the steps stand along the horizontal axis.
struct Layout {
    places: Vec<f64>,
    /// The way between the marks of two engines that stand side by side.
    spacing: f64,
    /// Whether lines join the steps. Families have no order, and stand apart.
    is_joined: bool,
    axis: Axis,
}

impl Layout {
    fn new(knob: &str, steps: &[&Step], engines: usize) -> Layout {
        // Counted from the first, so that large numbers stay apart as floats.
        let place = |(at, step): (usize, &&Step)| match (&step.value, &steps[0].value) {
            (KnobValue::Number(number), KnobValue::Number(first)) => (number - first) as f64,
            _ => at as f64,
        };
        let places = steps.iter().enumerate().map(place).collect_vec();
        let is_joined = steps.len() > 1 && matches!(steps[0].value, KnobValue::Number(_));

        let gaps = places.iter().tuple_windows().map(|(a, b)| b - a);
        let gap = gaps.reduce(f64::min).unwrap_or(1.0).max(1.0);
        let range = places[0] - gap / 2.0..places[places.len() - 1] + gap / 2.0;
        let length = range.end - range.start;

        let ticks = places.iter().zip(steps).map(|(&place, step)| (place, step.value.to_string()));
        let is_crowded = |a: f64, b: f64| is_joined && b - a < TICK_ROOM * length;
        let ticks = ticks.coalesce(|a, b| if is_crowded(a.0, b.0) { Ok(a) } else { Err((a, b)) });

        Layout {
            spacing: (SPACING * length).min(MOST_SPREAD * gap / engines as f64),
            axis: Axis { title: knob.to_owned(), range, ticks: ticks.collect() },
            places,
            is_joined,
        }
    }
}

impl Figure {
    /// Each engine's median along the knob, with a band from its first quartile to its third.
    /// It is an error if no run has both the knob and the measure.
    pub fn scaling(sweep: &Sweep) -> Result<Figure> {
        let knob = &sweep.knob;
        let (unknown, steps): (Vec<_>, Vec<_>) =
            sweep.steps.iter().partition(|step| step.value == KnobValue::Unknown);
        let Some(whole) = sweep.placed() else {
            return Err(Error::Invalid(format!("there is nothing to plot: no run has `{knob}`")));
        };

        let measure = whole.measure();
        let engines = whole.labels.len();
        let layout = Layout::new(knob, &steps, engines);
        let standings = steps.iter().map(|step| step.summary.standings()).collect_vec();
        let samples = |engine: usize| {
            let along = layout.places.iter().zip(&standings);
            along.map(|(&x, all)| Sample::new(x, &all[engine])).collect_vec()
        };
        let samples = (0..engines).map(samples).collect_vec();

        let readings = samples.iter().flatten().flatten().flat_map(Sample::readings);
        let span = Span::new(measure, &readings.collect_vec())?;
        let what = format!("median {}", measure.noun());
        let title = format!("Median {} by {knob}: lower is better", measure.noun());
        let mut figure = Figure::new(title, layout.axis.clone(), span.axis(&what));

        for (series, standing) in whole.standings().iter().enumerate() {
            let shift = (series as f64 - (engines - 1) as f64 / 2.0) * layout.spacing;
            add_engine(&mut figure, series, &samples[series], shift, &layout, &span);

            let mut name = legend::name(standing);
            if standing.tried < whole.rows.len() {
                name += &format!(" (run on {} of {})", standing.tried, whole.rows.len());
            }
            figure.legend.push(legend::series(series, standing, measure, name));
        }

        add_guides(&mut figure, &span);
        for step in unknown {
            let left_out = step.summary.rows.len();
            figure.legend.push((Mark::Remark, format!("not shown: {left_out} with no {knob}")));
        }
        Ok(figure)
    }
}

/// `shift` moves the marks that would else hide those of other engines.
fn add_engine(
    figure: &mut Figure,
    series: usize,
    samples: &[Option<Sample>],
    shift: f64,
    layout: &Layout,
    span: &Span,
) {
    let unsolved = samples.iter().flatten().filter(|sample| sample.unsolved.is_some());
    figure.points.extend(
        unsolved.map(|it| (Mark::Unsolved(series), (it.x + shift, span.strip_row(series)))),
    );

    // A line does not bridge a step that has no median.
    let is_gap = |sample: &Option<Sample>| sample.as_ref().is_none_or(|it| it.median.is_blank());
    let stretches = samples.split(is_gap).map(|run| run.iter().flatten().collect_vec());
    let longest = if layout.is_joined { samples.len() } else { 1 };
    let shift = if layout.is_joined { 0.0 } else { shift };

    for stretch in stretches {
        for part in stretch.chunks(longest) {
            add_stretch(figure, series, part, shift, layout.spacing, span);
        }
    }
}

fn add_stretch(
    figure: &mut Figure,
    series: usize,
    samples: &[&Sample],
    shift: f64,
    spacing: f64,
    span: &Span,
) {
    let median = |sample: &&Sample| (sample.x + shift, span.place(sample.median.value));
    figure.lines.push((Mark::Series(series), samples.iter().map(median).collect()));
    for sample in samples {
        let mark = if sample.median.exact { Mark::Series(series) } else { Mark::Bound(series) };
        figure.points.push((mark, median(sample)));
    }

    // The band of a lone step is a bar.
    let columns = match samples {
        [only] => [-0.5, 0.5].map(|side| (only.x + side * spacing, only.quartiles)).into(),
        _ => samples.iter().map(|sample| (sample.x, sample.quartiles)).collect_vec(),
    };
    let edge = |side: usize| {
        columns.iter().map(move |(x, quartiles)| (x + shift, span.place(quartiles[side].value)))
    };
    figure.bands.push((series, edge(0).chain(edge(1).rev()).collect()));
}

fn add_guides(figure: &mut Figure, span: &Span) {
    figure.legend.push((Mark::AnyBand, "1st to 3rd quartile".into()));

    if let Some(limit) = span.limit {
        let ends = [figure.x.range.start, figure.x.range.end];
        figure.lines.push((Mark::Limit, ends.map(|x| (x, span.place(limit))).into()));
        figure.legend.push(legend::timeout(limit));
    }
    if figure.points.iter().any(|(mark, _)| matches!(mark, Mark::Unsolved(_))) {
        figure.legend.push((Mark::AnyUnsolved, "some unsolved: band may go higher".into()));
    }
    if figure.points.iter().any(|(mark, _)| matches!(mark, Mark::Bound(_))) {
        figure.legend.push((Mark::AnyBound, "median is a lower bound".into()));
    }
}
