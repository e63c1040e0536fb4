//! Narrows letters and coefficients against each other by bounds, with no search.

use crate::model::interval::Interval;
use crate::model::narrow::share_out;
use crate::model::problem::Model;

/// A row of the basis, and the values of its coefficient λ.
#[derive(Debug)]
pub(crate) struct Direction {
    /// An entry for each letter.
    pub row: Vec<i64>,
    pub range: Interval<i64>,
}

/// Applies `letter = origin + Σ λ × row` in both directions, until nothing changes or something has
/// no value left. Says whether everything has one.
pub(super) fn tighten(model: &mut Model, origin: &[i64], directions: &mut [Direction]) -> bool {
    loop {
        let before = model.unknowns.clone();
        let mut narrowed = false;

        for (at, unknown) in model.unknowns.iter_mut().enumerate() {
            let moves = directions.iter().map(|direction| direction.moves(at));
            let reach = Interval::point(origin[at]) + moves.sum();
            unknown.domain = unknown.domain & reach.digits(&1);
            if unknown.domain.is_empty() {
                return false;
            }

            let digits = Interval::scaled(&1, unknown.domain);
            for direction in directions.iter_mut().filter(|direction| direction.row[at] != 0) {
                let entry = direction.row[at];
                let wanted = digits + -reach.without(direction.moves(at));
                let allowed = if entry < 0 { -wanted } else { wanted }.divided(&entry.abs());

                let range = direction.range.within(allowed);
                if range.is_empty() {
                    return false;
                }
                narrowed |= std::mem::replace(&mut direction.range, range) != range;
            }
        }

        share_out(&mut model.unknowns);
        if !narrowed && model.unknowns == before {
            return true;
        }
    }
}

impl Direction {
    /// How far it can move the letter at this place.
    fn moves(&self, at: usize) -> Interval<i64> {
        let moves = self.range.times(&self.row[at].abs());
        if self.row[at] < 0 { -moves } else { moves }
    }
}
