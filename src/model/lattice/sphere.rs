//! A sphere that holds every assignment of digits.
//!
//! Measure digits from their mean. The squares of all the digits add up to a known number. If `k`
//! digits stay unused and the letters add up to `s`, the unused ones add up to `−s`, and being
//! different their squares add up to at least `s²/k + k(k² − 1)/12`. So the letters, with `s/√k`
//! as one more coordinate, lie within a known radius: exactly on it when `k` is 0 or 1.

use crate::model::problem::Model;

pub(crate) struct Sphere<const N: usize> {
    pub letters: usize,
    /// For each lane its digits, and all ones if it is an exclusive letter.
    pub domains: [u64; N],
    pub exclusive: [u64; N],
    /// The first lanes are the letters, and the next is the sum of the exclusive ones.
    pub centre: [f64; N],
    /// What each lane is multiplied by in a distance.
    pub scale: [f64; N],
    pub squared_radius: f64,
    /// Whether every assignment lies on the surface.
    pub hollow: bool,
    /// The sum of the exclusive letters, if they use every digit.
    pub digit_sum: Option<f64>,
}

impl<const N: usize> Sphere<N> {
    #[inline(always)]
    pub(super) fn new(model: &Model) -> Sphere<N> {
        let digits = model.digits.iter().map(|digit| f64::from(digit.0));
        let total = digits.clone().sum::<f64>();
        let mean = total / model.digits.len() as f64;
        let squares = digits.map(|digit| (digit - mean).powi(2)).sum::<f64>();

        let letters = model.unknowns.len();
        let exclusive = model.exclusive_letters();
        let unused = (model.digits.len() - exclusive) as f64;
        let least_unused_squares = unused * (unused * unused - 1.0) / 12.0;

        let mut sphere = Sphere {
            letters,
            domains: [0; N],
            exclusive: [0; N],
            centre: [0.0; N],
            scale: [0.0; N],
            squared_radius: if exclusive > 0 { squares - least_unused_squares } else { 0.0 },
            hollow: unused <= 1.0 && exclusive > 0 && exclusive == letters,
            digit_sum: (unused == 0.0).then_some(total),
        };

        for (lane, unknown) in model.unknowns.iter().enumerate() {
            sphere.scale[lane] = 1.0;
            sphere.domains[lane] = unknown.domain.0;
            if unknown.exclusive {
                sphere.exclusive[lane] = u64::MAX;
                sphere.centre[lane] = mean;
            } else {
                // A letter that may repeat digits adds its own half-width to the radius.
                let low = f64::from(unknown.domain.lowest().0);
                let high = f64::from(unknown.domain.highest().0);
                sphere.centre[lane] = low.midpoint(high);
                sphere.squared_radius += (high - low).powi(2) / 4.0;
            }
        }

        sphere.centre[letters] = mean * exclusive as f64;
        sphere.scale[letters] = if unused > 0.0 { unused.sqrt().recip() } else { 0.0 };
        sphere
    }
}
