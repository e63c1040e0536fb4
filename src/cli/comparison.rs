//! The tables that `compare` and `report` print.

use std::io::Write;

use alphametic::compare::{self, Bound, Record, Row, RunStatus, Standing, Summary};
use alphametic::{Goal, Status};
use itertools::Itertools;

use super::caveats;
use super::failure::Result;
use super::table::{Cell, Column, Table, TableFormat};
use super::terminal;

/// Prints summaries that have one time limit each. `agree` if no verdicts conflict.
pub fn print(summaries: &[Summary], format: TableFormat, details: bool, agree: bool) -> Result<()> {
    let mut tables = Vec::new();
    if matches!(format, TableFormat::Csv | TableFormat::Json) {
        // A program expects one header, and tells the rows apart by their `timeout`.
        let parts = summaries.iter().map(if details { by_puzzle } else { by_engine });
        tables.extend(parts.reduce(|mut whole, part| {
            whole.rows.extend(part.rows);
            whole
        }));
    } else {
        for summary in summaries {
            tables.extend(details.then(|| by_puzzle(summary)));
            tables.push(by_engine(summary));
        }
    }

    Ok(terminal::print(|out| {
        for (at, table) in tables.iter().enumerate() {
            if at > 0 {
                writeln!(out)?;
            }
            table.write(out, format)?;
        }
        if agree && format == TableFormat::Text {
            writeln!(out, "All verdicts agree.")?;
        }
        Ok(())
    })?)
}

/// The summary's time limit in words.
pub fn limit(summary: &Summary) -> String {
    terminal::short_time(summary.firsts[0].timeout)
}

/// The virtual best, where it is the best of several on the same puzzles.
pub fn virtual_best(summary: &Summary) -> Option<Standing> {
    (summary.labels.len() > 1 && summary.is_complete()).then(|| summary.virtual_best())
}

/// Columns with these titles and keys, where `speed` is titled after the baseline.
fn columns(summary: &Summary, names: &[(&'static str, &'static str)]) -> Vec<Column> {
    let column = |&(title, key): &(&'static str, &'static str)| match key {
        "speed" => (format!("{title} vs {}", summary.labels[summary.baseline]).into(), key),
        _ => (title.into(), key),
    };
    names.iter().map(column).collect()
}

const BY_ENGINE: [(&str, &str); 13] = [
    ("engine", "engine"),
    ("solved", "solved"),
    ("of", "puzzles"),
    ("median", "median_seconds"),
    ("1st quartile", "first_quartile_seconds"),
    ("3rd quartile", "third_quartile_seconds"),
    ("PAR-2", "par2_seconds"),
    ("speed", "speed"),
    ("", "speed_bound"),
    ("ran instead", "ran_instead"),
    ("", "timeout"),
    ("", "program"),
    ("", "hosts"),
];

fn by_engine(summary: &Summary) -> Table {
    let standings = summary.standings();
    let hosts = summary.runs().map(|run| &run.host).unique().count();

    let row = |(at, standing): (usize, &Standing)| {
        let quantile = |share| standing.quantile(share).map_or(Cell::Unsolved, Cell::Seconds);
        vec![
            Cell::Text(standing.label.clone()),
            Cell::Count(standing.times.len() as u64),
            Cell::Count(standing.tried as u64),
            quantile(0.5),
            quantile(0.25),
            quantile(0.75),
            Cell::Seconds(standing.par2),
            standing.speed.map_or(Cell::Empty, |speed| Cell::Ratio(speed, standing.bound)),
            Cell::Hidden(standing.speed.map(|_| standing.bound.name()).into()),
            caveats::substitutes(standing).map_or(Cell::Empty, Cell::Text),
            Cell::Hidden(summary.firsts[0].timeout.into()),
            Cell::Hidden(summary.firsts.get(at).map(|run| run.program.as_str()).into()),
            Cell::Hidden(hosts.into()),
        ]
    };

    Table {
        columns: columns(summary, &BY_ENGINE),
        rows: standings.iter().chain(&virtual_best(summary)).enumerate().map(row).collect(),
        notes: caveats::notes(summary, &standings),
    }
}

const BY_PUZZLE: [(&str, &str); 16] = [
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

fn by_puzzle(summary: &Summary) -> Table {
    let mixed = !summary.rows.iter().map(|row| (&row.first.rules, row.first.goal)).all_equal();

    let mut rows = Vec::new();
    for row in &summary.rows {
        let cells = row.cells.iter().zip(&summary.labels);
        let cells = cells.filter_map(|(cell, label)| Some((cell.as_ref()?, label)));

        for (at, (cell, label)) in cells.enumerate() {
            let heading = |text| Cell::Heading(text, at == 0);
            let mut line = vec![
                heading(row.first.puzzle.clone()),
                if mixed { heading(setting(row.first)) } else { Cell::Empty },
                Cell::Text(label.clone()),
            ];
            line.extend(figures(row, cell, summary.baseline));
            rows.push(line);
        }
    }

    Table { columns: columns(summary, &BY_PUZZLE), rows, notes: Vec::new() }
}

/// The columns from the verdict on, for one `cell` of `row`.
fn figures(row: &Row, cell: &compare::Cell, baseline: usize) -> [Cell; 13] {
    let run = cell.median;
    let size = |count: u64| if count > 0 { Cell::Count(count) } else { Cell::Empty };
    let has_parts = run.variables > 0 && run.is_solved();
    let part = |seconds: f64| if has_parts { Cell::Seconds(seconds) } else { Cell::Empty };

    let speed = row.cells[baseline].as_ref().and_then(|baseline| {
        Some((baseline.capped_seconds() / cell.capped_seconds(), Bound::between(baseline, cell)?))
    });

    [
        Cell::Text(verdict(run)),
        cell.seconds().map_or(Cell::Empty, Cell::Seconds),
        speed.map_or(Cell::Empty, |(ratio, bound)| Cell::Ratio(ratio, bound)),
        size(run.nodes),
        size(run.variables as u64),
        size(run.clauses as u64),
        part(run.encoding_seconds),
        part(run.seconds - run.encoding_seconds),
        Cell::Hidden(speed.map(|(_, bound)| bound.name()).into()),
        run.substitute().map_or(Cell::Empty, Cell::Text),
        Cell::Hidden(run.timeout.into()),
        Cell::Hidden(run.program.as_str().into()),
        Cell::Hidden(run.host.as_str().into()),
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
