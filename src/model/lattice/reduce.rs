//! LLL reduction (Lenstra, Lenstra and Lovász, 1982): makes the basis short and nearly orthogonal.

use super::basis::{Basis, Cuts};
use super::vector::subtract;
use crate::model::interval::Interval;
use crate::model::problem::Model;

/// Rounds of swapping and measuring afresh, and steps in a round, before rounding is taken to have
/// defeated the reduction.
const MOST_ROUNDS: usize = 8;
const MOST_STEPS: usize = 1_000_000;

/// A reduced basis has every |μ| at most 0.5, and each b* at least half the one before in squared
/// length. These bounds leave room for rounding.
const LARGEST_MU: f64 = 0.6;
const LEAST_GROWTH: f64 = 0.3;

/// No two points of a sphere are further apart than two radii, which is 4 in squares. The rest,
/// and one more, is room for rounding.
const SQUARED_DIAMETERS: f64 = 4.1;

/// How hard to reduce.
#[derive(Clone, Copy)]
pub(crate) enum Strength {
    Quick,
    Thorough,
}

impl Strength {
    /// Lovász's δ: rows are swapped if that shrinks the earlier b* to less than this share.
    fn delta(self) -> f64 {
        match self {
            Strength::Quick => 0.75,
            Strength::Thorough => 0.99,
        }
    }
}

impl<const N: usize> Basis<N> {
    /// Reduces the rows, brings the origin near the centre, and drops rows that are too long to
    /// lead from one point in the sphere to another. `None` if the numbers did not stay exact.
    #[inline(always)]
    pub fn reduce(&mut self, strength: Strength) -> Option<()> {
        self.reduce_with(strength, Cuts::Rounded)
    }

    #[inline(always)]
    pub(super) fn reduce_with(&mut self, strength: Strength, cuts: Cuts) -> Option<()> {
        self.gram_schmidt.measure(&self.rows, &self.sphere.scale);

        // Rounding errors grow while rows are long, so the result is trusted only once a fresh
        // measure finds it reduced.
        for _ in 0..MOST_ROUNDS {
            self.swap_until_reduced(strength.delta())?;
            self.gram_schmidt.measure(&self.rows, &self.sphere.scale);
            if !self.is_reduced() {
                continue;
            }

            self.centre_origin();
            match cuts {
                Cuts::Rounded => {
                    self.rows.truncate(self.short_rows());
                    self.aim();
                    self.empty |= self.squared_radius < 0.0;
                }
                Cuts::Proved(model) => self.drop_unused_rows(model),
            }
            return self.peak.is_exact().then_some(());
        }
        None
    }

    #[inline(always)]
    fn is_reduced(&self) -> bool {
        let count = self.rows.len();
        let mu = self.gram_schmidt.mu[..count].as_flattened();
        let lengths = &self.gram_schmidt.squared_lengths[..count];

        let short = mu.iter().fold(true, |all, mu| all & (mu.abs() < LARGEST_MU));
        short && lengths.windows(2).all(|pair| pair[1] > LEAST_GROWTH * pair[0])
    }

    #[inline(always)]
    fn swap_until_reduced(&mut self, delta: f64) -> Option<()> {
        let count = self.rows.len();
        let mut at = 1;

        for _ in 0..MOST_STEPS {
            if at >= count {
                for row in 2..count {
                    self.shorten_by_first(row, row);
                }
                return Some(());
            }

            // Only the nearest row decides a swap, so the others wait until there is none.
            self.shorten(at, at - 1);
            if self.gram_schmidt.if_swapped(at) >= delta * self.gram_schmidt.squared_lengths[at - 1]
            {
                self.shorten_by_first(at, at - 1);
                at += 1;
            } else {
                self.rows.swap(at - 1, at);
                self.gram_schmidt.swap(at, count);
                at = (at - 1).max(1);
            }
        }
        None
    }

    /// Shortens `row` by each of the first `count` rows, the last of them first.
    #[inline(always)]
    fn shorten_by_first(&mut self, row: usize, count: usize) {
        // A closure would not be inlined, and so would lose the processor's own rounding.
        for by in (0..count).rev() {
            self.shorten(row, by);
        }
    }

    /// Takes the nearest whole multiple of the row `by` off the later `row`.
    #[inline(always)]
    fn shorten(&mut self, row: usize, by: usize) {
        let mu = &mut self.gram_schmidt.mu;
        let times = mu[row][by].round_ties_even();
        if times == 0.0 {
            return;
        }

        // A row's own coefficient is 1, which is not stored.
        let other = mu[by];
        subtract(&mut mu[row], times, &other);
        mu[row][by] -= times;

        let other = self.rows[by];
        self.peak.subtract(&mut self.rows[row], times, other);
    }

    /// Babai's nearest plane: leaves the centre within half of each b* from the origin.
    #[inline(always)]
    fn centre_origin(&mut self) {
        self.aim();

        let mut target = self.target;
        for at in (0..self.rows.len()).rev() {
            let times = target[at].round_ties_even();
            subtract(&mut target, times, &self.gram_schmidt.mu[at]);
            self.peak.subtract(&mut self.origin, -times, self.rows[at]);
        }
    }

    /// How many rows are left without the last ones that are too long.
    #[inline(always)]
    fn short_rows(&self) -> usize {
        let longest = SQUARED_DIAMETERS * self.sphere.squared_radius + 1.0;
        let lengths = &self.gram_schmidt.squared_lengths[..self.rows.len()];

        let too_long = lengths.iter().rev().take_while(|&&length| length > longest).count();
        lengths.len() - too_long
    }

    /// Drops long rows from the end, as far as their coefficients are proved to be zero. Each round
    /// tightens the ranges of the rows that are left.
    fn drop_unused_rows(&mut self, model: &Model) {
        let is_unused = |range: &&Interval<i128>| range.is_empty() || range.magnitude() == 0;

        while self.short_rows() < self.rows.len() {
            let ranges = self.ranges(model).unwrap_or_default();
            let unused = ranges.iter().rev().take_while(is_unused).count();
            if unused == 0 {
                return;
            }
            self.rows.truncate(self.rows.len() - unused);
        }
    }
}
