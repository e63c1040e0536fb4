//! Draws a figure for LaTeX with pgfplots: the chart, and the legend below it.

use itertools::Itertools;

use super::axis::Axis;
use super::figure::{Figure, Mark, Place};
use super::legend::ENTRY_LENGTH;
use super::palette::{self, POINT_OPACITY, Shape};
use crate::render::tex::escape;
use crate::render::text::shortened;

/// Points that share a cell of a grid this fine, along each axis, look the same in print.
const FINEST_GRID: u32 = 400;
/// TeX's memory is fixed, and holds a few times this many marks, or corners of lines.
const MOST_POINTS: usize = 5000;
/// Characters that fit across the legend, and those that each of its columns takes for a mark.
const LEGEND_WIDTH: usize = 84;
const MARK_WIDTH: usize = 7;
/// Characters of the labels of the horizontal axis that fit side by side.
const LABELS_WIDTH: usize = 64;

impl Figure {
    /// The figure as a `tikzpicture` as wide as the line, for `\input` in a document that has
    /// `\usepackage{pgfplots}`.
    pub fn pgfplots(&self) -> String {
        let mut lines = vec![
            r"% For \input, after \usepackage{pgfplots}. Coordinates are shares of each axis."
                .into(),
            r"\begin{tikzpicture}".into(),
            format!("\\begin{{axis}}[\n  {}]", self.options().join(",\n  ")),
        ];

        for (mark, text) in &self.legend {
            let text = escape(&shortened(text, ENTRY_LENGTH));
            lines.push(format!("\\addlegendimage{{{}}}\\addlegendentry{{{text}}}", sample(*mark)));
        }

        let opacity = palette::band_opacity(self.bands.len());
        for (series, outline) in &self.bands {
            let fill = colour(Mark::Series(*series));
            lines.push(
                self.plot(&format!("draw=none, fill={fill}, fill opacity={opacity:.3}"), outline),
            );
        }
        for (mark, places) in self.thinned_lines() {
            lines.push(self.plot(&line_style(mark), &places));
        }

        let points = self.thinned_points();
        for mark in points.iter().map(|(mark, _)| *mark).unique() {
            let places = points.iter().filter(|it| it.0 == mark).map(|it| it.1).collect_vec();
            lines.push(self.plot(&point_style(mark), &places));
        }

        lines.push("\\end{axis}\n\\end{tikzpicture}%\n".into());
        lines.join("\n")
    }

    fn options(&self) -> Vec<String> {
        let longest = self.legend.iter().map(|(_, text)| text.chars().count()).max().unwrap_or(0);
        let columns = (LEGEND_WIDTH / (longest + MARK_WIDTH)).max(1);

        let mut options = vec![
            r"scale only axis, width=\dimexpr\linewidth-6.8em\relax, height=0.58\linewidth".into(),
            "grid=major, grid style={black!10}, tick align=outside, tick pos=left".into(),
            r"tick label style={font=\footnotesize}, label style={font=\small}".into(),
            "xlabel near ticks, ylabel near ticks".into(),
            axis('x', &self.x),
            axis('y', &self.y),
            format!("legend columns={columns}, legend cell align=left"),
            r"legend style={at={(xticklabel cs:0.5)}, anchor=north, yshift=-1.8em, draw=none, font=\scriptsize, /tikz/every even column/.append style={column sep=1em}, /tikz/every odd column/.append style={column sep=0.3em}}".into(),
        ];

        let widest = self.x.ticks.iter().map(|(_, label)| label.chars().count()).max().unwrap_or(0);
        if widest * self.x.ticks.len() > LABELS_WIDTH {
            options.push("xticklabel style={rotate=30, anchor=north east}".into());
        }
        if !self.title.is_empty() {
            options.push(format!("title={{{}}}", escape(&self.title)));
            options
                .push(r"title style={font=\small, align=center, text width=0.8\linewidth}".into());
        }
        options
    }

    fn plot(&self, style: &str, places: &[Place]) -> String {
        let point = |&(x, y): &Place| format!("({:.4},{:.4})", self.x.share(x), self.y.share(y));
        let lines = places.iter().map(point).join("\n  ");
        format!("\\addplot[forget plot, {style}] coordinates {{\n  {lines}}};")
    }

    /// The cell of a grid with `cells` along each axis.
    fn cell(&self, (x, y): Place, cells: u32) -> [i64; 2] {
        [self.x.share(x), self.y.share(y)].map(|share| (share * f64::from(cells)) as i64)
    }

    /// One point of each mark in each cell, on the finest grid that TeX has the memory for.
    fn thinned_points(&self) -> Vec<(Mark, Place)> {
        let on_grid = |cells| {
            let points = self.points.iter().copied();
            points.unique_by(|&(mark, place)| (mark, self.cell(place, cells))).collect_vec()
        };
        grids().map(on_grid).find_or_last(|points| points.len() <= MOST_POINTS).unwrap_or_default()
    }

    /// Likewise the corners of the lines.
    fn thinned_lines(&self) -> Vec<(Mark, Vec<Place>)> {
        let on_grid = |cells| {
            let thinned = |(mark, places): &(Mark, Vec<Place>)| {
                let same = |a: &Place, b: &Place| self.cell(*a, cells) == self.cell(*b, cells);
                (*mark, places.iter().copied().dedup_by(same).collect_vec())
            };
            self.lines.iter().map(thinned).filter(|(_, places)| places.len() > 1).collect_vec()
        };
        let fits = |lines: &Vec<(Mark, Vec<Place>)>| {
            lines.iter().map(|(_, places)| places.len()).sum::<usize>() <= MOST_POINTS
        };
        grids().map(on_grid).find_or_last(fits).unwrap_or_default()
    }
}

/// Cells along each axis, from the finest grid to ever coarser ones.
fn grids() -> impl Iterator<Item = u32> {
    /// Cells of this grid are about as large as a mark. A coarser one would change the picture.
    const COARSEST_GRID: u32 = 30;

    let coarser = |&cells: &u32| Some(cells * 3 / 4).filter(|&cells| cells >= COARSEST_GRID);
    std::iter::successors(Some(FINEST_GRID), coarser)
}

fn axis(name: char, axis: &Axis) -> String {
    let places = axis.ticks.iter().map(|(place, _)| format!("{:.4}", axis.share(*place))).join(",");
    let labels = axis.ticks.iter().map(|(_, label)| format!("{{{}}}", escape(label))).join(",");
    let title = escape(&axis.title);
    format!(
        "{name}min=0, {name}max=1, {name}label={{{title}}}, {name}tick={{{places}}}, \
         {name}ticklabels={{{labels}}}"
    )
}

fn colour(mark: Mark) -> String {
    let [red, green, blue] = palette::colour(mark);
    format!("{{rgb,255:red,{red};green,{green};blue,{blue}}}")
}

fn line_style(mark: Mark) -> String {
    let stroke = match mark {
        Mark::Limit => "thick, dashed",
        Mark::Reference => "thin",
        _ => "thick",
    };
    format!("color={}, {stroke}, no marks", colour(mark))
}

fn point_style(mark: Mark) -> String {
    let shape = |series| match palette::shape(series) {
        Shape::Circle => "mark=*, mark size=1.6pt",
        Shape::Triangle => "mark=triangle*, mark size=2.1pt",
        Shape::Square => "mark=square*, mark size=1.4pt",
        Shape::Diamond => "mark=diamond*, mark size=2.1pt",
    };
    let hollow = |series| format!("{}, mark options={{fill=white, scale=1.3}}", shape(series));

    let look = match mark {
        Mark::Series(series) => format!("{}, fill opacity={POINT_OPACITY}", shape(series)),
        Mark::Bound(series) => hollow(series),
        Mark::AnyBound => hollow(0),
        _ => "mark=x, mark size=2.4pt, thick".into(),
    };
    format!("color={}, only marks, {look}", colour(mark))
}

/// The style of a mark's picture in the legend.
fn sample(mark: Mark) -> String {
    match mark {
        Mark::Limit | Mark::Reference => line_style(mark),
        Mark::AnyBand => "area legend, draw=black!18, fill=black!18".into(),
        Mark::Remark => "empty legend".into(),
        _ => point_style(mark),
    }
}
