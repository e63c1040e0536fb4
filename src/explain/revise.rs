//! What one equation says about its unknowns.
//!
//! A few unknowns are tried out, which is exact. More are only compared by size.

use num_integer::Integer;
use smallvec::SmallVec;

use crate::digit::DigitSet;

/// An equation with up to so many unknowns, and combinations of all but the last, is tried out.
const MOST_TRIED: usize = 4;
const MOST_COMBINATIONS: usize = 400;

/// An unknown of an equation.
#[derive(Clone, Copy)]
pub(super) struct Term {
    pub variable: usize,
    pub coefficient: i64,
    /// Never empty.
    pub values: DigitSet,
    /// Whether it must differ from the others that are marked so.
    pub differs: bool,
}

pub(super) type Terms = SmallVec<[Term; 8]>;

impl Term {
    /// The least and the most that it adds.
    fn range(&self) -> (i64, i64) {
        let first = self.coefficient * self.values.lowest().value();
        let last = self.coefficient * self.values.highest().value();
        (first.min(last), first.max(last))
    }

    fn avoiding(&self, used: DigitSet) -> DigitSet {
        if self.differs { self.values - used } else { self.values }
    }
}

/// How hard the equation is to see through: the number of unknowns to juggle.
pub(super) fn effort(terms: &[Term]) -> usize {
    if terms.len() > MOST_TRIED {
        return MOST_TRIED + 1;
    }

    let sizes = terms.iter().map(|term| term.values.len());
    let largest = sizes.clone().max().unwrap_or(1);
    let is_small = sizes.product::<usize>() <= MOST_COMBINATIONS * largest;
    if is_small { terms.len() } else { MOST_TRIED + 1 }
}

/// Leaves each term the values with which the terms and `constant` can add up to 0. Returns
/// whether they can at all.
pub(super) fn revise(terms: &mut [Term], constant: i64) -> bool {
    if effort(terms) > MOST_TRIED {
        return bound(terms, constant);
    }

    let mut kept = [DigitSet::EMPTY; MOST_TRIED];
    let holds = try_out(terms, -constant, DigitSet::EMPTY, &mut kept);
    for (term, values) in terms.iter_mut().zip(kept) {
        term.values = values;
    }
    holds
}

/// Each unknown must make up for the least and the most that the others can add.
fn bound(terms: &mut [Term], constant: i64) -> bool {
    let ranges = terms.iter().map(Term::range);
    let (low, high) = ranges.fold((constant, constant), |sum, own| (sum.0 + own.0, sum.1 + own.1));
    if low > 0 || high < 0 {
        return false;
    }

    terms.iter_mut().all(|term| {
        let own = term.range();
        if own.1 - own.0 <= high.min(-low) {
            return true;
        }

        let least = own.1 - high;
        let most = own.0 - low;
        let (from, to) = if term.coefficient > 0 { (least, most) } else { (most, least) };
        let from = Integer::div_ceil(&from, &term.coefficient);
        let to = Integer::div_floor(&to, &term.coefficient);
        term.values = term.values & DigitSet::between(from, to);
        !term.values.is_empty()
    })
}

/// Whether the terms can make `total` without the `used` digits. Adds the values that do to `kept`.
fn try_out(terms: &[Term], total: i64, used: DigitSet, kept: &mut [DigitSet]) -> bool {
    match terms {
        [] => total == 0,
        [last] if last.coefficient.abs() == 1 => {
            let value = total * last.coefficient;
            let found = last.avoiding(used) & shifted(DigitSet::ZERO, value);
            kept[0] = kept[0] | found;
            !found.is_empty()
        }
        [a, b] if a.coefficient.abs() == 1 && b.coefficient.abs() == 1 => {
            try_pair(a, b, total, used, kept)
        }
        [first, rest @ ..] => {
            let mut found = DigitSet::EMPTY;
            for value in first.avoiding(used).iter() {
                let only = DigitSet::only(value);
                let used = if first.differs { used | only } else { used };
                if try_out(rest, total - first.coefficient * value.value(), used, &mut kept[1..]) {
                    found = found | only;
                }
            }
            kept[0] = kept[0] | found;
            !found.is_empty()
        }
    }
}

/// [`try_out`] for a sum or a difference of two, where one set of values is the other moved along.
fn try_pair(a: &Term, b: &Term, total: i64, used: DigitSet, kept: &mut [DigitSet]) -> bool {
    let total = total * a.coefficient;
    let differ = a.differs && b.differs;
    let mut firsts = a.avoiding(used);

    let seconds = if a.coefficient == b.coefficient {
        let partners = |set: DigitSet| shifted(DigitSet(set.0.reverse_bits()), total - 63);
        if differ && total % 2 == 0 {
            firsts = firsts - shifted(DigitSet::ZERO, total / 2);
        }
        firsts = firsts & partners(b.avoiding(used));
        partners(firsts)
    } else if differ && total == 0 {
        return false;
    } else {
        firsts = firsts & shifted(b.avoiding(used), total);
        shifted(firsts, -total)
    };

    kept[0] = kept[0] | firsts;
    kept[1] = kept[1] | seconds;
    !firsts.is_empty()
}

/// Each value plus `by`, as far as it is still from 0 to 63.
fn shifted(set: DigitSet, by: i64) -> DigitSet {
    match by {
        0..64 => DigitSet(set.0 << by),
        -63..0 => DigitSet(set.0 >> -by),
        _ => DigitSet::EMPTY,
    }
}
