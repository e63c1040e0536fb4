//! Fixed orders of the letters. Every sort is stable, and letters are numbered as they appear.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::model::{Model, Number, Weights};
use crate::puzzle::Letter;

/// An upper bound on the bits of the weights of all forms together.
pub(super) fn weight_bits(model: &Model) -> u64 {
    let largest = model.forms().map(|form| form.bits(model.base)).max().unwrap_or(0);
    largest + u64::from(model.forms().count().next_power_of_two().ilog2())
}

/// By falling |weight|. In a system, a letter's weights in all forms are added.
pub(super) fn by_weight<T: Number>(model: &Model, weights: &[Weights<T>]) -> Vec<Letter> {
    let mut totals = vec![T::zero(); model.unknowns.len()];
    for (letter, weight) in weights.iter().flat_map(|form| &form.letters) {
        totals[letter.index()] += weight.abs();
    }

    model.letters().sorted_by_key(|letter| Reverse(&totals[letter.index()])).collect()
}

/// From the units up, and within a column as the words are written.
pub(super) fn by_column(model: &Model) -> Vec<Letter> {
    let terms = model.forms().flat_map(|form| &form.terms).sorted_by_key(|term| term.place);
    terms.filter_map(|term| term.letter).chain(model.letters()).unique().collect()
}

/// From the letter that is written most often.
pub(super) fn by_frequency(model: &Model) -> Vec<Letter> {
    let mut counts = vec![0; model.unknowns.len()];
    for letter in model.forms().flat_map(|form| &form.terms).filter_map(|term| term.letter) {
        counts[letter.index()] += 1;
    }

    model.letters().sorted_by_key(|letter| Reverse(counts[letter.index()])).collect()
}
