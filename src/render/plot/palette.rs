//! The colour and shape of each mark, which are the same in every format.

use super::figure::Mark;

/// Red, green and blue.
pub type Colour = [u8; 3];

const BLACK: Colour = [0, 0, 0];
const GREY: Colour = [110, 110, 110];
/// The first seven are Okabe and Ito's, which stay apart under colour blindness.
const COLOURS: [Colour; 12] = [
    [0, 114, 178],
    [213, 94, 0],
    [0, 158, 115],
    [204, 121, 167],
    [230, 159, 0],
    [86, 180, 233],
    BLACK,
    [136, 34, 85],
    [153, 153, 51],
    [102, 51, 204],
    [140, 81, 10],
    [230, 25, 75],
];
const SHAPES: [Shape; 4] = [Shape::Circle, Shape::Triangle, Shape::Square, Shape::Diamond];

/// Points that overlap show through each other.
pub const POINT_OPACITY: f64 = 0.8;
/// Of one band among a few, and of all bands together among many.
const BAND_OPACITY: f64 = 0.18;
const ALL_BANDS_OPACITY: f64 = 0.9;

#[derive(Clone, Copy)]
pub enum Shape {
    Circle,
    Triangle,
    Square,
    Diamond,
}

/// The shapes shift each time that the colours run out, so that a pair comes back late.
pub fn shape(series: usize) -> Shape {
    SHAPES[(series + series / COLOURS.len()) % SHAPES.len()]
}

pub fn colour(mark: Mark) -> Colour {
    match mark {
        Mark::Series(n) | Mark::Bound(n) | Mark::Unsolved(n) => COLOURS[n % COLOURS.len()],
        Mark::AnyBound | Mark::AnyUnsolved | Mark::AnyBand | Mark::Remark => BLACK,
        Mark::Limit | Mark::Reference => GREY,
    }
}

/// The opacity of each of so many bands.
pub fn band_opacity(bands: usize) -> f64 {
    BAND_OPACITY.min(ALL_BANDS_OPACITY / bands as f64)
}
