//! What one equation says about its unknowns.

use itertools::Itertools;
use num_integer::Integer;

use super::board::{Equation, Values};
use crate::digit::{Digit, DigitSet};

/// An unknown of an equation.
#[derive(Clone, Copy)]
pub(super) struct Open {
    pub values: Values,
    /// Whether it must differ from the others that are marked so.
    pub differs: bool,
}

/// An equation with up to this many unknowns and combinations is tried out; any other is bounded.
const MOST_TRIED: (usize, usize) = (4, 400);

pub(super) fn is_tried(open: &[Open]) -> bool {
    let sizes = open.iter().map(|open| open.values.len()).sorted_unstable().rev().skip(1);
    open.len() <= MOST_TRIED.0 && sizes.product::<usize>() <= MOST_TRIED.1
}

/// The values that are left to each unknown, or `None` if the equation cannot hold.
pub(super) fn revise(equation: &Equation, open: &[Open]) -> Option<Vec<Values>> {
    let mut values = bound(equation, open)?;
    if is_tried(open) {
        let mut trial = Trial {
            equation,
            open,
            picked: Vec::new(),
            kept: vec![(i64::MAX, i64::MIN, DigitSet::EMPTY); open.len()],
            any: false,
        };
        trial.pick(&values, equation.constant);
        for (values, (low, high, digits)) in values.iter_mut().zip(trial.kept) {
            *values = if matches!(values, Values::Digits(_)) {
                Values::Digits(digits)
            } else {
                Values::Range(low, high)
            };
        }
        trial.any.then_some(())?;
    }
    Some(values)
}

/// Each unknown must make up for the least and the most that the others can add.
fn bound(equation: &Equation, open: &[Open]) -> Option<Vec<Values>> {
    let range = |coefficient: i64, values: Values| {
        let a = coefficient * values.bounds().0;
        let b = coefficient * values.bounds().1;
        (a.min(b), a.max(b))
    };
    let terms = equation.terms.iter().zip(open).map(|(term, open)| (term.1, open.values));
    let (low, high) = terms
        .clone()
        .map(|(c, v)| range(c, v))
        .fold((equation.constant, equation.constant), |a, b| (a.0 + b.0, a.1 + b.1));
    let narrowed =
        terms.map(|(coefficient, values)| {
            let own = range(coefficient, values);
            let least = own.1 - high;
            let most = own.0 - low;
            let (from, to) = if coefficient > 0 { (least, most) } else { (most, least) };
            Some(values.within(
                Integer::div_ceil(&from, &coefficient),
                Integer::div_floor(&to, &coefficient),
            ))
            .filter(|left| left.len() > 0)
        });
    narrowed.collect::<Option<_>>().filter(|_| low <= 0 && 0 <= high)
}

struct Trial<'a> {
    equation: &'a Equation,
    open: &'a [Open],
    picked: Vec<i64>,
    /// For each unknown: the least, the greatest and the digits among the values that worked.
    kept: Vec<(i64, i64, DigitSet)>,
    any: bool,
}

impl Trial<'_> {
    fn pick(&mut self, values: &[Values], total: i64) {
        let at = self.picked.len();
        let Some(&(_, coefficient)) = self.equation.terms.get(at) else {
            if total == 0 {
                self.any = true;
                for (kept, &value) in self.kept.iter_mut().zip(&self.picked) {
                    *kept = (
                        kept.0.min(value),
                        kept.1.max(value),
                        kept.2 | DigitSet::only(Digit(value as u8)),
                    );
                }
            }
            return;
        };
        // The last unknown is whatever makes up the total.
        let (low, high) = match at + 1 == values.len() {
            true if total % coefficient != 0 => return,
            true => (-total / coefficient, -total / coefficient),
            false => values[at].bounds(),
        };
        for value in (low..high + 1).filter(|&value| values[at].contains(value)) {
            let repeats = |(&picked, open): (&i64, &Open)| open.differs && picked == value;
            if !(self.open[at].differs && self.picked.iter().zip(self.open).any(repeats)) {
                self.picked.push(value);
                self.pick(values, total + coefficient * value);
                self.picked.pop();
            }
        }
    }
}
