//! Builds the lattice of linear equations, a few columns at a time.
//!
//! Each batch of columns must add up to a multiple of its place value, which passes on as a carry.
//! Reducing the basis after each batch keeps its numbers small, however long the words are.

use super::basis::{Basis, Cuts};
use super::reduce::Strength;
use super::sphere::Sphere;
use super::vector::{EXACT, dot};
use crate::budget::Budget;
use crate::model::form::{Form, Term};
use crate::model::problem::Model;

/// The place value of a batch of columns stays within this, which leaves about half of the exact
/// bits to the coefficients and the rows.
const BATCH_VALUE: f64 = (1u64 << 27) as f64;
/// Up to this many batches, passing over all terms for each costs less than sorting them.
const UNSORTED_BATCHES: usize = 4;

impl<const N: usize> Basis<N> {
    /// The reduced lattice of the model's linear equations, whose letters must be distinct. `None`
    /// if the budget ran out, or if the numbers would not stay exact.
    #[inline(always)]
    pub fn of(model: &Model, budget: Budget) -> Option<Basis<N>> {
        Basis::with_cuts(model, budget, Cuts::Rounded)
    }

    #[inline(always)]
    pub(super) fn with_cuts(model: &Model, budget: Budget, cuts: Cuts) -> Option<Basis<N>> {
        debug_assert!(model.is_distinct());
        let mut basis = Basis::unconstrained(Sphere::new(model));

        let settled = model.letters().filter_map(|letter| {
            Some((letter.index(), f64::from(model.domain(letter).single()?.0)))
        });
        let digit_sum = basis.sphere.digit_sum.map(|sum| (model.unknowns.len(), sum));
        for (lane, value) in settled.chain(digit_sum) {
            let mut weights = [0.0; N];
            weights[lane] = 1.0;
            basis.impose(&weights, -value, None)?;
        }

        for form in model.equations() {
            basis.impose_columns(form, model.base, budget, cuts)?;
            if basis.empty {
                break;
            }
            basis.reduce_with(Strength::Quick, cuts)?;
        }
        Some(basis)
    }

    #[inline(always)]
    fn impose_columns(&mut self, form: &Form, base: u32, budget: Budget, cuts: Cuts) -> Option<()> {
        let next_power = |power: &f64| Some(power * f64::from(base)).filter(|&p| p <= BATCH_VALUE);
        let powers: Vec<f64> = std::iter::successors(Some(1.0), next_power).collect();
        let batch = powers.len() - 1;
        let width = form.width();

        let sorted = (width > UNSORTED_BATCHES * batch).then(|| form.merged());
        let mut terms = &sorted.as_ref().unwrap_or(form).terms[..];

        // No carry comes into the units.
        self.rows.iter_mut().chain([&mut self.origin]).for_each(|row| row[N - 1] = 0.0);

        for start in (0..width).step_by(batch) {
            let within = |term: &&Term| (start..start + batch).contains(&(term.place as usize));
            let mut these = terms;
            if sorted.is_some() {
                (these, terms) = terms.split_at(terms.iter().take_while(within).count());
            }
            let (weights, constant) = weigh::<N>(these.iter().filter(within), &powers, start)?;

            // The last batch has no carry out.
            let modulus = (start + batch < width).then_some(powers[batch]);
            if self.impose(&weights, constant, modulus)? {
                budget.check().ok()?;
                if modulus.is_some() {
                    self.reduce_with(Strength::Quick, cuts)?;
                }
            }
            if self.empty {
                break;
            }
        }
        Some(())
    }

    /// Keeps the points where `weights · point + constant` is zero, or a multiple of `modulus`,
    /// whose quotient becomes the carry. Says whether the rows changed.
    #[inline(always)]
    fn impose(&mut self, weights: &[f64; N], constant: f64, modulus: Option<f64>) -> Option<bool> {
        // A row's value uses up its carry.
        let take = |row: &mut [f64; N]| {
            let value = dot(weights, row);
            let mass = (0..N).fold(0.0, |mass: f64, lane| mass + (weights[lane] * row[lane]).abs());
            row[N - 1] = 0.0;
            (mass < EXACT).then_some(value)
        };

        let mut left = take(&mut self.origin)? + constant;
        let mut values = [0.0; N];
        for (value, row) in values.iter_mut().zip(&mut self.rows) {
            *value = take(row)?;
        }
        let changes = values.iter().any(|&value| value != 0.0);

        if let Some(modulus) = modulus {
            values[self.rows.len()] = -modulus;
            self.rows.push(std::array::from_fn(|lane| f64::from(lane == N - 1)));
        }

        // Euclid's algorithm on many numbers: the largest is reduced by the second largest, which
        // keeps the multipliers small. It leaves one row with a value, and that row must go.
        while let [Some(large), second] = two_largest(&values[..self.rows.len()]) {
            let pivot = second.unwrap_or(large);
            let row = self.rows[pivot];

            let times = (left / values[pivot]).round_ties_even();
            left -= times * values[pivot];
            self.peak.subtract(&mut self.origin, times, row);
            if second.is_none() {
                self.rows.remove(large);
                break;
            }

            let times = (values[large] / values[pivot]).round_ties_even();
            values[large] -= times * values[pivot];
            self.peak.subtract(&mut self.rows[large], times, row);
        }

        // What the greatest common divisor leaves of the origin's value, no point can cancel.
        self.empty |= left != 0.0;
        self.peak.is_exact().then_some(changes)
    }
}

/// The weight of each lane, and the constant, in a batch of columns from the place `start`.
#[inline(always)]
fn weigh<'a, const N: usize>(
    terms: impl Iterator<Item = &'a Term>,
    powers: &[f64],
    start: usize,
) -> Option<([f64; N], f64)> {
    // The last lane gathers the constant, and then stands for the carry in.
    let mut weights = [0.0; N];
    let mut mass = 0.0;
    for term in terms {
        let part = term.coefficient as f64 * powers[term.place as usize - start];
        weights[term.letter.map_or(N - 1, |letter| letter.index())] += part;
        mass += part.abs();
    }

    let constant = std::mem::replace(&mut weights[N - 1], 1.0);
    (mass < EXACT).then_some((weights, constant))
}

/// The places of the two largest magnitudes that are not zero.
#[inline(always)]
fn two_largest(values: &[f64]) -> [Option<usize>; 2] {
    // The bits of a magnitude order as it does, and its lowest ones can carry its place.
    const PLACE: u64 = 0x7f;
    debug_assert!(values.len() as u64 <= PLACE);

    let mut large = 0;
    let mut second = 0;
    for (at, value) in values.iter().enumerate() {
        let key = (value.abs().to_bits() & !PLACE) | at as u64;
        second = second.max(large.min(key));
        large = large.max(key);
    }
    [large, second].map(|key: u64| (key > PLACE).then_some((key & PLACE) as usize))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Letter;

    /// Every integer for each of three letters.
    fn three_letters() -> Basis<8> {
        let model = Model::new(&"A + B = C".parse().unwrap()).unwrap();
        Basis::unconstrained(Sphere::new(&model))
    }

    fn lanes(values: [f64; 3]) -> [f64; 8] {
        std::array::from_fn(|lane| values.get(lane).copied().unwrap_or(0.0))
    }

    #[test]
    fn a_batch_whose_weights_would_be_rounded_is_refused() {
        let batch = |coefficient| {
            let terms = [(coefficient, 1), (1, 0)].map(|(coefficient, place)| Term {
                place,
                letter: Some(Letter(0)),
                coefficient,
            });
            weigh::<8>(terms.iter(), &[1.0, 10.0], 0).map(|(weights, _)| weights[0])
        };

        assert_eq!(batch(1 << 40), Some(10.0 * (1u64 << 40) as f64 + 1.0));
        assert_eq!(batch(1 << 50), None);
    }

    #[test]
    fn a_row_whose_value_would_be_rounded_is_refused() {
        // The true value is 1, and the rounded one is 0.
        let big = (1u64 << 30) as f64;
        let mut basis = three_letters();
        basis.rows = vec![lanes([big + 1.0, big, 0.0])];

        assert_eq!(basis.impose(&lanes([big + 1.0, -(big + 2.0), 0.0]), 0.0, None), None);
    }

    #[test]
    fn a_step_of_euclid_that_would_be_rounded_is_refused() {
        let big = (1u64 << 30) as f64 + 1.0;
        let mut basis = three_letters();
        basis.rows = vec![lanes([1.0, 0.0, big]), lanes([0.0, 1.0, 1.0])];

        assert_eq!(basis.impose(&lanes([1.0, big, 0.0]), 0.0, None), None);
    }

    #[test]
    fn a_reduction_that_would_be_rounded_is_refused() {
        let mut basis = three_letters();
        assert!(basis.reduce(Strength::Quick).is_some());

        basis.peak.subtract(&mut [0.0; 8], EXACT, [1.0; 8]);
        assert!(basis.reduce(Strength::Quick).is_none());
    }
}
