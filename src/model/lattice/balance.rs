//! Shortens a basis and its dual together (Seysen, 1993).
//!
//! LLL looks at the rows alone. But a coefficient's range is as wide as its dual vector is long, and
//! a formula pays for both: for the entries of the rows, and for the values of the coefficients.

use itertools::Itertools;

use super::basis::Basis;
use super::vector::{dot, subtract};

/// Passes over all pairs of rows. An LLL-reduced basis settles in two or three.
const MOST_SWEEPS: usize = 8;
/// How much the duals count in a step. Seysen has a half, but short duals also narrow the letters.
const DUAL_SHARE: f64 = 0.75;
/// A step is taken only if it is called for by more than a half, so that ties cannot go in circles.
const LEAST_STEP: f64 = 0.501;

impl<const N: usize> Basis<N> {
    /// The rows must be freshly measured, and are so again afterwards. `None` if the numbers did
    /// not stay exact.
    #[inline(always)]
    pub(super) fn balance(&mut self) -> Option<()> {
        let scale = self.sphere.scale;
        let scaled = |row: &[f64; N]| std::array::from_fn(|lane| row[lane] * scale[lane]);
        let mut duals = self.duals();

        for _ in 0..MOST_SWEEPS {
            let mut changed = false;
            for (i, j) in (0..duals.len()).cartesian_product(0..duals.len()).filter(|(i, j)| i != j)
            {
                // Adding row i to row j takes dual j off dual i. Each side has its best multiple.
                let row: [f64; N] = scaled(&self.rows[i]);
                let dual = duals[j];
                let for_rows = -dot(&row, &scaled(&self.rows[j])) / dot(&row, &row);
                let for_duals = dot(&duals[i], &dual) / dot(&dual, &dual);

                let times = for_rows + DUAL_SHARE * (for_duals - for_rows);
                if times.abs() > LEAST_STEP {
                    let added = self.rows[i];
                    self.peak.subtract(&mut self.rows[j], -times.round(), added);
                    subtract(&mut duals[i], times.round(), &dual);
                    changed = true;
                }
            }
            if !changed {
                break;
            }
        }

        self.gram_schmidt.measure(&self.rows, &scale);
        self.peak.is_exact().then_some(())
    }
}
