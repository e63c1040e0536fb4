//! The frame of a chart, with its grid and the words along its axes. Sizes are in pixels.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::marks::{Area, Drawn, Pixel};
use crate::render::plot::figure::{Figure, Place};
use crate::render::text::printable;

pub const FONT: (&str, u32) = ("sans-serif", 17);

pub const LEFT: i32 = 100;
pub const RIGHT: i32 = 690;
pub const HEIGHT: i32 = 520;
/// From the frame to a tick's label, and to each axis's title.
const LABEL_GAP: i32 = 8;
const X_TITLE_GAP: i32 = 44;
const Y_TITLE_GAP: i32 = 80;
const GRID_OPACITY: f64 = 0.1;

pub struct Frame<'a> {
    pub figure: &'a Figure,
    pub top: i32,
}

impl Frame<'_> {
    fn across(&self, place: f64) -> i32 {
        LEFT + (self.figure.x.share(place) * f64::from(RIGHT - LEFT)).round() as i32
    }

    fn up(&self, place: f64) -> i32 {
        self.top + HEIGHT - (self.figure.y.share(place) * f64::from(HEIGHT)).round() as i32
    }

    pub fn pixel(&self, (x, y): Place) -> Pixel {
        (self.across(x), self.up(y))
    }

    pub fn draw(&self, page: &Area) -> Drawn {
        let bottom = self.top + HEIGHT;
        let rule = |ends: [Pixel; 2]| page.draw(&PathElement::new(ends, BLACK.mix(GRID_OPACITY)));
        let style = |side, height| TextStyle::from(FONT).pos(Pos::new(side, height));
        let write = |text: &str, at, style| page.draw(&Text::new(printable(text), at, style));

        for (place, label) in &self.figure.x.ticks {
            let x = self.across(*place);
            rule([(x, self.top), (x, bottom)])?;
            write(label, (x, bottom + LABEL_GAP), style(HPos::Center, VPos::Top))?;
        }
        for (place, label) in &self.figure.y.ticks {
            let y = self.up(*place);
            rule([(LEFT, y), (RIGHT, y)])?;
            write(label, (LEFT - LABEL_GAP, y), style(HPos::Right, VPos::Center))?;
        }

        let centred = style(HPos::Center, VPos::Center);
        let upward = centred.transform(FontTransform::Rotate270);
        write(&self.figure.x.title, ((LEFT + RIGHT) / 2, bottom + X_TITLE_GAP), centred)?;
        write(&self.figure.y.title, (LEFT - Y_TITLE_GAP, self.top + HEIGHT / 2), upward)?;
        page.draw(&Rectangle::new([(LEFT, self.top), (RIGHT, bottom)], BLACK))
    }
}
