//! The colour and shape of each mark. Sizes are in pixels.

use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::*;

use crate::render::plot::figure::Mark;

pub type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;
type Pixel = (i32, i32);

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
/// Colours and shapes cycle at different lengths, so that many series differ in one or the other.
const SHAPES: usize = 4;
/// Points that overlap show through each other.
const OPACITY: f64 = 0.8;

/// From the middle of a shape to its edge. Pointed shapes reach further, to look as large.
const ROUND_REACH: i32 = 4;
const POINTED_REACH: i32 = 5;
const SQUARE_SIDE: i32 = 7;
/// Half of the piece of line that stands for a line in the legend.
const SAMPLE_REACH: i32 = 12;

const STROKE: u32 = 2;
const DASH: i32 = 6;
const DASH_GAP: i32 = 4;

pub fn point(area: &Area, mark: Mark, (x, y): Pixel) -> Drawn {
    match mark {
        Mark::Series(series) => shape(area, series, (x, y)),
        Mark::Unsolved(_) | Mark::AnyUnsolved => {
            area.draw(&Cross::new((x, y), POINTED_REACH, colour(mark).stroke_width(STROKE)))
        }
        Mark::Limit | Mark::Reference => {
            line(area, mark, vec![(x - SAMPLE_REACH, y), (x + SAMPLE_REACH, y)])
        }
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

fn shape(area: &Area, series: usize, (x, y): Pixel) -> Drawn {
    let style = colour(Mark::Series(series)).mix(OPACITY).filled();
    match series % SHAPES {
        0 => area.draw(&Circle::new((x, y), ROUND_REACH, style)),
        1 => area.draw(&TriangleMarker::new((x, y), POINTED_REACH, style)),
        2 => {
            let left = x - SQUARE_SIDE / 2;
            let top = y - SQUARE_SIDE / 2;
            let corners = [(left, top), (left + SQUARE_SIDE, top + SQUARE_SIDE)];
            area.draw(&Rectangle::new(corners, style))
        }
        _ => {
            let reach = POINTED_REACH;
            let corners = [(x - reach, y), (x, y - reach), (x + reach, y), (x, y + reach)];
            area.draw(&Polygon::new(corners, style))
        }
    }
}

fn colour(mark: Mark) -> RGBColor {
    match mark {
        Mark::Series(series) | Mark::Unsolved(series) => COLOURS[series % COLOURS.len()],
        Mark::AnyUnsolved => BLACK,
        Mark::Limit | Mark::Reference => GREY,
    }
}
