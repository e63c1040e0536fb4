//! Folds a form's columns into one weight for each letter.
//!
//! A weight is as long as the words, so all of them together can be a thousand times the size of
//! the puzzle. Their signs and the form's range are found without building them.

use std::cmp::Ordering;
use std::ops::Add;

use itertools::Itertools;

use super::form::{Extent, Form, Term};
use super::interval::Interval;
use super::number::Number;
use crate::budget::{Budget, End};
use crate::digit::DigitSet;
use crate::puzzle::Letter;

/// A form of up to this many columns is folded in one pass, into a table of its letters.
const SHORT: usize = 32;
/// Such a table may have this many places even if most stay empty.
const SMALL_TABLE: usize = 65;
/// Bits of weights that take no noticeable time or memory to build.
const CHEAP_BITS: u64 = 1 << 23;

/// A [`Form`] with each letter's columns folded into one signed weight.
pub(crate) struct Weights<T> {
    /// The letters whose weight is not zero, in their order.
    pub letters: Vec<(Letter, T)>,
    pub constant: T,
}

impl<T: Number> Weights<T> {
    /// The range of the value, with each letter anywhere in its domain.
    pub fn range(&self, domain: impl Fn(Letter) -> DigitSet) -> Interval<T> {
        let parts = self.letters.iter().map(|(letter, own)| Interval::scaled(own, domain(*letter)));
        parts.fold(Interval::point(self.constant.clone()), Add::add)
    }

    /// The sum of the magnitudes of the weights and the constant.
    pub fn mass(&self) -> T {
        self.letters.iter().fold(self.constant.abs(), |mass, (_, weight)| mass + weight.abs())
    }
}

impl Form {
    /// Folds the columns into weights. `T` must hold [`Form::bits`].
    pub(crate) fn weights<T: Number>(&self, base: u32) -> Weights<T> {
        self.weights_within(base, Budget::default()).expect("the default budget never runs out")
    }

    /// [`Form::weights`], unless the budget runs out first.
    pub(crate) fn weights_within<T: Number>(
        &self,
        base: u32,
        budget: Budget,
    ) -> Result<Weights<T>, End> {
        self.fold(base, self.extent(), budget)
    }

    /// The weights, if a machine integer holds twice their total.
    #[inline(always)]
    pub(crate) fn small_weights(&self, base: u32) -> Option<Weights<i64>> {
        let extent = self.extent();
        (extent.bits(base) < 63).then(|| self.fold(base, extent, Budget::default()).ok())?
    }

    #[inline(always)]
    fn fold<T: Number>(
        &self,
        base: u32,
        extent: Extent,
        budget: Budget,
    ) -> Result<Weights<T>, End> {
        if extent.width <= SHORT && extent.slots <= self.terms.len().max(SMALL_TABLE) {
            Ok(self.short_weights(base, extent))
        } else {
            self.long_weights(base, extent, budget)
        }
    }

    fn long_weights<T: Number>(
        &self,
        base: u32,
        extent: Extent,
        budget: Budget,
    ) -> Result<Weights<T>, End> {
        budget.check()?;
        let halver = Halver::new(base, extent.width, extent.mass);
        let mut weights = Weights { letters: Vec::new(), constant: T::zero() };
        for terms in self.by_letter().chunk_by(|a, b| a.letter == b.letter) {
            budget.check()?;
            let total: T = halver.total(terms);
            match terms[0].letter {
                None => weights.constant = total,
                Some(_) if total.is_zero() => {}
                Some(letter) => weights.letters.push((letter, total)),
            }
        }
        Ok(weights)
    }

    /// Whether the weights are small enough to build for something that can be done without.
    pub(crate) fn is_cheap_to_fold(&self, base: u32) -> bool {
        self.extent().slots.min(self.terms.len()) as u64 * self.bits(base) <= CHEAP_BITS
    }

    /// The letters whose weight is not zero, in their order, and how it compares with zero.
    pub(crate) fn signs(&self, base: u32) -> Vec<(Letter, Ordering)> {
        // Weights that fit a machine integer are quicker to build than the terms are to sort.
        if let Some(weights) = self.small_weights(base) {
            let letters = weights.letters.into_iter();
            return letters.map(|(letter, weight)| (letter, weight.cmp(&0))).collect();
        }

        let terms = self.by_letter();
        let letters = terms.chunk_by(|a, b| a.letter == b.letter);
        let signs = letters.filter_map(|terms| Some((terms[0].letter?, sign(terms, base))));
        signs.filter(|(_, sign)| sign.is_ne()).collect()
    }

    /// The range of the value, with each letter anywhere in its domain.
    pub(crate) fn range<T: Number>(
        &self,
        base: u32,
        domain: impl Fn(Letter) -> DigitSet,
    ) -> Interval<T> {
        let width = self.width();
        if width <= SHORT {
            return self.weights(base).range(domain);
        }

        // Each end of the range is the value under one assignment, which the signs give.
        let signs = self.signs(base);
        let end = |towards: Ordering| {
            let mut digits = vec![0; self.extent().slots];
            for &(letter, sign) in &signs {
                let domain = domain(letter);
                let digit = if sign == towards { domain.highest() } else { domain.lowest() };
                digits[letter.index()] = digit.value();
            }

            let mut value = Form::constant(std::iter::repeat_n(0, width));
            for term in &self.terms {
                let digit = term.letter.map_or(1, |letter| digits[letter.index()]);
                value.terms[term.place as usize].coefficient += term.coefficient * digit;
            }
            Halver::new(base, width, value.mass()).total(&value.terms)
        };
        Interval { low: end(Ordering::Less), high: end(Ordering::Greater) }
    }

    /// The merged terms: the constants and then each letter's, from the units up.
    fn by_letter(&self) -> Vec<Term> {
        let mut terms = self.merged().terms;
        terms.sort_by_key(Term::slot);
        terms
    }

    #[inline(always)]
    fn short_weights<T: Number>(&self, base: u32, extent: Extent) -> Weights<T> {
        let mut powers: [T; SHORT] = std::array::from_fn(|_| T::one());
        (1..extent.width)
            .for_each(|at| powers[at] = powers[at - 1].clone() * i64::from(base).into());

        let mut constant = T::zero();
        let mut letters = Letter::all(extent.slots - 1).map(|it| (it, T::zero())).collect_vec();
        for term in &self.terms {
            let total = term.letter.map_or(&mut constant, |letter| &mut letters[letter.index()].1);
            *total += powers[term.place as usize].clone() * term.coefficient.into();
        }

        letters.retain(|(_, weight)| !weight.is_zero());
        Weights { letters, constant }
    }
}

/// How the total of `terms`, which come from the units up, compares with zero.
fn sign(terms: &[Term], base: u32) -> Ordering {
    // Horner's rule. A total that saturates is far beyond what the columns below could undo.
    let mut total = 0i128;
    let mut above = terms.last().map_or(0, |term| term.place);
    for term in terms.iter().rev() {
        let shift = i128::from(base).saturating_pow(above - term.place);
        total = total.saturating_mul(shift).saturating_add(term.coefficient.into());
        above = term.place;
    }
    total.cmp(&0)
}

/// Adds up terms by halves, which keeps the cost of a long word near that of one multiplication.
struct Halver<T> {
    /// The value of each place in a run of columns whose total fits a machine integer.
    places: Vec<i64>,
    /// The base to the power of one such run, of two, of four and so on.
    shifts: Vec<T>,
}

impl<T: Number> Halver<T> {
    /// For terms in `width` columns, with a [`Form::mass`] of up to `mass`.
    fn new(base: u32, width: usize, mass: u64) -> Halver<T> {
        let base = i64::from(base);
        let room = i64::MAX / (mass as i64 + 1);
        let next = |place: &i64| place.checked_mul(base).filter(|&next| next <= room);
        let places = std::iter::successors(Some(1), next).collect_vec();

        let mut shifts: Vec<T> = Vec::new();
        while places.len() << shifts.len() < width {
            shifts.push(match shifts.last() {
                Some(shift) => shift.clone() * shift.clone(),
                None => num_traits::pow(T::from(base), places.len()),
            });
        }
        Halver { places, shifts }
    }

    /// `Σ coefficient × base^place`, for terms that come from the units up.
    fn total(&self, terms: &[Term]) -> T {
        self.part(terms, 0, &self.shifts)
    }

    /// The total of terms from column `start` on, in as many columns as `shifts` reach.
    fn part(&self, terms: &[Term], start: usize, shifts: &[T]) -> T {
        let Some((shift, smaller)) = shifts.split_last().filter(|_| !terms.is_empty()) else {
            let value = |term: &Term| term.coefficient * self.places[term.place as usize - start];
            return terms.iter().map(value).sum::<i64>().into();
        };

        let middle = start + (self.places.len() << smaller.len());
        let (low, high) = terms.split_at(terms.partition_point(|t| (t.place as usize) < middle));
        let low = self.part(low, start, smaller);
        if high.is_empty() { low } else { low + self.part(high, middle, smaller) * shift.clone() }
    }
}

#[cfg(test)]
mod tests {
    use num_bigint::BigInt;
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const LETTERS: u16 = 4;

    /// Terms, some with a partner in the next column that cancels them exactly.
    fn form(base: u32) -> impl Strategy<Value = Form> {
        let coefficient = prop_oneof![-3..=3i64, -(1i64 << 30)..1 << 30];
        let term = (0..150u32, prop::option::of(0..LETTERS), coefficient, any::<bool>());
        let terms = move |(place, letter, coefficient, cancels): (u32, Option<u16>, i64, bool)| {
            let upper = Term { place: place + 1, letter: letter.map(Letter), coefficient };
            let lower = Term { place, coefficient: -coefficient * i64::from(base), ..upper };
            std::iter::once(upper).chain(cancels.then_some(lower))
        };
        vec(term, 0..20)
            .prop_map(move |all| Form { terms: all.into_iter().flat_map(terms).collect() })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn weights_signs_and_ranges_are_those_of_the_plain_sum((base, form) in (2..=64u32).prop_flat_map(|base| (Just(base), form(base)))) {
            let total = |letter: Option<Letter>| -> BigInt {
                let terms = form.terms.iter().filter(|term| term.letter == letter);
                terms.map(|term| BigInt::from(base).pow(term.place) * term.coefficient).sum()
            };
            let letters = Letter::all(LETTERS.into()).map(|letter| (letter, total(Some(letter))));
            let letters = letters.filter(|(_, weight)| *weight != BigInt::ZERO).collect_vec();

            let weights = form.weights::<BigInt>(base);
            prop_assert_eq!((&weights.letters, &weights.constant), (&letters, &total(None)));

            let signs = letters.iter().map(|(letter, weight)| (*letter, weight.cmp(&BigInt::ZERO)));
            prop_assert_eq!(form.signs(base), signs.collect_vec());

            let domain = |letter: Letter| DigitSet::between(i64::from(letter.0 % 2), i64::from(base) - 1);
            prop_assert_eq!(form.range(base, domain), weights.range(domain));
        }
    }
}
