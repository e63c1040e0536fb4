//! The table with a row for each engine on each puzzle.

use itertools::Itertools;

use super::fields::fields;
use crate::compare::{Contrast, Measure, Record, Row, RunStatus, Summary};
use crate::render::table::{Datum, Sheet};
use crate::solve::{Goal, Status};

/// Titles and keys. Only programs get a column that has no title.
const FIELDS: [(&str, &str); 24] = [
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
    ("conflicts", "conflicts"),
    ("decisions", "decisions"),
    ("propagations", "propagations"),
    ("CPU time", "cpu_seconds"),
    ("", "family"),
    ("", "knobs"),
    ("", "measure"),
    ("", "baseline"),
];

pub fn sheet(summary: &Summary) -> Sheet {
    let mixed = !summary.rows.iter().map(|row| (&row.first.rules, row.first.goal)).all_equal();

    let mut rows = Vec::new();
    for row in &summary.rows {
        let cells = row.cells.iter().enumerate();
        let cells = cells.filter_map(|(engine, cell)| Some((engine, cell.as_ref()?)));

        for (at, (engine, cell)) in cells.enumerate() {
            let run = summary.median(row, engine).map_or(cell.median, |(run, _)| run);
            let heading = |text| Datum::Heading { text, first: at == 0 };
            let mut line = vec![
                heading(row.first.puzzle.clone()),
                if mixed {
                    heading(setting(row.first))
                } else {
                    Datum::Hidden(setting(row.first).into())
                },
                Datum::Text(summary.labels[engine].clone()),
            ];
            line.extend(figures(summary, row, engine, run));
            rows.push(line);
        }
    }

    Sheet { fields: fields(summary, &FIELDS), rows, notes: Vec::new() }
}

/// The columns from the verdict on, for the median `run` of one engine.
fn figures(summary: &Summary, row: &Row, engine: usize, run: &Record) -> [Datum; 21] {
    let measure = summary.measure();
    let pair = summary.reading(row, summary.baseline).zip(summary.reading(row, engine));
    let speed = Contrast::new(measure, pair);

    let size = |size: Measure| size.of(run).map_or(Datum::Empty, |it| Datum::Count(it as u64));
    let so_far = |datum| match datum {
        Datum::Count(_) | Datum::Seconds(_) if !run.is_solved() => Datum::AtLeast(datum.into()),
        datum => datum,
    };
    let counter = |count: Option<u64>| so_far(count.map_or(Datum::Empty, Datum::Count));

    let time = |known: bool, seconds| if known { Datum::Seconds(seconds) } else { Datum::Empty };
    let has_parts = run.variables > 0 && run.is_solved();
    let cpu = match run.cpu_seconds {
        Some(seconds) if measure == Measure::Cpu => so_far(Datum::Seconds(seconds)),
        seconds => Datum::Hidden(seconds.into()),
    };

    [
        Datum::Text(verdict(run)),
        time(run.is_solved(), run.seconds),
        speed.as_ref().map_or(Datum::Empty, |speed| Datum::Ratio(speed.ratio, speed.bound)),
        so_far(size(Measure::Nodes)),
        size(Measure::Variables),
        size(Measure::Clauses),
        time(has_parts, run.encoding_seconds),
        time(has_parts, run.seconds - run.encoding_seconds),
        Datum::Hidden(speed.map(|speed| speed.bound.name()).into()),
        run.substitute().map_or(Datum::Empty, Datum::Text),
        Datum::Hidden(run.timeout.into()),
        Datum::Hidden(run.program.as_str().into()),
        Datum::Hidden(run.host.as_str().into()),
        counter(run.conflicts),
        counter(run.decisions),
        counter(run.propagations),
        cpu,
        Datum::Hidden(run.family.as_deref().into()),
        Datum::Hidden(run.knobs.clone().into_iter().collect()),
        Datum::Hidden(measure.name().into()),
        Datum::Hidden(summary.labels[summary.baseline].as_str().into()),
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
