//! For each letter, the coefficients that give its interval of digits.
//!
//! Intervals are computed in `f32` and widened by a bound on the rounding error, so they may hold a
//! digit too many but never one too few. Whether a total is zero is decided on integers.

use super::rest::Rest;
use super::sum::{Addend, VectorSum, relative_error};
use crate::digit::DigitSet;

#[derive(Clone, Copy, Default)]
pub(super) struct DigitBounds {
    pub weight: i64,
    pub domain: DigitSet,
    pub exclusive: bool,
    /// Whether totals here may not fit in 32 bits, so that their `f32` copy must be used.
    pub rough: bool,
    /// The first digit, and the one after the last, are the integer parts of
    /// `scale × total + fixed + top × t + bottom × b`, where `t` and `b` are the largest and the
    /// smallest free digit.
    pub scale: f32,
    pub fixed: [f32; 2],
    pub top: [f32; 2],
    pub bottom: [f32; 2],
}

/// Fills `levels`, and says whether zero is within reach at all.
#[inline(always)]
pub(super) fn plan(sum: &VectorSum, levels: &mut Vec<DigitBounds>) -> bool {
    let letters = sum.addends.len();
    let slack = sum.slack as f64;

    // No part of a total is more than `spread` times its weight.
    let spread = (sum.base as usize + letters) as f64;
    let error = relative_error(letters);
    let mass = sum.addends.iter().map(|addend| addend.weight.abs()).sum::<i64>();
    let largest_total = mass as f64 * spread + sum.constant.abs() as f64 + slack;

    // A total that passed the level above is within reach of zero, but for that level's margin at
    // either end.
    let overshoot = 4.0 * error * largest_total + slack;
    debug_assert!(overshoot < f64::from(i32::MAX), "a leaf's total would not fit 32 bits");

    levels.clear();
    levels.resize(letters, DigitBounds::default());
    let mut rest = Rest::new(slack);
    let mut reach = 0.0;
    for (level, addend) in levels.iter_mut().zip(&sum.addends).rev() {
        let weight = addend.weight as f64;
        reach += weight.abs() * spread;

        // A rough total carries the error of every level above, and an exact one only this level's.
        let rough = reach + overshoot >= f64::from(i32::MAX);
        let magnitude = if rough { 2.0 * largest_total } else { 2.0 * reach + overshoot };
        *level = DigitBounds::new(addend, &rest, rough, error * magnitude);

        rest.include(&weight, addend.unknown());
    }

    let range = rest.range(sum.digits);
    (range.low..=range.high).contains(&(-sum.constant as f64))
}

impl DigitBounds {
    /// The level of `addend`, where a total may be off by `error`.
    #[inline(always)]
    fn new(addend: &Addend, rest: &Rest<f64>, rough: bool, error: f64) -> DigitBounds {
        let every_digit = DigitBounds {
            weight: addend.weight,
            domain: addend.domain,
            exclusive: addend.exclusive,
            rough,
            fixed: [0.0, 64.0],
            ..DigitBounds::default()
        };
        if addend.weight == 0 {
            return every_digit;
        }

        // A digit is the negated total and rest over the weight, so the rest's highest value gives
        // the first digit of a positive weight and the last of a negative one.
        let scale = -1.0 / addend.weight as f64;
        let ends = |highest: f64, lowest: f64| match addend.weight > 0 {
            true => [highest * scale, lowest * scale],
            false => [lowest * scale, highest * scale],
        };
        let single = |[first, last]: [f64; 2]| [first as f32, last as f32];

        // Adding one rounds the first digit up, and steps past the last.
        let margin = error * scale.abs();
        let [first, last] = ends(rest.high, rest.low);
        DigitBounds {
            scale: scale as f32,
            fixed: single([first + 1.0 - margin, last + 1.0 + margin]),
            top: single(ends(rest.plus, rest.minus)),
            bottom: single(ends(rest.minus, rest.plus)),
            ..every_digit
        }
    }
}
