//! The baseline: the search that the field compares with.
//!
//! The words fold into one exact signed weight for each letter. Letters go by falling |weight|,
//! ties by first appearance, and digits upward. Before a letter takes a digit, each later letter is
//! given the smallest or the largest free digit, whichever makes the rest lowest, and highest. A
//! digit is kept if that range can bring the total back to zero. Each digit kept is a node.

use std::cmp::Reverse;

use super::pool::Pool;
use crate::budget::End;
use crate::digit::{Digit, DigitSet};
use crate::engine::dfs::harvest::Harvest;
use crate::model::{Form, Interval, Model, Number, Unknown, Weights, with_number};
use crate::puzzle::Letter;

/// The model's equation, if it is one linear equation and nothing else.
pub fn equation(model: &Model) -> Option<&Form> {
    match &model.constraints[..] {
        [only] => only.as_equation(),
        _ => None,
    }
}

pub fn search(model: &Model, equation: &Form, harvest: &mut Harvest) -> Result<(), End> {
    // One more bit, because a window is the difference of two parts of the total.
    let bits = equation.bits(model.base) + 1;

    with_number!(bits, T => {
        let folded = equation.weights_within::<T>(model.base, harvest.meter.budget)?;
        let (levels, constant) = levels(model, folded);
        let mut walk = Walk {
            pool: Pool::new(model),
            digits: vec![Digit(0); levels.len()],
            work: bits.div_ceil(64) as usize,
            harvest,
        };
        walk.descend(&levels, constant)
    })
}

/// A letter, and what the letters after it weigh.
struct Level<T> {
    letter: Letter,
    unknown: Unknown,
    weight: T,
    /// The sums of the positive and of the negative weights of later letters that take free digits.
    positive: T,
    negative: T,
    /// What the later letters that may repeat any digit can add.
    repeating: Interval<T>,
}

/// The levels from the first letter to the last, and the total before any letter has a digit.
fn levels<T: Number>(model: &Model, folded: Weights<T>) -> (Vec<Level<T>>, T) {
    let mut weights: Vec<_> = model.letters().map(|letter| (letter, T::zero())).collect();
    for (letter, weight) in folded.letters {
        weights[letter.index()].1 = weight;
    }

    // The sort is stable, and letters are numbered by first appearance.
    weights.sort_by_key(|(_, weight)| Reverse(weight.abs()));

    let mut levels = Vec::with_capacity(weights.len());
    let mut positive = T::zero();
    let mut negative = T::zero();
    let mut repeating = Interval::point(T::zero());
    for (letter, weight) in weights.into_iter().rev() {
        let unknown = model.unknowns[letter.index()];
        levels.push(Level {
            letter,
            unknown,
            weight: weight.clone(),
            positive: positive.clone(),
            negative: negative.clone(),
            repeating: repeating.clone(),
        });

        if !unknown.exclusive {
            let own = Interval::scaled(&weight, model.digits | unknown.domain);
            repeating.low += own.low;
            repeating.high += own.high;
        } else if weight.is_positive() {
            positive += weight;
        } else {
            negative += weight;
        }
    }
    levels.reverse();

    (levels, folded.constant)
}

impl<T: Number> Level<T> {
    /// The values of `weight × digit` from which the later letters can bring `total` to zero.
    fn window(&self, total: &T, free: DigitSet) -> Interval<T> {
        let times = |weight: &T, digit: Digit| weight.clone() * T::from(digit.value());
        let smallest = free.lowest();
        let largest = free.highest();

        let lowest = times(&self.positive, smallest) + times(&self.negative, largest);
        let highest = times(&self.positive, largest) + times(&self.negative, smallest);
        Interval {
            low: -(highest + self.repeating.high.clone() + total.clone()),
            high: -(lowest + self.repeating.low.clone() + total.clone()),
        }
    }
}

struct Walk<'w, 'a, 'f> {
    pool: Pool,
    digits: Vec<Digit>,
    /// The cost of trying one digit, for the budget's meter.
    work: usize,
    harvest: &'w mut Harvest<'a, 'f>,
}

impl Walk<'_, '_, '_> {
    fn descend<T: Number>(&mut self, levels: &[Level<T>], total: T) -> Result<(), End> {
        let Some((level, later)) = levels.split_first() else {
            let solved = total.is_zero() && self.pool.is_shared_out();
            return if solved { self.harvest.offer(&self.digits) } else { Ok(()) };
        };

        let window = level.window(&total, self.pool.free());
        let open = self.pool.open_to(level.unknown);
        self.harvest.meter.spend(open.len() * self.work)?;

        for digit in open.iter() {
            let part = level.weight.clone() * T::from(digit.value());
            if part < window.low || part > window.high {
                continue;
            }

            self.harvest.meter.visit(1)?;
            self.digits[level.letter.index()] = digit;
            self.pool.take(level.unknown, digit);
            self.descend(later, part + total.clone())?;
            self.pool.give_back(level.unknown, digit);
        }
        Ok(())
    }
}
