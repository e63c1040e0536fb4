//! How each mark is drawn. Sizes are in pixels.

use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::*;

use crate::render::plot::figure::Mark;
use crate::render::plot::palette::{self, POINT_OPACITY, Shape};

pub type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;
pub type Pixel = (i32, i32);

/// From the middle of a shape to its edge. Pointed shapes reach further, to look as large.
const ROUND_REACH: i32 = 4;
const POINTED_REACH: i32 = 5;
/// How much further the outline of a hollow shape reaches.
const OUTLINE: i32 = 2;
/// Half of the piece of line or band that stands for one in the legend.
const SAMPLE_REACH: i32 = 12;

const STROKE: u32 = 2;
const DASH: i32 = 6;
const DASH_GAP: i32 = 4;

pub fn point(area: &Area, mark: Mark, (x, y): Pixel) -> Drawn {
    let hollow = |series| {
        shape(area, series, (x, y), OUTLINE, colour(mark).filled())?;
        shape(area, series, (x, y), 0, WHITE.filled())
    };

    match mark {
        Mark::Series(series) => {
            shape(area, series, (x, y), 0, colour(mark).mix(POINT_OPACITY).filled())
        }
        Mark::Bound(series) => hollow(series),
        Mark::AnyBound => hollow(0),
        Mark::Unsolved(_) | Mark::AnyUnsolved => {
            area.draw(&Cross::new((x, y), ROUND_REACH, colour(mark).stroke_width(STROKE)))
        }
        Mark::Limit | Mark::Reference => {
            line(area, mark, vec![(x - SAMPLE_REACH, y), (x + SAMPLE_REACH, y)])
        }
        Mark::AnyBand => {
            let corners = [-1, 1].map(|side| (x + side * SAMPLE_REACH, y + side * POINTED_REACH));
            area.draw(&Rectangle::new(corners, colour(mark).mix(palette::band_opacity(1)).filled()))
        }
        Mark::Remark => Ok(()),
    }
}

pub fn line(area: &Area, mark: Mark, points: Vec<Pixel>) -> Drawn {
    let thick = colour(mark).stroke_width(STROKE);
    match mark {
        Mark::Limit => area.draw(&DashedPathElement::new(points, DASH, DASH_GAP, thick)),
        Mark::Reference => area.draw(&PathElement::new(points, colour(mark))),
        _ => area.draw(&PathElement::new(points, thick)),
    }
}

pub fn band(area: &Area, series: usize, opacity: f64, outline: Vec<Pixel>) -> Drawn {
    area.draw(&Polygon::new(outline, colour(Mark::Series(series)).mix(opacity).filled()))
}

fn shape(area: &Area, series: usize, (x, y): Pixel, growth: i32, style: ShapeStyle) -> Drawn {
    let round = ROUND_REACH + growth;
    let pointed = POINTED_REACH + growth * 3 / 2;

    match palette::shape(series) {
        Shape::Circle => area.draw(&Circle::new((x, y), round, style)),
        Shape::Triangle => area.draw(&TriangleMarker::new((x, y), pointed, style)),
        Shape::Square => {
            area.draw(&Rectangle::new([(x - round, y - round), (x + round, y + round)], style))
        }
        Shape::Diamond => {
            let corners = [(x - pointed, y), (x, y - pointed), (x + pointed, y), (x, y + pointed)];
            area.draw(&Polygon::new(corners, style))
        }
    }
}

fn colour(mark: Mark) -> RGBColor {
    let [red, green, blue] = palette::colour(mark);
    RGBColor(red, green, blue)
}
