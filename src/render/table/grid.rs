//! A table as people see it: escaped, padded, and without its empty columns.

use std::io::{self, Write};

use itertools::Itertools;

use super::sheet::{Datum, Sheet};
use crate::render::text::{pad, printable, widest};
use crate::render::units::Unit;

/// A longer cell sticks out, so that it does not make every row as long.
const MOST_PADDING: usize = 200;

/// How a format writes its cells.
pub struct Style {
    pub escape: fn(&str) -> String,
    /// Marks an escaped cell as the best.
    pub best: fn(&str) -> String,
    /// Escapes a column's title, and adds the unit of its times if they have one.
    pub title: fn(&str, Option<Unit>) -> String,
    /// The unit of every time. Without one, each time names its own.
    pub unit: Option<Unit>,
}

pub struct Grid {
    pub alignments: Vec<Alignment>,
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
    pub notes: Vec<String>,
}

/// How the cells of one column are padded.
#[derive(Clone, Copy)]
pub struct Alignment {
    pub width: usize,
    /// Numbers stand to the right.
    pub right: bool,
}

impl Alignment {
    fn padded(self, text: &str) -> String {
        let spaces = pad(text, self.width);
        if self.right { spaces + text } else { [text, &spaces].concat() }
    }
}

impl Grid {
    pub fn new(sheet: &Sheet, style: &Style) -> Grid {
        let escape = style.escape;
        let cell = |datum: &Datum| {
            let text = escape(&datum.shown(style.unit));
            if matches!(datum, Datum::Best(_)) { (style.best)(&text) } else { text }
        };

        let mut grid = Grid {
            alignments: Vec::new(),
            header: Vec::new(),
            rows: vec![Vec::new(); sheet.rows.len()],
            notes: sheet.notes.iter().map(|note| escape(&printable(note))).collect(),
        };

        for (at, field) in sheet.fields.iter().enumerate() {
            let data = || sheet.rows.iter().map(|row| &row[at]);
            if data().all(|datum| matches!(datum, Datum::Hidden(_) | Datum::Empty)) {
                continue;
            }

            let unit = style.unit.filter(|_| data().any(|datum| datum.seconds().is_some()));
            let title = (style.title)(&printable(&field.title), unit);
            let texts = std::iter::once(title).chain(data().map(cell)).collect_vec();
            let has_text = data().any(|it| matches!(it, Datum::Text(_) | Datum::Heading { .. }));
            let alignment = Alignment { width: widest(&texts).min(MOST_PADDING), right: !has_text };

            let rows = std::iter::once(&mut grid.header).chain(&mut grid.rows);
            rows.zip(&texts).for_each(|(row, text)| row.push(alignment.padded(text)));
            grid.alignments.push(alignment);
        }
        grid
    }

    /// Writes the header, a `rule` for each column and the rows, each as a `line`; then the notes.
    pub fn write_ruled(
        &self,
        out: &mut impl Write,
        rule: fn(Alignment) -> String,
        line: fn(&[String]) -> String,
    ) -> io::Result<()> {
        let rules = self.alignments.iter().copied().map(rule).collect_vec();
        for row in [&self.header, &rules].into_iter().chain(&self.rows) {
            writeln!(out, "{}", line(row))?;
        }

        if !self.notes.is_empty() {
            writeln!(out)?;
        }
        self.notes.iter().try_for_each(|note| writeln!(out, "{note}"))
    }
}
