//! Draws a figure as SVG: the chart on the left, and the legend on its right. Sizes are in pixels.

mod frame;
mod marks;

use frame::{FONT, Frame};
use itertools::Itertools;
use marks::{Area, Drawn};
use plotters::prelude::*;
use unicode_width::UnicodeWidthStr;

use super::figure::{Figure, Mark, Place};
use super::legend::ENTRY_LENGTH;
use super::palette::band_opacity;
use crate::error::{Error, Result};
use crate::render::text::{printable, shortened};

const TITLE_FONT: (&str, u32) = ("sans-serif", 22);
const TITLE_AT: (i32, i32) = (frame::LEFT, 16);
const TITLE_HEIGHT: i32 = 36;
const MARGIN: i32 = 16;
/// Room for the labels and the title of the horizontal axis.
const FOOT: i32 = 64;

/// The viewer picks the font, so these are generous guesses.
const CHARACTER_WIDTH: i32 = 8;
const TITLE_CHARACTER_WIDTH: i32 = 11;
const ENTRY_HEIGHT: i32 = 26;
/// The middle of the legend's marks, and the way from a mark to the corner of its text.
const LEGEND_LEFT: i32 = frame::RIGHT + 36;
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
    let has_title = !figure.title.is_empty();
    let frame = Frame { figure, top: MARGIN + if has_title { TITLE_HEIGHT } else { 0 } };

    let page = SVGBackend::with_string(svg, page_size(&frame, &legend)).into_drawing_area();
    page.fill(&WHITE)?;
    if has_title {
        page.draw(&Text::new(printable(&figure.title), TITLE_AT, TITLE_FONT))?;
    }

    frame.draw(&page)?;
    draw_data(&page, &frame)?;
    draw_legend(&page, frame.top, legend)?;
    page.present()
}

/// The page grows with the legend and the title, so that neither is cut off.
fn page_size(frame: &Frame, legend: &[(Mark, String)]) -> (u32, u32) {
    let longest = legend.iter().map(|(_, text)| text.width()).max().unwrap_or(0);
    let legend_end = LEGEND_LEFT + TEXT_OFFSET.0 + CHARACTER_WIDTH * longest as i32;
    let title_end = TITLE_AT.0 + TITLE_CHARACTER_WIDTH * frame.figure.title.width() as i32;
    let width = legend_end.max(title_end) + MARGIN;

    let legend_height = ENTRY_HEIGHT * legend.len() as i32 + MARGIN;
    let height = frame.top + legend_height.max(frame::HEIGHT + FOOT);
    (width as u32, height as u32)
}

fn draw_data(page: &Area, frame: &Frame) -> Drawn {
    let figure = frame.figure;

    // Many puzzles fall on one pixel, which need be in the file only once.
    let pixels = |places: &[Place]| places.iter().map(|&it| frame.pixel(it)).dedup().collect();
    for (series, outline) in &figure.bands {
        marks::band(page, *series, band_opacity(figure.bands.len()), pixels(outline))?;
    }
    for (mark, places) in &figure.lines {
        marks::line(page, *mark, pixels(places))?;
    }

    let points = figure.points.iter().map(|&(mark, place)| (mark, frame.pixel(place)));
    points.unique().try_for_each(|(mark, pixel)| marks::point(page, mark, pixel))
}

fn draw_legend(page: &Area, top: i32, legend: Vec<(Mark, String)>) -> Drawn {
    let (right, down) = TEXT_OFFSET;
    let heights = (top + ENTRY_HEIGHT / 2..).step_by(ENTRY_HEIGHT as usize);

    for ((mark, text), y) in legend.into_iter().zip(heights) {
        marks::point(page, mark, (LEGEND_LEFT, y))?;
        page.draw(&Text::new(text, (LEGEND_LEFT + right, y + down), FONT))?;
    }
    Ok(())
}
