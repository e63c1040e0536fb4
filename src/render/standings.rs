//! What tables and plots both say of the engines' standings.

use itertools::Itertools;

use crate::compare::{Standing, Summary};

/// The virtual best, where it is the best of several on the same puzzles.
pub fn virtual_best(summary: &Summary) -> Option<Standing> {
    (summary.labels.len() > 1 && summary.is_complete()).then(|| summary.virtual_best())
}

/// What ran in place of the strategy that was asked for, as in `prune=columns on 3`.
pub fn substitutes(standing: &Standing) -> Option<String> {
    let each = |(options, &puzzles): (&String, &usize)| match puzzles == standing.tried {
        true => options.clone(),
        false => format!("{options} on {puzzles}"),
    };
    (!standing.substitutes.is_empty()).then(|| standing.substitutes.iter().map(each).join(", "))
}
