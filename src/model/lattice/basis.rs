//! A lattice, and where the sphere of assignments lies in it.

use super::gram_schmidt::GramSchmidt;
use super::sphere::Sphere;
use super::vector::{Peak, dot};
use crate::model::interval::Interval;
use crate::model::problem::Model;

/// Lanes after the letters: their sum, and the carry, which is the last lane.
pub(crate) const EXTRA_LANES: usize = 2;
/// Added to the squared radius. Rounding errors on a reduced basis are about 1e-12.
pub(crate) const MARGIN: f64 = 1e-3;

/// What it takes to rule out points as too far away to be digits.
#[derive(Clone, Copy)]
pub(super) enum Cuts<'a> {
    /// A rounded distance, with a wide margin.
    Rounded,
    /// A proof in integers, for the digits of this model.
    Proved(&'a Model),
}

/// The points `origin + Σ λ × row`, for all integers λ.
pub(crate) struct Basis<const N: usize> {
    pub sphere: Sphere<N>,
    pub origin: [f64; N],
    pub rows: Vec<[f64; N]>,
    pub gram_schmidt: GramSchmidt<N>,
    /// The way from the origin to the sphere's centre, in the orthogonal vectors.
    pub target: [f64; N],
    /// Of the sphere's cut with the lattice's span, with [`MARGIN`] added.
    pub squared_radius: f64,
    /// Whether the equations are known to have no solution within the sphere.
    pub empty: bool,
    pub(super) peak: Peak<N>,
}

impl<const N: usize> Basis<N> {
    /// Every integer for every letter.
    #[inline(always)]
    pub(super) fn unconstrained(sphere: Sphere<N>) -> Basis<N> {
        let letters = sphere.letters;
        debug_assert!(letters + EXTRA_LANES <= N);

        // There is room for the row that a carry adds for a while.
        let mut rows = Vec::with_capacity(letters + 1);
        rows.resize(letters, [0.0; N]);
        for (at, row) in rows.iter_mut().enumerate() {
            row[at] = 1.0;
            row[letters] = f64::from(sphere.exclusive[at] != 0);
        }

        Basis {
            sphere,
            origin: [0.0; N],
            rows,
            gram_schmidt: GramSchmidt::new(letters),
            target: [0.0; N],
            squared_radius: 0.0,
            empty: false,
            peak: Peak::ZERO,
        }
    }

    /// Sets the target and the radius for the origin and the rows as they are now.
    #[inline(always)]
    pub(super) fn aim(&mut self) {
        let (target, offset) = self.way_to_centre();
        self.target = target;
        self.squared_radius = self.sphere.squared_radius - dot(&offset, &offset) + MARGIN;
    }

    /// The way from the origin to the centre: within the span, in the orthogonal vectors, and then
    /// the rest, in lanes that are scaled as in a distance.
    #[inline(always)]
    pub(super) fn way_to_centre(&self) -> ([f64; N], [f64; N]) {
        let Sphere { centre, scale, .. } = &self.sphere;
        let mut offset =
            std::array::from_fn(|lane| (centre[lane] - self.origin[lane]) * scale[lane]);
        (self.gram_schmidt.project(&mut offset, self.rows.len()), offset)
    }

    /// Moves each row whose coefficient has one value into the origin. Says whether there was any.
    pub(super) fn settle(&mut self, ranges: &[Interval<i128>]) -> bool {
        let before = self.rows.len();
        for (at, range) in ranges.iter().enumerate().rev().filter(|(_, range)| range.width() == 0) {
            let row = self.rows.remove(at);
            self.peak.subtract(&mut self.origin, -range.low as f64, row);
        }
        self.rows.len() < before
    }
}
