//! One strategy on one puzzle, or on all of them: what the rows of both tables start from.

use crate::inspect::Profile;
use crate::render::table::{Datum, Field};

pub struct Line<'a> {
    /// `None` if it is pooled over several.
    pub puzzle: Option<&'a str>,
    pub label: &'a str,
    pub profile: Profile,
}

/// A column's title for people, its key for programs, and its content in one row.
pub type Cell = (&'static str, &'static str, Datum);

impl Line<'_> {
    /// The cells that name the line. People see the puzzle only if `names_puzzle`.
    pub fn lead(&self, table: &str, names_puzzle: bool) -> Vec<Cell> {
        let puzzle = match self.puzzle {
            Some(text) if names_puzzle => Datum::Heading { text: text.into(), first: true },
            puzzle => Datum::Hidden(puzzle.into()),
        };
        vec![
            ("", "table", Datum::Hidden(table.into())),
            ("puzzle", "puzzle", puzzle),
            ("", "puzzles", Datum::Hidden(self.profile.puzzles.into())),
            ("engine", "engine", Datum::Text(self.label.into())),
        ]
    }
}

/// The fields and the data of rows that all have the same columns.
pub fn split(rows: Vec<Vec<Cell>>) -> (Vec<Field>, Vec<Vec<Datum>>) {
    let first = rows.first().into_iter().flatten();
    let fields = first.map(|&(title, key, _)| Field::new(title, key)).collect();
    let data = rows.into_iter().map(|row| row.into_iter().map(|cell| cell.2).collect());
    (fields, data.collect())
}
