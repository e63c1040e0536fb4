//! The table with a row for each engine.

use itertools::Itertools;

use super::caveats;
use super::fields::fields;
use crate::compare::{Standing, Summary};
use crate::render::standings::{substitutes, virtual_best};
use crate::render::table::{Datum, Sheet};

/// Titles and keys. Only programs get a column that has no title.
const FIELDS: [(&str, &str); 13] = [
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

pub fn sheet(summary: &Summary) -> Sheet {
    let standings = summary.standings();
    let hosts = summary.runs().map(|run| &run.host).unique().count();

    let row = |(at, standing): (usize, &Standing)| {
        let quantile = |share| standing.quantile(share).map_or(Datum::Unsolved, Datum::Seconds);
        vec![
            Datum::Text(standing.label.clone()),
            Datum::Count(standing.times.len() as u64),
            Datum::Count(standing.tried as u64),
            quantile(0.5),
            quantile(0.25),
            quantile(0.75),
            Datum::Seconds(standing.par2),
            standing.speed.map_or(Datum::Empty, |speed| Datum::Ratio(speed, standing.bound)),
            Datum::Hidden(standing.speed.map(|_| standing.bound.name()).into()),
            substitutes(standing).map_or(Datum::Empty, Datum::Text),
            Datum::Hidden(summary.firsts[0].timeout.into()),
            Datum::Hidden(summary.firsts.get(at).map(|run| run.program.as_str()).into()),
            Datum::Hidden(hosts.into()),
        ]
    };

    Sheet {
        fields: fields(summary, &FIELDS),
        rows: standings.iter().chain(&virtual_best(summary)).enumerate().map(row).collect(),
        notes: caveats::notes(summary, &standings),
    }
}
