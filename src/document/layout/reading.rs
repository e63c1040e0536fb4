//! The result of reading a layout.

use super::system::System;
use crate::document::line::Line;
use crate::document::source::Source;
use crate::drawing::{Drawing, Mark};
use crate::error::Result;

/// What a reader made of a block.
pub(super) struct Reading {
    /// How many of its first lines turned out to be titles.
    pub titles: usize,
    pub puzzle: Source,
}

impl Reading {
    /// The reading of `lines` as `system`, whose answer is to be shown in those lines.
    pub fn drawn(lines: &[Line], titles: usize, system: System) -> Result<Reading> {
        let marks = |(row, line): (usize, &Line)| {
            let body = line.source.column();
            let mark = |(shown, column)| {
                let name = system.name_at(row, column);
                // Before the first row there may be a list marker, which is no part of the layout.
                let is_marker = row == titles && column < body && name.is_none();
                Mark { shown: if is_marker { ' ' } else { shown }, name }
            };
            line.written.chars().zip(1..).map(mark).collect::<Vec<_>>()
        };
        let mut drawn: Vec<_> = lines.iter().enumerate().skip(titles).map(marks).collect();

        let indent = |line: &Vec<Mark>| line.iter().take_while(|mark| mark.shown == ' ').count();
        let shared = drawn.iter().map(indent).min().unwrap_or(0);
        drawn.iter_mut().for_each(|line| _ = line.drain(..shared));

        let mut puzzle = system.finish()?;
        puzzle.drawing = Some(Box::new(Drawing { lines: drawn }));
        Ok(Reading { titles, puzzle })
    }
}
