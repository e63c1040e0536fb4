//! The Gram–Schmidt orthogonalisation of a basis, under the sphere's distance.

use super::vector::{dot, subtract};

pub(crate) struct GramSchmidt<const N: usize> {
    /// The vectors b*: each row, less its projection on the rows before it.
    pub(super) orthogonal: Vec<[f64; N]>,
    /// The squared length of each b*.
    pub squared_lengths: [f64; N],
    /// The coefficients μ: `mu[i][j]`, for `j < i`, is how many times b*ⱼ is in row `i`. The rest
    /// is zero.
    pub mu: Vec<[f64; N]>,
}

impl<const N: usize> GramSchmidt<N> {
    /// Room for this many rows.
    #[inline(always)]
    pub(super) fn new(rows: usize) -> GramSchmidt<N> {
        let zeros = || vec![[0.0; N]; rows];
        GramSchmidt { orthogonal: zeros(), squared_lengths: [0.0; N], mu: zeros() }
    }

    /// Starts afresh from exact `rows`, whose lanes count `scale` times in a distance.
    #[inline(always)]
    pub(super) fn measure(&mut self, rows: &[[f64; N]], scale: &[f64; N]) {
        for (at, row) in rows.iter().enumerate() {
            self.orthogonal[at] = std::array::from_fn(|lane| row[lane] * scale[lane]);
            self.mu[at] = [0.0; N];
        }

        for at in 0..rows.len() {
            let own = self.orthogonal[at];
            self.squared_lengths[at] = dot(&own, &own);

            let inverse = self.squared_lengths[at].recip();
            let later_rows = self.orthogonal[at + 1..rows.len()].iter_mut();
            for (later, mu) in later_rows.zip(&mut self.mu[at + 1..]) {
                mu[at] = dot(later, &own) * inverse;
                subtract(later, mu[at], &own);
            }
        }
    }

    /// Takes the first `count` of the b* out of `vector`, and says how many times each was in it.
    #[inline(always)]
    pub(super) fn project(&self, vector: &mut [f64; N], count: usize) -> [f64; N] {
        let mut times = [0.0; N];
        for (at, own) in self.orthogonal[..count].iter().enumerate() {
            times[at] = dot(vector, own) / self.squared_lengths[at];
            subtract(vector, times[at], own);
        }
        times
    }

    /// The squared length that row `at` would have in b* if it came one place earlier.
    #[inline(always)]
    pub(super) fn if_swapped(&self, at: usize) -> f64 {
        let mu = self.mu[at][at - 1];
        self.squared_lengths[at] + mu * mu * self.squared_lengths[at - 1]
    }

    /// Updates the lengths and coefficients, but not the vectors, for row `at` of `count` changing
    /// places with the one before.
    #[inline(always)]
    pub(super) fn swap(&mut self, at: usize, count: usize) {
        let old_mu = self.mu[at][at - 1];
        let before = self.squared_lengths[at - 1];
        let after = self.if_swapped(at);
        let new_mu = old_mu * before / after;

        // The two lengths keep their product, as the lattice keeps its volume.
        self.squared_lengths[at] = before * self.squared_lengths[at] / after;
        self.squared_lengths[at - 1] = after;

        self.mu.swap(at - 1, at);
        self.mu[at - 1][at - 1] = 0.0;
        self.mu[at][at - 1] = new_mu;

        for later in &mut self.mu[at + 1..count] {
            let kept = later[at];
            later[at] = later[at - 1] - old_mu * kept;
            later[at - 1] = kept + new_mu * later[at];
        }
    }
}
