//! The entries that the plots' legends share.

use super::figure::Mark;
use crate::compare::Standing;
use crate::render::standings::substitutes;
use crate::render::units::short_time;

/// An engine's label, and what ran in its place.
pub fn name(standing: &Standing) -> String {
    match substitutes(standing) {
        Some(ran) => format!("{}, ran {ran}", standing.label),
        None => standing.label.clone(),
    }
}

/// The entries for the time limit, and for the marks of runs that are `unsolved`.
pub fn timeouts(limit: f64, unsolved: &str) -> [(Mark, String); 2] {
    [
        (Mark::Limit, format!("timeout ({})", short_time(limit))),
        (Mark::AnyUnsolved, unsolved.into()),
    ]
}
