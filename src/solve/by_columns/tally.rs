//! Takes the steps, and counts the assignments that lead to each state.

use std::mem::take;

use fnv::FnvHashMap;
use itertools::Itertools;
use num_bigint::BigUint;

use super::steps::{Carry, Step, Steps, TAKEN};
use crate::budget::{End, Meter};
use crate::digit::DigitSet;
use crate::model::{Model, Unknown};
use crate::puzzle::{Letter, Relation};

/// The number of assignments that lead to each state.
type Ways = FnvHashMap<Box<[i64]>, BigUint>;

/// The model's unknowns, once for each way to give the `pinned` letters one digit each.
pub(super) fn passes(model: &Model, pinned: &[Letter]) -> impl Iterator<Item = Vec<Unknown>> {
    let choices = pinned.iter().map(|&letter| model.domain(letter).iter());
    choices.multi_cartesian_product().map(move |digits| {
        let mut unknowns = model.unknowns.clone();
        for (letter, digit) in pinned.iter().zip(digits) {
            unknowns[letter.index()].domain = DigitSet::only(digit);
        }
        unknowns
    })
}

/// The number of solutions within the domains of `unknowns`.
pub(super) fn pass(
    steps: &Steps,
    unknowns: &[Unknown],
    base: u32,
    meter: &mut Meter,
) -> Result<BigUint, End> {
    let mut state = vec![0; steps.slots];
    let mut before = Ways::from_iter([(state.as_slice().into(), BigUint::from(1u8))]);

    for &step in &steps.list {
        let mut after = Ways::default();
        for (from, ways) in before {
            let mut reached = 0;
            state.copy_from_slice(&from);
            follow(step, &mut state, unknowns, base.into(), |state| {
                reached += 1;
                match after.get_mut(state) {
                    Some(sum) => *sum += &ways,
                    None => drop(after.insert(state.into(), ways.clone())),
                }
            });

            meter.visit(reached)?;
            meter.spend((reached + 1) * steps.slots)?;
        }
        before = after;
    }
    Ok(before.into_values().sum())
}

/// Calls `reach` with each state that `step` leads to from `state`.
fn follow(
    step: Step,
    state: &mut [i64],
    unknowns: &[Unknown],
    base: i64,
    mut reach: impl FnMut(&[i64]),
) {
    match step {
        Step::Choose { letter, addend, keep } => {
            let Unknown { domain, exclusive } = unknowns[letter.index()];
            let taken = DigitSet(state[TAKEN].cast_unsigned());
            let open = if exclusive { domain - taken } else { domain };
            let sum = addend.map_or(0, |addend| state[addend.total]);

            for digit in open.iter() {
                if exclusive {
                    state[TAKEN] = (taken | DigitSet::only(digit)).0.cast_signed();
                }
                if let Some(addend) = addend {
                    state[addend.total] = sum + addend.coefficient * digit.value();
                }
                if let Some(keep) = keep {
                    state[keep] = digit.value();
                }
                reach(state);
            }
        }
        Step::Recall { kept, addend, is_last } => {
            let digit = if is_last { take(&mut state[kept]) } else { state[kept] };
            state[addend.total] += addend.coefficient * digit;
            reach(state);
        }
        Step::Carry(carry) => {
            if end_column(carry, state, base) {
                reach(state);
            }
        }
        Step::ForgetTaken => {
            state[TAKEN] = 0;
            reach(state);
        }
    }
}

/// Leaves the carry in `state`, and says whether the constraint can still hold.
fn end_column(carry: Carry, state: &mut [i64], base: i64) -> bool {
    let total = state[carry.total] + carry.constant;
    let leaves_digit = total.rem_euclid(base) != 0;
    if leaves_digit && carry.relation == Relation::Equal {
        return false;
    }

    state[carry.total] = total.div_euclid(base);
    if let Some(nonzero) = carry.nonzero {
        state[nonzero] |= i64::from(leaves_digit);
    }
    if !carry.is_last {
        return true;
    }

    // The digits left behind are not negative, and are together worth less than one last carry.
    let last_carry = take(&mut state[carry.total]);
    let nonzero = carry.nonzero.map_or(0, |slot| take(&mut state[slot]));
    carry.relation.accepts(last_carry.cmp(&0).then(nonzero.cmp(&0)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::Budget;

    #[test]
    fn passes_add_up_to_the_count_whichever_letters_are_pinned() {
        let model = Model::new(&"FOU? = TWO + TWO".parse().unwrap()).unwrap();
        let steps = Steps::new(&model, 0).unwrap();
        let mut meter = Meter::new(Budget::default());

        let is_solution = |two: &u32| {
            let digits = format!("{two}{}", 2 * two).into_bytes();
            matches!(digits[..], [t, w, o, f, again, u, _] if again == o && [t, w, o, f, u].iter().all_unique())
        };
        let expected = (100..1000).filter(is_solution).count();

        for pinned in model.letters().powerset().filter(|pinned| pinned.len() <= 2) {
            let count = |unknowns: Vec<_>| pass(&steps, &unknowns, model.base, &mut meter).unwrap();
            assert_eq!(passes(&model, &pinned).map(count).sum::<BigUint>(), expected.into());
        }
    }
}
