//! What tables and plots both say of the engines' standings.

use itertools::Itertools;

use crate::compare::{Measure, Standing, Summary};

/// The shares of the puzzles below the median and the quartiles.
pub const MEDIAN: f64 = 0.5;
pub const FIRST_QUARTILE: f64 = 0.25;
pub const THIRD_QUARTILE: f64 = 0.75;

/// The virtual best, where it is the best of several on the same puzzles.
pub fn virtual_best(summary: &Summary) -> Option<Standing> {
    let engines = summary.labels.len();
    let all_tell = |row| (0..engines).all(|engine| summary.reading(row, engine).is_some());
    (engines > 1 && summary.rows.iter().all(all_tell)).then(|| summary.virtual_best())
}

/// What is missing, if the engine does not tell `measure` on all its puzzles.
pub fn lack(standing: &Standing, measure: Measure) -> Option<String> {
    let noun = measure.noun();
    match standing.readings.len() {
        told if told == standing.tried => None,
        0 => Some(format!("does not report {noun}")),
        told => Some(format!("reports {noun} on only {told} of {} puzzles", standing.tried)),
    }
}

/// What ran in place of the strategy that was asked for, as in `prune=columns on 3`.
pub fn substitutes(standing: &Standing) -> Option<String> {
    let each = |(options, &puzzles): (&String, &usize)| match puzzles == standing.tried {
        true => options.clone(),
        false => format!("{options} on {puzzles}"),
    };
    (!standing.substitutes.is_empty()).then(|| standing.substitutes.iter().map(each).join(", "))
}
