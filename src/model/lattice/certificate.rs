//! Bounds on a lattice's coefficients, proved in integers from a dual basis that may be wrong.
//!
//! Let `x = origin + Σ λₖ × rowₖ`, and let `dⱼ` be any integer vector. Then, exactly,
//!
//! ```text
//! dⱼ · (x − origin) = UNIT × λⱼ + Σₖ eⱼₖ × λₖ,   where eⱼₖ = dⱼ · rowₖ − UNIT × [j = k].
//! ```
//!
//! The digits bound the left side, say by `h`. If every `Σₖ |eⱼₖ|` is at most `e < UNIT`, the
//! equation of the largest `|λ|` shows that it is at most `h / (UNIT − e)`, which in turn bounds the
//! cross terms. So a poor dual gives wide bounds or none, and never wrong ones.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::model::interval::Interval;
use crate::model::problem::Model;
use crate::model::weights::Weights;

/// A dual vector is given in whole multiples of one over this.
pub(super) const UNIT: i128 = 1 << 50;
/// With entries up to these, and up to 2⁷ letters, no sum below passes 2¹²⁶.
const LARGEST_DUAL: u64 = 1 << 60;
const LARGEST_ENTRY: u64 = 1 << 51;

/// A range for each row's coefficient that holds in every assignment of digits in the lattice.
/// `None` if the `duals` are too far from `UNIT` times a dual basis to prove one.
pub(super) fn ranges(
    model: &Model,
    origin: &[i64],
    rows: &[Vec<i64>],
    duals: &[Vec<i64>],
) -> Option<Vec<Interval<i128>>> {
    debug_assert_eq!(rows.len(), duals.len());
    let mut entries = rows.iter().flatten().chain(origin);
    let fits = entries.all(|entry| entry.unsigned_abs() <= LARGEST_ENTRY)
        && duals.iter().flatten().all(|entry| entry.unsigned_abs() <= LARGEST_DUAL);
    if !fits {
        return None;
    }

    let errors = duals.iter().enumerate().map(|(own, dual)| error(dual, own, rows)).collect_vec();
    let worst = errors.iter().copied().max().unwrap_or(0);
    if worst > UNIT / 2 {
        return None;
    }

    let products = duals.iter().map(|dual| product_range(model, origin, dual)).collect_vec();
    let highest = products.iter().map(Interval::magnitude).max().unwrap_or(0);
    let largest_coefficient = highest / (UNIT - worst);

    let range = |(product, error): (Interval<i128>, i128)| {
        let cross_terms = error * largest_coefficient;
        (product + Interval { low: -cross_terms, high: cross_terms }).divided(&UNIT)
    };
    Some(products.into_iter().zip(errors).map(range).collect())
}

/// `Σₖ |eⱼₖ|`, for the dual of the row `own`.
fn error(dual: &[i64], own: usize, rows: &[Vec<i64>]) -> i128 {
    let wanted = |at| if at == own { UNIT } else { 0 };
    rows.iter().enumerate().map(|(at, row)| (dot(dual, row) - wanted(at)).abs()).sum()
}

/// The range of `dual · (x − origin)`, over all assignments `x` of digits.
fn product_range(model: &Model, origin: &[i64], dual: &[i64]) -> Interval<i128> {
    let weighted = model.letters().zip(dual.iter().map(|&weight| i128::from(weight)));
    let letters = weighted
        .filter(|&(_, weight)| weight != 0)
        .sorted_by_key(|(_, weight)| Reverse(weight.abs()))
        .collect();
    model.paired_range(&Weights { letters, constant: -dot(dual, origin) }, None)
}

fn dot(a: &[i64], b: &[i64]) -> i128 {
    a.iter().zip(b).map(|(&a, &b)| i128::from(a) * i128::from(b)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    const ONE: i64 = UNIT as i64;

    /// In `A + B = C`, the coefficients of these rows are A and B.
    fn ranges_by(duals: [[i64; 3]; 2]) -> Option<Vec<Interval<i128>>> {
        let model = Model::new(&"A + B = C".parse().unwrap()).unwrap();
        ranges(&model, &[0; 3], &[vec![1, 0, 1], vec![0, 1, 1]], &duals.map(Vec::from))
    }

    #[test]
    fn an_exact_dual_gives_the_range_of_the_digits() {
        let digits = Interval { low: 0, high: 9 };
        assert_eq!(ranges_by([[ONE, 0, 0], [0, ONE, 0]]), Some(vec![digits; 2]));
    }

    #[test]
    fn a_damaged_dual_is_refused() {
        for first in [[0, 0, 0], [-ONE, 0, 0], [ONE, ONE, 0], [2 * ONE, 0, 0], [i64::MIN, 0, 0]] {
            assert_eq!(ranges_by([first, [0, ONE, 0]]), None, "{first:?}");
        }
    }

    #[test]
    fn a_rough_dual_loses_no_value() {
        // Taken at its word, each would put A below 9.
        for first in [[ONE - 1, 0, 0], [ONE / 4 * 3, 0, 0], [ONE / 8 * 7, -ONE / 4, 0]] {
            let range = ranges_by([first, [0, ONE, 0]]).unwrap()[0];
            assert!(range.contains(&0) && range.contains(&9), "{first:?}: {range:?}");
        }
    }
}
