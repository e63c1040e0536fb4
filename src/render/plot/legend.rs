//! The entries that the plots' legends share.

use super::figure::Mark;
use crate::compare::{Measure, Standing};
use crate::render::standings::{lack, substitutes};
use crate::render::units::short_time;

/// Characters of an entry that are drawn.
pub const ENTRY_LENGTH: usize = 120;

/// An engine's label, and what ran in its place.
pub fn name(standing: &Standing) -> String {
    match substitutes(standing) {
        Some(ran) => format!("{}, ran {ran}", standing.label),
        None => standing.label.clone(),
    }
}

/// The entry of a series. One that lacks the measure is still listed, and says so.
pub fn series(
    series: usize,
    standing: &Standing,
    measure: Measure,
    name: String,
) -> (Mark, String) {
    let mark = if standing.readings.is_empty() { Mark::Remark } else { Mark::Series(series) };
    (mark, lack(standing, measure).map(|lack| format!("{name} {lack}")).unwrap_or(name))
}

pub fn timeout(limit: f64) -> (Mark, String) {
    (Mark::Limit, format!("timeout ({})", short_time(limit)))
}
