//! Bounds the states before any is made, and weighs the count against a search.
//!
//! Times are nanoseconds, and rough. None of this can change a count.

use num_integer::binomial;

use super::steps::{Addend, LONGEST_REACH, Slot, Step, Steps};
use crate::budget::Budget;
use crate::model::{Model, Unknown};
use crate::puzzle::{Letter, Relation};

/// Bytes for the states before and after a step together.
const MOST_BYTES: f64 = 64e6;
/// Bytes for a state besides its slots and its count: its entry in a hash table that may just have
/// doubled, and the heads of two allocations.
const STATE_BYTES: f64 = 160.0;

/// Nanoseconds to reach a state, besides those for its slots.
const STATE_PRICE: f64 = 30.0;
/// Nanoseconds to hash and compare one slot.
const SLOT_PRICE: f64 = 8.0;
/// Nanoseconds for a search to reach an assignment, if the puzzle is one equation.
const EQUATION_NODE_PRICE: f64 = 1.5;
/// The same for any other puzzle, where the search tests assignments one by one.
const OTHER_NODE_PRICE: f64 = 20.0;

/// A count whose bound is below this is made whatever a search might cost. It mostly takes a
/// fraction of its bound, and then less than choosing a search does.
const NEGLIGIBLE: f64 = 5e4;
/// A search reaches a limit early only if solutions are as many as expected, and there may be none.
/// So a limit is no reason to decline a count that is this cheap.
const CHEAP_DESPITE_LIMIT: f64 = 2e7;
/// Past this, some hours, neither way will finish, and a search has more to show when it is stopped.
const HOPELESS: f64 = 1e13;

/// A count that is cheaper than this does not repay laying out the steps another way.
const WORTH_GATHERING: f64 = 1e6;

/// A way to count.
pub(super) struct Plan {
    pub steps: Steps,
    /// The letters whose digits are tried in separate passes, for the states to fit in memory.
    pub pinned: Vec<Letter>,
    price: f64,
}

/// The cheapest plan, or `None` if a search should count.
pub(super) fn cheapest(model: &Model, limit: Option<u64>, budget: Budget) -> Option<Plan> {
    let plain = Steps::new(model, 0)?;
    let allowance = search_price(model, &plain, limit).clamp(NEGLIGIBLE, HOPELESS);
    let mut best = plan(model, plain, allowance, budget);

    for reach in 1..=LONGEST_REACH {
        let to_beat = best.as_ref().map_or(allowance, |best| best.price);
        if to_beat < WORTH_GATHERING || budget.check().is_err() {
            break;
        }
        best = plan(model, Steps::new(model, reach)?, to_beat, budget).or(best);
    }
    best
}

/// Pins the longest-lived letters until the states fit, unless that costs more than `allowance`.
fn plan(model: &Model, steps: Steps, allowance: f64, budget: Budget) -> Option<Plan> {
    let state_price = STATE_PRICE + SLOT_PRICE * steps.slots as f64;
    let count_bits: f64 = model.unknowns.iter().map(|it| (it.domain.len() as f64).log2()).sum();
    let state_bytes = STATE_BYTES + (steps.slots * size_of::<i64>()) as f64 + count_bits / 8.0;

    let mut pinned = Vec::new();
    let mut passes = 1.0;
    loop {
        let size = Size::of_pass(model, &steps, &pinned);
        let price = passes * size.reached * state_price;
        if price > allowance {
            return None;
        }
        if size.held * state_bytes <= MOST_BYTES {
            return Some(Plan { steps, pinned, price });
        }
        budget.check().ok()?;

        let span = |letter: &Letter| steps.spans[letter.index()];
        let multiplies = |letter: &Letter| {
            span(letter) > 0 && model.domain(*letter).len() > 1 && !pinned.contains(letter)
        };
        let longest = model.letters().filter(multiplies).max_by_key(span)?;
        passes *= model.domain(longest).len() as f64;
        pinned.push(longest);
    }
}

/// What a search is expected to take. It merges nothing, so it meets every partial assignment, of
/// which each column of an equation lets one in `base` through.
fn search_price(model: &Model, steps: &Steps, limit: Option<u64>) -> f64 {
    let mut assignments = 1f64;
    let mut widest = 1f64;
    let mut taken = 0;
    for step in &steps.list {
        match *step {
            Step::Choose { letter, .. } => {
                let Unknown { domain, exclusive } = model.unknowns[letter.index()];
                let open = if exclusive { model.digits.len() - taken } else { domain.len() };
                assignments = (assignments * open.min(domain.len()) as f64).min(f64::MAX);
                taken += usize::from(exclusive);
            }
            Step::Carry(carry) => {
                if carry.relation == Relation::Equal {
                    assignments = (assignments / f64::from(model.base)).max(1.0);
                }
                widest = widest.max(assignments);
            }
            Step::Recall { .. } | Step::ForgetTaken => {}
        }
    }

    let is_one_equation = matches!(&model.constraints[..], [only] if only.as_equation().is_some());
    let node_price = if is_one_equation { EQUATION_NODE_PRICE } else { OTHER_NODE_PRICE };
    let nodes = widest.max(assignments);
    let share = limit.map_or(1.0, |limit| (limit as f64 / assignments).min(1.0));
    (nodes * share * node_price).max((nodes * node_price).min(CHEAP_DESPITE_LIMIT))
}

/// Upper bounds on one pass.
struct Size {
    /// How often a state is reached.
    reached: f64,
    /// The states in memory at once.
    held: f64,
}

impl Size {
    fn of_pass(model: &Model, steps: &Steps, pinned: &[Letter]) -> Size {
        let mut size = Size { reached: 0.0, held: 0.0 };
        let mut slots = Variety::new(steps.slots);
        let mut states = 1.0;

        // The letter in each slot: how far apart its digits lie, and whether it is distinct.
        let mut kept_letters = vec![(0.0, false); steps.slots];
        // The distinct letters whose digits are known only from the set of those taken.
        let mut forgotten = 0;
        let mut keeps_taken = true;

        for step in &steps.list {
            let mut branches = 1.0;
            match *step {
                Step::Choose { letter, addend, keep } => {
                    let Unknown { domain, exclusive } = model.unknowns[letter.index()];
                    let mut spread = 0.0;
                    if !pinned.contains(&letter) {
                        branches = domain.len() as f64;
                        spread = f64::from(domain.highest().0 - domain.lowest().0);
                    }

                    let takes_any = exclusive && branches > 1.0;
                    addend.into_iter().for_each(|addend| slots.add(addend, spread));
                    match keep {
                        Some(keep) => {
                            slots.set(keep, branches);
                            kept_letters[keep] = (spread, takes_any);
                        }
                        None => forgotten += u128::from(takes_any),
                    }
                }
                Step::Recall { kept, addend, is_last } => {
                    let (spread, takes_any) = kept_letters[kept];
                    slots.add(addend, spread);
                    if is_last {
                        slots.set(kept, 1.0);
                        forgotten += u128::from(takes_any);
                    }
                }
                Step::Carry(carry) if carry.is_last => {
                    let ended = carry.nonzero.into_iter().chain([carry.total]);
                    ended.for_each(|slot| slots.set(slot, 1.0));
                }
                Step::Carry(carry) => {
                    // Of an equation's totals, only multiples of the base go on.
                    let spread = (slots.values[carry.total] - 1.0) / f64::from(model.base);
                    let is_equation = carry.relation == Relation::Equal;
                    let spread = if is_equation { spread.floor() } else { spread.ceil() };
                    slots.set(carry.total, spread + 1.0);
                    carry.nonzero.into_iter().for_each(|slot| slots.set(slot, 2.0));
                }
                Step::ForgetTaken => keeps_taken = false,
            }

            let sets =
                if keeps_taken { binomial(model.digits.len() as u128, forgotten) } else { 1 };
            let next = (states * branches).min(slots.bits.exp2() * sets as f64);
            size.reached += states * branches;
            size.held = size.held.max(states + next);
            states = next;
        }
        size
    }
}

/// How many values each slot can hold.
struct Variety {
    values: Vec<f64>,
    /// The logarithm of their product, which itself might overflow.
    bits: f64,
}

impl Variety {
    fn new(slots: usize) -> Variety {
        Variety { values: vec![1.0; slots], bits: 0.0 }
    }

    fn set(&mut self, slot: Slot, values: f64) {
        self.bits += (values / self.values[slot]).log2();
        self.values[slot] = values;
    }

    /// Widens a total by a letter whose digits lie `spread` apart.
    fn add(&mut self, addend: Addend, spread: f64) {
        let widening = addend.coefficient.unsigned_abs() as f64 * spread;
        self.set(addend.total, self.values[addend.total] + widening);
    }
}
