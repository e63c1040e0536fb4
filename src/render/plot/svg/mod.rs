//! Draws a figure as SVG: the chart on the left, and the legend on its right. Sizes are in pixels.

mod marks;
mod scale;

use itertools::Itertools;
use marks::{Area, Drawn};
use plotters::prelude::*;

use super::figure::{DataPoint, Figure, Mark};
use crate::error::{Error, Result};
use crate::render::text::{printable, shortened};

const FONT: (&str, u32) = ("sans-serif", 17);
const TITLE_FONT: (&str, u32) = ("sans-serif", 22);
const TITLE_AT: (i32, i32) = (100, 16);

const CHART_WIDTH: u32 = 720;
const CHART_HEIGHT: u32 = 640;
const MARGIN: u32 = 16;
/// Room for the title, and for the half of the last label that passes the frame.
const TOP_MARGIN: u32 = 56;
const RIGHT_MARGIN: u32 = 32;
/// Room for each axis's labels and title.
const X_LABEL_AREA: u32 = 52;
const Y_LABEL_AREA: u32 = 84;
const GRID_OPACITY: f64 = 0.1;

/// Characters of an entry in the legend.
const ENTRY_LENGTH: usize = 120;
/// The viewer picks the font, so this is a generous guess.
const CHARACTER_WIDTH: u32 = 9;
const ENTRY_HEIGHT: u32 = 26;
/// The room that the legend takes besides its text.
const LEGEND_EXTRA_WIDTH: u32 = 70;
const LEGEND_EXTRA_HEIGHT: u32 = 90;
/// The middle of the first entry's mark, and the way from a mark to the corner of its text.
const LEGEND_AT: (i32, i32) = (CHART_WIDTH as i32 + 10, 60);
const TEXT_OFFSET: (i32, i32) = (20, -6);

impl Figure {
    /// The figure as an SVG document.
    pub fn svg(&self) -> Result<String> {
        let mut svg = String::new();
        draw(self, &mut svg).map_err(|error| Error::Invalid(error.to_string()))?;
        Ok(svg)
    }
}

fn draw(figure: &Figure, svg: &mut String) -> Drawn {
    let shown = |text: &str| printable(&shortened(text, ENTRY_LENGTH)).into_owned();
    let legend = figure.legend.iter().map(|(mark, text)| (*mark, shown(text))).collect_vec();

    let page = SVGBackend::with_string(svg, page_size(&legend)).into_drawing_area();
    page.fill(&WHITE)?;
    page.draw(&Text::new(printable(&figure.title), TITLE_AT, TITLE_FONT))?;

    draw_chart(&page, figure)?;
    draw_legend(&page, legend)?;
    page.present()
}

/// The page grows with the legend, so that no entry is cut off.
fn page_size(legend: &[(Mark, String)]) -> (u32, u32) {
    let longest = legend.iter().map(|(_, text)| text.chars().count()).max().unwrap_or(0);
    let width = LEGEND_EXTRA_WIDTH + CHARACTER_WIDTH * longest as u32;
    let height = LEGEND_EXTRA_HEIGHT + ENTRY_HEIGHT * legend.len() as u32;
    (CHART_WIDTH + width, CHART_HEIGHT.max(height))
}

fn draw_chart(page: &Area, figure: &Figure) -> Drawn {
    let x = &figure.x.scale;
    let y = &figure.y.scale;

    let (left, _) = page.split_horizontally(CHART_WIDTH);
    let mut chart = ChartBuilder::on(&left)
        .margin(MARGIN)
        .margin_top(TOP_MARGIN)
        .margin_right(RIGHT_MARGIN)
        .x_label_area_size(X_LABEL_AREA)
        .y_label_area_size(Y_LABEL_AREA)
        .build_cartesian_2d(scale::range(x), scale::range(y))?;

    chart
        .configure_mesh()
        .x_labels(scale::ticks(x))
        .y_labels(scale::ticks(y))
        .x_label_formatter(&|&place| scale::label(x, place))
        .y_label_formatter(&|&place| scale::label(y, place))
        .x_desc(printable(&figure.x.title))
        .y_desc(printable(&figure.y.title))
        .label_style(FONT)
        .axis_desc_style(FONT)
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(GRID_OPACITY))
        .draw()?;

    let pixel = |&(across, up): &DataPoint| {
        chart.backend_coord(&(scale::place(x, across), scale::place(y, up)))
    };
    for (mark, points) in &figure.lines {
        // Many puzzles fall on one pixel, which need be in the file only once.
        marks::line(page, *mark, points.iter().map(pixel).dedup().collect())?;
    }
    figure.points.iter().try_for_each(|(mark, point)| marks::point(page, *mark, pixel(point)))
}

fn draw_legend(page: &Area, legend: Vec<(Mark, String)>) -> Drawn {
    let (x, top) = LEGEND_AT;
    let (right, down) = TEXT_OFFSET;

    for ((mark, text), y) in legend.into_iter().zip((top..).step_by(ENTRY_HEIGHT as usize)) {
        marks::point(page, mark, (x, y))?;
        page.draw(&Text::new(text, (x + right, y + down), FONT))?;
    }
    Ok(())
}
