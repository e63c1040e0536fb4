//! The lattice as plain integers, with a proved range for each coefficient.

use itertools::Itertools;

use super::basis::{Basis, Cuts, EXTRA_LANES};
use super::reduce::Strength;
use super::tighten::{Direction, tighten};
use super::width::{MOST_LANES, with_lanes};
use crate::budget::Budget;
use crate::cpu;
use crate::model::interval::Interval;
use crate::model::problem::Model;

/// No row may move a letter further than this, so that sums over all rows are small integers.
const LONGEST_MOVE: i128 = 1 << 20;

/// Every solution of the model is one of these points, and each satisfies the linear equations.
#[derive(Debug)]
pub(crate) enum Bounded {
    /// No point at all.
    Empty,
    /// `origin + Σ λ × row`, for each λ in its range.
    Points { origin: Vec<i64>, directions: Vec<Direction> },
}

impl Bounded {
    /// Whether the model has linear equations, in few enough letters that need not share digits
    /// evenly.
    pub fn suits(model: &Model) -> bool {
        model.equations().next().is_some()
            && model.is_distinct()
            && model.unknowns.len() + EXTRA_LANES <= MOST_LANES
    }

    /// `None` if the model does not suit, if the budget ran out, if the numbers would not stay
    /// exact and small, or if the ranges could not be proved. If it `narrows`, the model keeps
    /// only the digits that the points reach.
    pub fn of(model: &mut Model, narrows: bool, budget: Budget) -> Option<Bounded> {
        if !Bounded::suits(model) {
            return None;
        }
        if model.lacks_digits() {
            return Some(Bounded::Empty);
        }

        with_lanes!(model, build(model, narrows, budget))
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Bounded::Empty)
    }

    /// Moves the rows whose coefficient is settled into the origin.
    fn gather(
        model: &Model,
        origin: &[i64],
        rows: Vec<(Vec<i64>, Interval<i128>)>,
    ) -> Option<Bounded> {
        if rows.iter().any(|(_, range)| range.is_empty()) {
            return Some(Bounded::Empty);
        }

        let mut origin = origin.iter().map(|&entry| i128::from(entry)).collect_vec();
        let mut directions = Vec::new();
        for (row, range) in rows {
            let reach = Some(range.magnitude()).filter(|&reach| reach <= LONGEST_MOVE)?;

            if range.width() == 0 {
                for (sum, &entry) in origin.iter_mut().zip(&row) {
                    *sum += range.low * i128::from(entry);
                }
            } else if row.iter().all(|&entry| i128::from(entry).abs() * reach <= LONGEST_MOVE) {
                let range = Interval { low: range.low as i64, high: range.high as i64 };
                directions.push(Direction { row, range });
            } else {
                return None;
            }
        }

        // From further away, all the rows together do not reach a digit.
        let furthest = LONGEST_MOVE * directions.len() as i128 + i128::from(model.base);
        if origin.iter().any(|entry| entry.abs() > furthest) {
            return Some(Bounded::Empty);
        }
        let origin = origin.into_iter().map(|entry| entry as i64).collect();
        Some(Bounded::Points { origin, directions })
    }
}

fn build<const N: usize>(model: &mut Model, narrows: bool, budget: Budget) -> Option<Bounded> {
    let mut basis = cpu::tuned(
        #[inline(always)]
        || Basis::<N>::with_cuts(model, budget, Cuts::Proved(model)),
    )?;
    if basis.empty {
        return Some(Bounded::Empty);
    }
    polish(&mut basis, model)?;

    // Smaller domains give smaller ranges, and those in turn smaller domains.
    loop {
        let ranges = basis.ranges(model)?;
        let rows = basis.rows.iter().map(|row| basis.integers(row));
        let ranged = rows.zip(ranges.iter().copied()).collect();
        let mut bounded = Bounded::gather(model, &basis.integers(&basis.origin), ranged)?;
        let Bounded::Points { origin, directions } = &mut bounded else { return Some(bounded) };

        let before = model.unknowns.clone();
        if narrows && !tighten(model, origin, directions) {
            return Some(Bounded::Empty);
        }

        // Fewer rows have shorter duals, and a smaller cut of the sphere.
        if !directions.is_empty() && basis.settle(&ranges) {
            budget.check().ok()?;
            polish(&mut basis, model)?;
        } else if model.unknowns == before {
            return Some(bounded);
        }
    }
}

fn polish<const N: usize>(basis: &mut Basis<N>, model: &Model) -> Option<()> {
    cpu::tuned(
        #[inline(always)]
        || {
            basis.reduce_with(Strength::Thorough, Cuts::Proved(model))?;
            basis.balance()
        },
    )
}
