//! The dual basis, whose product with a point tells the point's coefficients.
//!
//! Any vector that is orthogonal to the lattice could be added to a dual vector. The one taken here
//! is the shortest under the sphere's distance, so its product varies least over the sphere.
//!
//! Where the lattice's span passes by the centre, it cuts a smaller sphere out of the whole. A dual
//! that is tilted towards the span is then largest on the whole sphere just where it is on the cut.
//! So one tilt gives a better upper bound, and the opposite one a better lower bound.

use itertools::Itertools;

use super::basis::Basis;
use super::certificate::{self, UNIT};
use super::vector::{dot, subtract};
use crate::model::interval::Interval;
use crate::model::problem::Model;

/// A cut with more than this share of the squared radius is not worth a second proof.
const MOST_CUT_SHARE: f64 = 0.95;
/// A smaller cut is taken to have this share, which keeps the duals short.
const LEAST_CUT_SHARE: f64 = 0.01;

impl<const N: usize> Basis<N> {
    /// A proved range for each row's coefficient, if there is one. The rows must be freshly
    /// measured.
    pub(super) fn ranges(&self, model: &Model) -> Option<Vec<Interval<i128>>> {
        let rows = self.rows.iter().map(|row| self.integers(row)).collect_vec();
        let origin = self.integers(&self.origin);
        let duals = self.duals();

        let (_, offset) = self.way_to_centre();
        let prove = |tilt: f64| {
            let tilted = duals.iter().map(|&dual| {
                let mut tilted = dual;
                subtract(&mut tilted, tilt * dot(&dual, &dual).sqrt(), &offset);
                self.as_weights(&tilted)
            });
            certificate::ranges(model, &origin, &rows, &tilted.collect_vec())
        };

        let whole = self.sphere.squared_radius;
        let share = (1.0 - dot(&offset, &offset) / whole).max(LEAST_CUT_SHARE);
        if share > MOST_CUT_SHARE {
            return prove(0.0);
        }

        let tilt = (share * whole).sqrt().recip();
        let Some((upper, lower)) = prove(tilt).zip(prove(-tilt)) else { return prove(0.0) };
        Some(upper.into_iter().zip(lower).map(|(upper, lower)| upper.within(lower)).collect())
    }

    /// The letters' lanes of the origin or of a row.
    pub(super) fn integers(&self, vector: &[f64; N]) -> Vec<i64> {
        vector[..self.sphere.letters].iter().map(|&entry| entry as i64).collect()
    }

    /// Each row's dual vector, in lanes that are scaled as in a distance.
    pub(super) fn duals(&self) -> Vec<[f64; N]> {
        let count = self.rows.len();
        let measured = &self.gram_schmidt;

        // A point holds b*ⱼ λⱼ times, and μₖⱼ × λₖ times more for each later row k.
        let mut duals = vec![[0.0; N]; count];
        for at in (0..count).rev() {
            let mut dual = measured.orthogonal[at].map(|it| it / measured.squared_lengths[at]);
            for (later, mu) in duals.iter().zip(&measured.mu).skip(at + 1) {
                subtract(&mut dual, mu[at], later);
            }
            duals[at] = dual;
        }
        duals
    }

    /// A dual vector as weights of the letters, times [`UNIT`] and cut to integers. The lane after
    /// the letters is the sum of the exclusive ones, so they share its weight.
    fn as_weights(&self, dual: &[f64; N]) -> Vec<i64> {
        let sphere = &self.sphere;
        let weight = |lane: usize| dual[lane] * sphere.scale[lane];
        let shared = |lane| if sphere.exclusive[lane] == 0 { 0.0 } else { weight(sphere.letters) };

        (0..sphere.letters)
            .map(|lane| ((weight(lane) + shared(lane)) * UNIT as f64) as i64)
            .collect()
    }
}
