//! Vectors of a fixed number of lanes, in loops that the compiler turns into vector instructions.

/// Integers below this are exact in an `f64`, and so is the step that led from one to another.
pub(super) const EXACT: f64 = (1u64 << 51) as f64;

/// `row -= times × other`
#[inline(always)]
pub(super) fn subtract<const N: usize>(row: &mut [f64; N], times: f64, other: &[f64; N]) {
    (0..N).for_each(|lane| row[lane] -= times * other[lane]);
}

/// `N` is a multiple of four.
#[inline(always)]
pub(super) fn dot<const N: usize>(a: &[f64; N], b: &[f64; N]) -> f64 {
    const { assert!(N.is_multiple_of(4)) };

    // Floating-point sums may not be regrouped, so the four partial sums are spelled out.
    let mut sums = [0.0; 4];
    for (a, b) in a.as_chunks::<4>().0.iter().zip(b.as_chunks::<4>().0) {
        (0..4).for_each(|lane| sums[lane] += a[lane] * b[lane]);
    }
    (sums[0] + sums[2]) + (sums[1] + sums[3])
}

/// The largest magnitude that each lane has held, which tells whether any integer was rounded.
pub(super) struct Peak<const N: usize>([f64; N]);

impl<const N: usize> Peak<N> {
    pub const ZERO: Peak<N> = Peak([0.0; N]);

    /// [`subtract`] for integers.
    #[inline(always)]
    pub fn subtract(&mut self, row: &mut [f64; N], times: f64, other: [f64; N]) {
        subtract(row, times, &other);

        // Unlike `f64::max`, this is one instruction, and it keeps a NaN.
        for (peak, value) in self.0.iter_mut().zip(row) {
            *peak = if *peak > value.abs() { *peak } else { value.abs() };
        }
    }

    #[inline(always)]
    pub fn is_exact(&self) -> bool {
        self.0.iter().all(|&peak| peak < EXACT)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_peak_remembers_an_integer_that_was_rounded() {
        let mut peak = Peak::ZERO;
        let mut row = [1.0, 0.0, 0.0, 0.0];

        peak.subtract(&mut row, -1e6, [1e6; 4]);
        assert!(peak.is_exact());

        // The 1 is lost on the way up, and the way back ends among small numbers.
        peak.subtract(&mut row, -1e9, [1e9; 4]);
        peak.subtract(&mut row, 1e9, [1e9; 4]);
        assert!(row[0] == row[1] && !peak.is_exact());
    }
}
