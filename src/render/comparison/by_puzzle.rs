//! The table with a row for each engine on each puzzle.

use itertools::Itertools;

use super::fields::fields;
use crate::compare::{Bound, Cell, Record, Row, RunStatus, Summary};
use crate::render::table::{Datum, Sheet};
use crate::solve::{Goal, Status};

/// Titles and keys. Only programs get a column that has no title.
const FIELDS: [(&str, &str); 16] = [
    ("puzzle", "puzzle"),
    ("rules", "rules"),
    ("engine", "engine"),
    ("verdict", "verdict"),
    ("time", "seconds"),
    ("speed", "speed"),
    ("nodes", "nodes"),
    ("variables", "variables"),
    ("clauses", "clauses"),
    ("encoding", "encoding_seconds"),
    ("solving", "solving_seconds"),
    ("", "speed_bound"),
    ("ran instead", "ran_instead"),
    ("", "timeout"),
    ("", "program"),
    ("", "host"),
];

pub fn sheet(summary: &Summary) -> Sheet {
    let mixed = !summary.rows.iter().map(|row| (&row.first.rules, row.first.goal)).all_equal();

    let mut rows = Vec::new();
    for row in &summary.rows {
        let cells = row.cells.iter().zip(&summary.labels);
        let cells = cells.filter_map(|(cell, label)| Some((cell.as_ref()?, label)));

        for (at, (cell, label)) in cells.enumerate() {
            let heading = |text| Datum::Heading { text, first: at == 0 };
            let mut line = vec![
                heading(row.first.puzzle.clone()),
                if mixed {
                    heading(setting(row.first))
                } else {
                    Datum::Hidden(setting(row.first).into())
                },
                Datum::Text(label.clone()),
            ];
            line.extend(figures(row, cell, summary.baseline));
            rows.push(line);
        }
    }

    Sheet { fields: fields(summary, &FIELDS), rows, notes: Vec::new() }
}

/// The columns from the verdict on, for one `cell` of `row`.
fn figures(row: &Row, cell: &Cell, baseline: usize) -> [Datum; 13] {
    let run = cell.median;
    let size = |count: u64| if count > 0 { Datum::Count(count) } else { Datum::Empty };
    let has_parts = run.variables > 0 && run.is_solved();
    let part = |seconds: f64| if has_parts { Datum::Seconds(seconds) } else { Datum::Empty };

    let speed = row.cells[baseline].as_ref().and_then(|baseline| {
        Some((baseline.capped_seconds() / cell.capped_seconds(), Bound::between(baseline, cell)?))
    });

    [
        Datum::Text(verdict(run)),
        cell.seconds().map_or(Datum::Empty, Datum::Seconds),
        speed.map_or(Datum::Empty, |(ratio, bound)| Datum::Ratio(ratio, bound)),
        size(run.nodes),
        size(run.variables as u64),
        size(run.clauses as u64),
        part(run.encoding_seconds),
        part(run.seconds - run.encoding_seconds),
        Datum::Hidden(speed.map(|(_, bound)| bound.name()).into()),
        run.substitute().map_or(Datum::Empty, Datum::Text),
        Datum::Hidden(run.timeout.into()),
        Datum::Hidden(run.program.as_str().into()),
        Datum::Hidden(run.host.as_str().into()),
    ]
}

fn setting(run: &Record) -> String {
    match run.goal {
        Goal::Unique => run.rules.to_string(),
        goal => format!("{goal:?}: {}", run.rules),
    }
}

fn verdict(run: &Record) -> String {
    match (run.status, &run.count) {
        _ if run.timed_out => "timeout".into(),
        _ if run.failure().is_some() => "failed".into(),
        (RunStatus::TooLarge, _) => "too large".into(),
        (RunStatus::Error, _) => "error".into(),
        (RunStatus::Verdict(Status::Several), Some(count)) => format!("{count} solutions"),
        (RunStatus::Verdict(status), _) => status.name().into(),
    }
}
