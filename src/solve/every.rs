//! Every value, by listing solutions while they bring new ones, and then searching the gaps.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use itertools::{Itertools, chain};

use super::rounds::{Findings, Rounds};
use crate::budget::End;
use crate::check::value::Fraction;
use crate::error::{Error, Result};
use crate::limits;
use crate::puzzle::Relation;

/// The values strictly between two others. `None` is no bound.
type Gap = (Option<Fraction>, Option<Fraction>);

/// A round takes up to `patience` solutions for each gap that it would leave.
pub(super) fn search(rounds: &mut Rounds, patience: u64) -> Result<Findings> {
    let mut list = Vec::new();
    let mut witness = None;
    let mut bytes = 0;

    let mut gaps: Vec<Gap> = vec![(None, None)];
    while let Some((low, high)) = gaps.pop() {
        let above = low.clone().map(|low| (Relation::Greater, low));
        let below = high.clone().map(|high| (Relation::Less, high));

        let mut found = BTreeSet::new();
        let mut seen = 0;
        let end = rounds.search(&chain(above, below).collect_vec(), &mut |solution, value| {
            if let Some(value) = value.filter(|value| !found.contains(value)) {
                witness.get_or_insert_with(|| solution.digits().to_vec());
                bytes += size(&value);
                found.insert(value);
            }

            seen += 1;
            let pays = seen < patience.saturating_mul(found.len() as u64 + 1);
            if pays && bytes <= limits::SEARCH_BYTES {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        })?;
        limits::check_search_bytes(bytes).map_err(|error| {
            Error::Limit(format!("the expression has too many values: {error}"))
        })?;

        if end == End::Stopped {
            let fences = chain!([low], found.iter().cloned().map(Some), [high]);
            gaps.extend(fences.tuple_windows::<Gap>());
        }
        list.extend(found);
        if end.is_undecided() {
            break;
        }
    }

    list.sort();
    Ok(Findings { list, witness })
}

/// Roughly the bytes that a value takes, with as much again for its place in a tree.
fn size(value: &Fraction) -> u64 {
    let bits = value.numer().bits() + value.denom().bits();
    2 * size_of::<Fraction>() as u64 + bits / u64::from(u8::BITS)
}
