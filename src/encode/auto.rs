//! What `sum=auto`, `distinct=auto` and `lattice=auto` choose. The thresholds come from
//! `docs/study.md`.

use std::fmt;

use itertools::Itertools;

use super::distinct::{self, Distinct};
use super::lattice::Lattice;
use super::method::Method;
use super::sum::{self, Sum};
use crate::model::lattice::Bounded;
use crate::model::{Form, Model};

/// One method for small bases, and one for large. The first grows with the square of the base, and
/// soon costs more to load than it saves.
pub(crate) struct ByBase<M> {
    small: M,
    large: M,
    least_large_base: u32,
}

pub(crate) const SUM: ByBase<Sum> =
    ByBase { small: sum::TOTALIZER, large: sum::RADIX, least_large_base: 15 };

pub(crate) const DISTINCT: ByBase<Distinct> =
    ByBase { small: distinct::PAIRWISE, large: distinct::PRODUCT, least_large_base: 20 };

/// A column of this many letters, as written, has three addends. Shorter columns propagate well
/// enough that the lattice's equations cost more to load than they save.
const LEAST_TALL_COLUMN: usize = 4;
/// They pay there all the same if the coefficients leave only this many points…
const FEW_POINTS: f64 = 16_384.0;
/// …from this base up.
const LEAST_BASE_FOR_SHORT_COLUMNS: u32 = 12;
/// A coefficient with more values than this means that the equations say little. Solutions are then
/// many, and the columns find them sooner alone.
const MOST_VALUES: i64 = 12;
/// A letter's equation grows with the square of its span.
const WIDEST_SPAN: i64 = 200;

/// What `lattice=auto` does with a lattice once it is known.
pub(super) fn lattice(model: &Model, lattice: &Bounded) -> Lattice {
    let Bounded::Points { origin, directions } = lattice else { return Lattice::On };

    let is_tall = |form: &Form| {
        let letters = form.terms.iter().filter(|term| term.letter.is_some());
        letters.counts_by(|term| term.place).into_values().any(|count| count >= LEAST_TALL_COLUMN)
    };

    // How far all the rows together can move a letter.
    let span = |at: usize| directions.iter().map(|it| it.row[at].abs() * it.range.width()).sum();
    let is_small = directions.iter().all(|it| it.range.width() < MOST_VALUES)
        && (0..origin.len()).map(span).all(|span: i64| span <= WIDEST_SPAN);

    let points: f64 = directions.iter().map(|it| (it.range.width() + 1) as f64).product();
    let is_tiny = points <= FEW_POINTS && model.base >= LEAST_BASE_FOR_SHORT_COLUMNS;

    let pays = is_small && (is_tiny || model.equations().any(is_tall));
    if pays { Lattice::On } else { Lattice::Bounds }
}

impl<M: Copy> ByBase<M> {
    pub fn choose(&self, base: u32) -> M {
        if base < self.least_large_base { self.small } else { self.large }
    }
}

impl<F> fmt::Display for ByBase<Method<F>> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ByBase { small, large, least_large_base } = self;
        write!(f, "{}, or {} from base {least_large_base} up", small.name, large.name)
    }
}
