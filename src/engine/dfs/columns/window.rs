//! Runs of complete columns in a linear equation, which must balance with some incoming carry.

use crate::digit::{Digit, DigitSet};
use crate::engine::dfs::cost;
use crate::model::{Interval, Model, Term};
use crate::puzzle::Letter;

/// With a modulus below this, a weight times a digit for each of 1,000 letters fits an `i64`.
const MODULUS_LIMIT: u64 = 1 << 40;

/// `constant + Σ weight × digit`, modulo `modulus`, must be at most `slack`.
pub(super) struct Window {
    /// The earlier levels' depths and weights.
    earlier: Vec<(usize, i64)>,
    /// The weight of the level's own letter.
    weight: i64,
    constant: i64,
    modulus: i64,
    slack: i64,
}

impl Window {
    /// Those of `candidates` that balance the window.
    #[inline]
    pub fn digits(&self, assigned: impl Fn(usize) -> Digit, candidates: DigitSet) -> DigitSet {
        if candidates.is_empty() {
            return candidates;
        }

        // No part is negative, and an unsigned remainder is the quicker.
        let parts = self.earlier.iter().map(|&(depth, weight)| weight * assigned(depth).value());
        let total = (self.constant + parts.sum::<i64>()) as u64;
        let fits = |digit: Digit| {
            let remainder = (total + (self.weight * digit.value()) as u64) % self.modulus as u64;
            remainder <= self.slack as u64
        };
        DigitSet(candidates.iter().fold(0, |set, digit| set | u64::from(fits(digit)) << digit.0))
    }

    /// The window of `columns` at `level`, if it can rule anything out. `depths` are the letters'.
    fn new(
        columns: &[Vec<Term>],
        carry: &Interval<i64>,
        base: i64,
        level: usize,
        depths: &[usize],
    ) -> Option<Window> {
        let modulus = base.pow(columns.len() as u32);
        debug_assert!(modulus as u64 <= MODULUS_LIMIT);

        // total + carry ≡ 0 for a carry from `low` to `high`, so total + high ≡ 0 to high − low.
        let mut window = Window {
            earlier: Vec::new(),
            weight: 0,
            constant: carry.high.rem_euclid(modulus),
            modulus,
            slack: carry.width(),
        };

        for (column, place) in columns.iter().zip(0..) {
            let power = base.pow(place);
            for term in column {
                let slot = match term.letter.map(|letter| depths[letter.index()]) {
                    None => &mut window.constant,
                    Some(depth) if depth == level => &mut window.weight,
                    Some(depth) => window.earlier_weight(depth),
                };
                *slot = (*slot + term.coefficient.rem_euclid(modulus / power) * power) % modulus;
            }
        }
        (window.slack + 1 < modulus).then_some(window)
    }

    fn earlier_weight(&mut self, depth: usize) -> &mut i64 {
        let known = self.earlier.iter().position(|entry| entry.0 == depth);
        let at = known.unwrap_or_else(|| {
            self.earlier.push((depth, 0));
            self.earlier.len() - 1
        });
        &mut self.earlier[at].1
    }
}

/// For each level, the windows around the columns that its letter completes.
pub(super) fn windows(model: &Model, order: &[Letter]) -> Vec<Vec<Window>> {
    let mut depths = vec![0; order.len()];
    order.iter().enumerate().for_each(|(at, letter)| depths[letter.index()] = at);

    // A window reaches this many columns to each side.
    let reach = (MODULUS_LIMIT.ilog(model.base.into()) as usize - 1) / 2;

    let mut windows: Vec<Vec<Window>> = order.iter().map(|_| Vec::new()).collect();
    for form in model.equations() {
        let columns = form.columns();
        let carries = model.carries(&columns);
        let last_level = |column: &Vec<Term>| {
            column.iter().filter_map(|term| Some(depths[term.letter?.index()])).max()
        };
        let completed: Vec<_> = columns.iter().map(last_level).collect();

        // For each level, the column after those that it has in a window so far.
        let mut covered = vec![0; order.len()];
        for (place, &level) in completed.iter().enumerate() {
            let Some(level) = level else { continue };
            if place < covered[level] || windows[level].len() >= cost::MOST_WINDOWS {
                continue;
            }

            let complete = |at: &usize| completed[*at] <= Some(level);
            let start = place - (0..place).rev().take(reach).take_while(complete).count();
            let end = place + (place..columns.len()).take(reach + 1).take_while(complete).count();
            covered[level] = end;

            let base = model.base.into();
            let window = Window::new(&columns[start..end], &carries[start], base, level, &depths);
            windows[level].extend(window);
        }
    }
    windows
}
