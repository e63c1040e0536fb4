//! A block of nodes, and the vector loop that gives them children. It does not branch on a node.

use fearless_simd::prelude::*;

use super::sides::{MOST_DIGITS, MOST_FORMS, Product, Sides};
use crate::digit::{Digit, DigitSet};
use crate::engine::dfs::columns::plan::Level;
use crate::engine::dfs::cost::PRODUCTS_BLOCK as BLOCK;
use crate::engine::dfs::vector::{DIGIT_BITS, MOST_LANES, Values, as_float, unlink};

type PerNode<T> = Values<T, { BLOCK + MOST_LANES }>;

/// Nodes at which the letters before one level are assigned.
pub(super) struct Block {
    pub len: usize,
    /// The lower end of each form's range.
    lows: Vec<PerNode<f64>>,
    /// The digits that are taken. Above them is a link: the parent, and the digit that led from it.
    marks: PerNode<i64>,
    /// The digits that are still to try for the level's letter, and whether any node has one.
    tries: PerNode<i64>,
    pub has_tries: bool,
}

/// A [`Level`] in floats.
pub(super) struct Step<'a> {
    domain: DigitSet,
    /// All ones if the letter uses its digit up.
    exclusive: i64,
    /// For each form: the letter's weight, and what the lower end has counted for it so far.
    effects: Vec<[f64; 2]>,
    /// The width of each form's range once the letter is assigned.
    widths: [f64; MOST_FORMS],
    /// Each equation that is tested, and what its sides must differ by a multiple of.
    checks: Vec<(&'a Sides, Option<f64>)>,
}

impl<'a> Step<'a> {
    pub fn new(level: &Level<i64>, equations: &'a [Sides]) -> Step<'a> {
        let checks = level.checks.iter();
        Step {
            domain: level.unknown.domain,
            exclusive: -i64::from(level.unknown.exclusive),
            effects: level.effects.iter().map(|it| [it.weight as f64, it.least as f64]).collect(),
            widths: std::array::from_fn(|at| {
                level.effects.get(at).map_or(0.0, |it| it.width as f64)
            }),
            checks: checks
                .map(|it| (&equations[it.constraint], it.grain.map(|it| it as f64)))
                .collect(),
        }
    }

    /// Whether the equations can still hold in each lane, where the forms have these lower ends.
    #[inline(always)]
    fn passes<S: Simd>(&self, simd: S, lows: &[S::f64s; MOST_FORMS]) -> S::mask64s {
        let mut passes = S::mask64s::splat(simd, true);

        for ([left, right], grain) in &self.checks {
            let [left_low, left_high] = self.range(simd, left, lows);
            let [right_low, right_high] = self.range(simd, right, lows);
            passes &= left_low.simd_le(right_high) & right_low.simd_le(left_high);

            // The lower ends have the low digits that the true values will have.
            if let &Some(grain) = grain {
                let gap = left_low - right_low;
                passes &= ((gap * grain.recip()).round_ties_even() * grain).simd_eq(gap);
            }
        }
        passes
    }

    /// The least and the most that a sum of products can be.
    #[inline(always)]
    fn range<S: Simd>(
        &self,
        simd: S,
        side: &[Product],
        lows: &[S::f64s; MOST_FORMS],
    ) -> [S::f64s; 2] {
        let mut sum = [S::f64s::splat(simd, 0.0); 2];
        for factors in side {
            let mut product = [S::f64s::splat(simd, 1.0); 2];
            for form in factors {
                // The remainder changes nothing, but lets the compiler drop bounds checks.
                let at = form.index() % MOST_FORMS;
                product = [product[0] * lows[at], product[1] * (lows[at] + self.widths[at])];
            }
            sum = [sum[0] + product[0], sum[1] + product[1]];
        }
        sum
    }
}

impl Block {
    /// A block that holds the root, whose forms have `lows`.
    pub fn new(lows: &[i64]) -> Block {
        Block {
            len: 1,
            lows: lows.iter().map(|&low| Values([low as f64; _])).collect(),
            marks: Values([0; _]),
            tries: Values([0; _]),
            has_tries: false,
        }
    }

    /// A node's parent in the block above, and the digit that led from there.
    pub fn origin(&self, node: usize) -> (usize, Digit) {
        unlink((self.marks[node] as u64 >> MOST_DIGITS) as usize)
    }

    /// Gives each node the digits that are free for the letter of `step`.
    #[inline(always)]
    pub fn open(&mut self, step: &Step) {
        let (tries, beyond) = self.tries.split_at_mut(self.len);
        for (tries, marks) in tries.iter_mut().zip(self.marks.iter()) {
            *tries = step.domain.0 as i64 & !(marks & step.exclusive);
        }

        // The last vector is read whole, so what follows the nodes must have no digits.
        beyond[..MOST_LANES].fill(0);
        self.has_tries = true;
    }

    /// Tries each node's next digit, again and again while `children` has room, and returns how many
    /// that was. The nodes of a level have about as many free digits each, so few lanes are idle.
    #[inline(always)]
    pub fn expand<S: Simd>(&mut self, simd: S, step: &Step, children: &mut Block) -> usize {
        let lanes = S::f64s::LEN;
        let numbers = S::i64s::from_fn(simd, |lane| lane as i64);
        let mut lows = [S::f64s::splat(simd, 0.0); MOST_FORMS];

        let mut tried = 0;
        let mut len = 0;
        while self.has_tries && len + self.len <= BLOCK {
            let mut left = S::i64s::splat(simd, 0);

            // `min(BLOCK)` changes nothing, but lets the compiler drop bounds checks.
            for start in (0..self.len.min(BLOCK)).step_by(lanes) {
                let from = start..start + lanes;
                let to = len.min(BLOCK)..len.min(BLOCK) + lanes;

                let tries = S::i64s::from_slice(simd, &self.tries[from.clone()]);
                let bit = tries & -tries;
                (tries ^ bit).store_slice(&mut self.tries[from.clone()]);
                left |= tries ^ bit;

                let digit = place_of::<S>(bit);
                let value = as_float::<S>(digit);
                for ((low, before), [weight, least]) in
                    lows.iter_mut().zip(&self.lows).zip(&step.effects)
                {
                    *low = S::f64s::from_slice(simd, &before[from.clone()])
                        + (value * *weight - *least);
                }

                let is_born = bit.simd_gt(0) & step.passes(simd, &lows);
                for (low, below) in lows.iter().zip(&mut children.lows) {
                    low.compress(is_born).store_slice(&mut below[to.clone()]);
                }

                let taken = S::i64s::from_slice(simd, &self.marks[from]) & ((1 << MOST_DIGITS) - 1);
                let link = ((numbers + start as i64) << DIGIT_BITS) | digit;
                let marks = taken | (bit & step.exclusive) | (link << MOST_DIGITS);
                marks.compress(is_born).store_slice(&mut children.marks[to]);
                len += is_born.to_bitmask().count_ones() as usize;
            }

            self.has_tries = left.simd_gt(0).any_true();
            tried += self.len;
        }

        children.len = len;
        tried
    }
}

/// The place of each lane's one bit, from the exponent of its float. It is 0 for none.
#[inline(always)]
fn place_of<S: Simd>(bits: S::i64s) -> S::i64s {
    let biased = as_float::<S>(bits).max(1.0).to_bits() >> (f64::MANTISSA_DIGITS - 1);
    biased.bitcast::<S::i64s>() - i64::from(f64::MAX_EXP - 1)
}
