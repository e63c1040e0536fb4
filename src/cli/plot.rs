//! Cactus and scatter plots as SVG. Times are drawn as their logarithms.

use std::error::Error;
use std::ops::Range;

use alphametic::compare::{Standing, Summary};
use itertools::Itertools;
use plotters::coord::Shift;
use plotters::prelude::*;

use super::caveats::substitutes;
use super::comparison::virtual_best;
use super::terminal::{printable, short_time, shortened};

type Drawn<T> = Result<T, Box<dyn Error>>;
type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

const FONT: (&str, u32) = ("sans-serif", 17);
const GREY: RGBColor = RGBColor(110, 110, 110);
/// Okabe and Ito's colours, which stay apart under colour blindness.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];

/// How a point or a line is drawn.
#[derive(Clone, Copy)]
enum Mark {
    /// The n-th series. Colours and shapes cycle at different lengths.
    Series(usize),
    /// A point of the n-th series that stands for an unsolved run.
    Unsolved(usize),
    Dashed,
    Solid,
}

impl Mark {
    fn draw(self, area: &Area, (x, y): (i32, i32)) -> Drawn<()> {
        let colour = |series: usize| COLOURS[series % COLOURS.len()];
        match self {
            Mark::Series(series) => {
                let style = colour(series).mix(0.8).filled();
                match series % 4 {
                    0 => area.draw(&Circle::new((x, y), 4, style)),
                    1 => area.draw(&TriangleMarker::new((x, y), 5, style)),
                    2 => area.draw(&Rectangle::new([(x - 3, y - 3), (x + 4, y + 4)], style)),
                    _ => area.draw(&Polygon::new(
                        [(x - 5, y), (x, y - 5), (x + 5, y), (x, y + 5)],
                        style,
                    )),
                }?;
            }
            Mark::Unsolved(series) => {
                area.draw(&Cross::new((x, y), 5, colour(series).stroke_width(2)))?
            }
            Mark::Dashed | Mark::Solid => self.line(area, vec![(x - 12, y), (x + 12, y)])?,
        }
        Ok(())
    }

    fn line(self, area: &Area, points: Vec<(i32, i32)>) -> Drawn<()> {
        Ok(match self {
            Mark::Series(series) | Mark::Unsolved(series) => area
                .draw(&PathElement::new(points, COLOURS[series % COLOURS.len()].stroke_width(2))),
            Mark::Dashed => area.draw(&plotters::element::DashedPathElement::new(
                points,
                6,
                4,
                GREY.stroke_width(2),
            )),
            Mark::Solid => area.draw(&PathElement::new(points, GREY)),
        }?)
    }
}

/// An axis: its title, its range, and whether that is in decades of seconds or in counts.
struct Axis(String, Range<f64>, bool);

#[derive(Default)]
struct Figure {
    lines: Vec<(Mark, Vec<(f64, f64)>)>,
    points: Vec<(Mark, (f64, f64))>,
    legend: Vec<(Mark, String)>,
}

impl Figure {
    fn svg(self, title: &str, axes: [Axis; 2]) -> Drawn<String> {
        let legend = self
            .legend
            .iter()
            .map(|(mark, text)| (*mark, printable(&shortened(text, 120)).into_owned()))
            .collect_vec();
        let width =
            70 + 9 * legend.iter().map(|entry| entry.1.chars().count()).max().unwrap_or(0) as u32;
        let mut svg = String::new();
        {
            let root = SVGBackend::with_string(
                &mut svg,
                (720 + width, 640.max(90 + 26 * legend.len() as u32)),
            )
            .into_drawing_area();
            root.fill(&WHITE)?;
            let ticks = |Axis(_, range, decades): &Axis| {
                if *decades {
                    (range.end - range.start) as usize + 1
                } else {
                    (range.end as usize + 1).min(11)
                }
            };
            let label = |Axis(_, _, decades): &Axis, value: f64| {
                if *decades { short_time(10f64.powf(value)) } else { format!("{value:.0}") }
            };
            let (left, _) = root.split_horizontally(720);
            let mut builder = ChartBuilder::on(&left);
            root.draw(&Text::new(printable(title), (100, 16), ("sans-serif", 22)))?;
            builder
                .margin(16)
                .margin_top(56)
                .margin_right(32)
                .x_label_area_size(52)
                .y_label_area_size(84);
            let mut chart = builder.build_cartesian_2d(axes[0].1.clone(), axes[1].1.clone())?;
            let (x_label, y_label) =
                (|value: &f64| label(&axes[0], *value), |value: &f64| label(&axes[1], *value));
            let mut mesh = chart.configure_mesh();
            mesh.x_labels(ticks(&axes[0]))
                .y_labels(ticks(&axes[1]))
                .x_label_formatter(&x_label)
                .y_label_formatter(&y_label);
            mesh.x_desc(printable(&axes[0].0))
                .y_desc(printable(&axes[1].0))
                .label_style(FONT)
                .axis_desc_style(FONT);
            mesh.max_light_lines(0).bold_line_style(BLACK.mix(0.1)).draw()?;
            for (mark, points) in self.lines {
                mark.line(
                    &root,
                    points.iter().map(|point| chart.backend_coord(point)).dedup().collect(),
                )?;
            }
            self.points
                .iter()
                .try_for_each(|(mark, point)| mark.draw(&root, chart.backend_coord(point)))?;
            for ((mark, text), y) in legend.into_iter().zip((60..).step_by(26)) {
                mark.draw(&root, (730, y))?;
                root.draw(&Text::new(text, (750, y - 6), FONT))?;
            }
            root.present()?;
        }
        Ok(svg)
    }
}

/// An engine's label, and what ran in its place.
fn legend(standing: &Standing) -> String {
    match substitutes(standing) {
        Some(ran) => format!("{}, ran {ran}", standing.label),
        None => standing.label.clone(),
    }
}

/// The decades that hold every time, and the time limit if some run was not solved.
fn scale(summary: &Summary) -> (Range<f64>, Option<f64>) {
    let cells = summary.rows.iter().flat_map(|row| row.cells.iter().flatten());
    let limit = cells
        .clone()
        .filter(|cell| cell.seconds().is_none())
        .map(|cell| cell.median.timeout.max(1e-9))
        .reduce(f64::max);
    let times = cells.filter_map(|cell| cell.seconds()).chain(limit).map(f64::log10);
    let (low, high) = times.minmax().into_option().unwrap_or((0.0, 0.0));
    (low.floor()..(high + 0.05).ceil(), limit)
}

pub fn cactus(summary: &Summary) -> Drawn<String> {
    let ((decades, limit), puzzles, mut figure) =
        (scale(summary), summary.rows.len() as f64, Figure::default());
    let best =
        virtual_best(summary).filter(|_| summary.labels.len() > 2).map(|best| (Mark::Solid, best));
    for (mark, standing) in (0..).map(Mark::Series).zip(summary.standings()).chain(best) {
        let mut points = standing
            .times
            .iter()
            .zip(1..)
            .map(|(time, rank)| (f64::from(rank), time.log10()))
            .collect_vec();
        if let Mark::Series(series) = mark {
            figure.points.extend(
                points.iter().rev().step_by(points.len() / 25 + 1).map(|&point| (mark, point)),
            );
            let stop = limit
                .filter(|_| points.len() < standing.tried)
                .map(|limit| (points.len() as f64, limit.log10()));
            figure.points.extend(stop.map(|point| (Mark::Unsolved(series), point)));
            points.extend(stop);
        }
        figure.lines.push((mark, points));
        figure.legend.push((
            mark,
            format!("{} ({} of {})", legend(&standing), standing.times.len(), standing.tried),
        ));
    }
    if let Some(limit) = limit {
        figure.lines.push((Mark::Dashed, vec![(0.0, limit.log10()), (puzzles, limit.log10())]));
        figure.legend.extend([
            (Mark::Dashed, format!("timeout ({})", short_time(limit))),
            (Mark::Unsolved(6), "the rest are not solved".into()),
        ]);
    }
    let axes = [
        Axis("puzzles solved".into(), 0.0..puzzles, false),
        Axis("time for each puzzle (log scale)".into(), decades, true),
    ];
    figure.svg("Puzzles solved within a time: lower and further right is better", axes)
}

pub fn scatter(summary: &Summary) -> Drawn<String> {
    let ((decades, limit), baseline, mut figure) =
        (scale(summary), summary.baseline, Figure::default());
    let others = (0..summary.labels.len()).filter(|&engine| engine != baseline).collect_vec();
    let standings = summary.standings();
    for &engine in &others {
        for pair in summary
            .rows
            .iter()
            .filter_map(|row| Some([row.cells[baseline].as_ref()?, row.cells[engine].as_ref()?]))
        {
            let [x, y] = pair.map(|cell| cell.seconds().or(limit).unwrap_or(1.0).log10());
            let solved = pair.iter().all(|cell| cell.seconds().is_some());
            figure
                .points
                .push((if solved { Mark::Series(engine) } else { Mark::Unsolved(engine) }, (x, y)));
        }
        figure.legend.push((Mark::Series(engine), legend(&standings[engine])));
    }
    if figure.points.is_empty() {
        return Err("a scatter plot needs runs of two strategies on the same puzzles".into());
    }
    let (low, high) = (decades.start, decades.end);
    figure.lines.push((Mark::Solid, vec![(low, low), (high, high)]));
    figure.legend.push((Mark::Solid, "equal time".into()));
    if let Some(limit) = limit {
        let at = limit.log10();
        figure.lines.push((Mark::Dashed, vec![(low, at), (at, at), (at, low)]));
        figure.legend.extend([
            (Mark::Dashed, format!("timeout ({})", short_time(limit))),
            (Mark::Unsolved(6), "not solved by one or both".into()),
        ]);
    }
    let name = |engine: usize| shortened(&legend(&standings[engine]), 60).into_owned();
    let other = if let [only] = others[..] { name(only) } else { "the other strategy".into() };
    let axes = [name(baseline), other]
        .map(|name| Axis(format!("time of {name} (log scale)"), decades.clone(), true));
    figure.svg(&format!("One point a puzzle: above the line, {} is faster", name(baseline)), axes)
}
