//! The table of variables and clauses by part.

use std::collections::BTreeSet;

use super::line::{Cell, Line, split};
use crate::encode::{Part, Size};
use crate::render::table::{Datum, Field, Sheet};

const TABLE: &str = "parts";
/// People see this many columns of a sum, and the last of them stands for all the rest too.
const MOST_COLUMNS: usize = 12;

/// A row for each part, since programs need the same keys whatever the puzzle.
pub fn for_programs(lines: &[Line]) -> Sheet {
    let mut rows = Vec::new();
    for line in lines {
        for (&part, size) in &line.profile.parts {
            let column = match part {
                Part::Column(place) => Datum::Count(place as u64 + 1),
                _ => Datum::Empty,
            };

            let mut row = line.lead(TABLE, false);
            row.extend([
                ("", "part", Datum::Text(part.name().into())),
                ("", "column", column),
                ("", "variables", Datum::Count(size.variables as u64)),
                ("", "clauses", Datum::Count(size.clauses as u64)),
            ]);
            rows.push(row);
        }
    }

    let (fields, rows) = split(rows);
    Sheet { fields, rows, notes: Vec::new() }
}

/// The parts side by side: a row of clauses for each line, and then one of variables.
pub fn for_people(lines: &[Line], names_puzzles: bool) -> Sheet {
    let all = || lines.iter().flat_map(|line| line.profile.parts.keys().copied());
    let shown: BTreeSet<Part> = all().map(folded).collect();

    let row = |line: &Line, name: &str, count: fn(Size) -> usize| -> Vec<Cell> {
        let of_part = |&wanted: &Part| {
            let parts = line.profile.parts.iter().filter(|entry| folded(*entry.0) == wanted);
            ("", "", Datum::Count(count(parts.map(|entry| *entry.1).sum()) as u64))
        };

        let mut row = line.lead(TABLE, names_puzzles);
        row.push(("count of", "", Datum::Text(name.into())));
        row.push(("total", "", Datum::Count(count(line.profile.size()) as u64)));
        row.extend(shown.iter().map(of_part));
        row
    };
    let clauses = lines.iter().map(|line| row(line, "clauses", |size| size.clauses));
    let variables = lines.iter().map(|line| row(line, "variables", |size| size.variables));
    let (mut fields, rows) = split(clauses.chain(variables).collect());

    let is_folded = all().any(|part| folded(part) != part);
    let title = |&part: &Part| match part {
        Part::Column(place) if is_folded && place + 1 == MOST_COLUMNS => {
            format!("col {MOST_COLUMNS}+")
        }
        Part::Column(place) => format!("col {}", place + 1),
        _ => part.name().to_owned(),
    };
    fields.truncate(fields.len() - shown.len());
    fields.extend(shown.iter().map(|part| Field::new(title(part), "")));

    Sheet { fields, rows, notes: Vec::new() }
}

fn folded(part: Part) -> Part {
    match part {
        Part::Column(place) => Part::Column(place.min(MOST_COLUMNS - 1)),
        _ => part,
    }
}
