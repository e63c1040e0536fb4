//! A block of nodes, and the two vector loops that work on it. Neither branches on a node.

use fearless_simd::prelude::*;

use super::level::DigitBounds;
use crate::digit::{Digit, DigitSet};
use crate::engine::dfs::cost::WEIGHTS_BLOCK as BLOCK;
use crate::engine::dfs::vector::{DIGIT_BITS, MOST_LANES, Values, unlink};

/// A set of digits is split into words of this many, which an `f32` holds exactly.
pub(super) const WORD: usize = f32::MANTISSA_DIGITS as usize;
pub(super) const MOST_WORDS: usize = 64usize.div_ceil(WORD);

type PerNode<T> = Values<T, { BLOCK + MOST_LANES }>;

/// Nodes at which the letters before one level are assigned.
#[derive(Clone)]
pub(super) struct LaneBlock {
    /// The total so far, modulo 2^32, and roughly.
    exact: PerNode<i32>,
    rough: PerNode<f32>,
    free: [PerNode<i32>; MOST_WORDS],
    /// The digits still to try for the level's letter.
    digits: [PerNode<i32>; MOST_WORDS],
    /// Where the node was before others were dropped. Its link stays there.
    place: PerNode<i32>,
    /// The place of the node's parent, above the digit that led from there.
    link: PerNode<i32>,
    pub len: usize,
}

impl LaneBlock {
    pub const EMPTY: LaneBlock = LaneBlock {
        exact: Values([0; _]),
        rough: Values([0.0; _]),
        free: [Values([0; _]); _],
        digits: [Values([0; _]); _],
        place: Values([0; _]),
        link: Values([0; _]),
        len: 0,
    };

    /// Makes this the block of the root alone.
    #[inline(always)]
    pub fn set_root(&mut self, total: i64, free: DigitSet) {
        self.exact[0] = total as i32;
        self.rough[0] = total as f32;
        for (at, words) in self.free.iter_mut().enumerate() {
            words[0] = word(free, at);
        }
        self.len = 1;
    }

    /// The leaves whose total is within `slack` of zero.
    #[inline(always)]
    pub fn near_zero(&self, slack: i64) -> impl Iterator<Item = usize> {
        let totals = self.exact[..self.len].iter().enumerate();
        totals.filter(move |(_, total)| total.unsigned_abs() <= slack as u32).map(|(node, _)| node)
    }

    /// A node's parent in the block above, and the digit that led from there.
    pub fn origin(&self, node: usize) -> (usize, Digit) {
        unlink(self.link[node] as usize)
    }
}

#[inline(always)]
fn word(digits: DigitSet, at: usize) -> i32 {
    (digits.0 >> (at * WORD)) as i32 & ((1 << WORD) - 1)
}

/// The place of each lane's highest bit, from the exponent of its `f32`; −127 for none.
#[inline(always)]
fn highest_bit<S: Simd>(bits: S::i32s) -> S::i32s {
    let biased = bits.to_float::<S::f32s>().to_bits() >> (f32::MANTISSA_DIGITS - 1);
    biased.bitcast::<S::i32s>() - (f32::MAX_EXP - 1)
}

/// Each lane's highest digit. An empty set has a negative number.
#[inline(always)]
fn highest<S: Simd, const W: usize>(set: [S::i32s; W]) -> S::i32s {
    let mut digit = highest_bit::<S>(set[0]);
    for (at, &word) in set.iter().enumerate().skip(1) {
        digit = digit.max(highest_bit::<S>(word) + (at * WORD) as i32);
    }
    digit
}

/// Each lane's lowest digit, as a set and as a number. An empty set has a negative number.
#[inline(always)]
fn lowest<S: Simd, const W: usize>(simd: S, mut set: [S::i32s; W]) -> ([S::i32s; W], S::i32s) {
    let zero = S::i32s::splat(simd, 0);
    set[0] &= -set[0];
    let mut digit = highest_bit::<S>(set[0]);

    // A later word counts only in the lanes that have found no digit yet.
    for (at, word) in set.iter_mut().enumerate().skip(1) {
        *word = digit.simd_lt(zero).select(*word & -*word, zero);
        digit = digit.max(highest_bit::<S>(*word) + (at * WORD) as i32);
    }
    (set, digit)
}

#[inline(always)]
fn union<S: Simd, const W: usize>(set: [S::i32s; W]) -> S::i32s {
    let mut all = set[0];
    for word in set {
        all |= word;
    }
    all
}

#[inline(always)]
fn load<S: Simd, const W: usize>(
    simd: S,
    sets: &[PerNode<i32>; MOST_WORDS],
    start: usize,
) -> [S::i32s; W] {
    let mut words = [S::i32s::splat(simd, 0); W];
    for (word, stored) in words.iter_mut().zip(sets) {
        *word = S::i32s::from_slice(simd, &stored[start..start + S::i32s::LEN]);
    }
    words
}

/// Gives each node the digits of `level`'s letter that leave zero within reach. Says whether any
/// node has one.
#[inline(always)]
pub(super) fn open<S: Simd, const W: usize>(
    simd: S,
    block: &mut LaneBlock,
    level: &DigitBounds,
) -> bool {
    // A copy cannot alias the block, so it stays in registers.
    let level = *level;
    let zero = S::i32s::splat(simd, 0);
    let numbers = S::i32s::from_fn(simd, |lane| lane as i32);

    // All ones if the letter may take digits that are not free.
    let shared = i32::from(level.exclusive) - 1;

    // Here and in `expand`, `min(BLOCK)` changes nothing but lets the compiler drop bounds checks.
    let mut any = zero;
    for start in (0..block.len.min(BLOCK)).step_by(S::i32s::LEN) {
        let lanes = start..start + S::i32s::LEN;
        let free = load::<S, W>(simd, &block.free, start);
        let top = highest::<S, W>(free).to_float::<S::f32s>();
        let bottom = lowest(simd, free).1.to_float::<S::f32s>();
        let total = match level.rough {
            true => S::f32s::from_slice(simd, &block.rough[lanes.clone()]),
            false => S::i32s::from_slice(simd, &block.exact[lanes.clone()]).to_float(),
        };

        // The first digit, and the one after the last.
        let mut ends = [zero; 2];
        for (at, end) in ends.iter_mut().enumerate() {
            let digit = (total * level.scale + level.fixed[at])
                + (top * level.top[at] + bottom * level.bottom[at]);
            *end = digit.max(0.0).min((W * WORD) as f32).to_int();
        }
        (numbers + start as i32).store_slice(&mut block.place[lanes.clone()]);

        // All ones in the lanes that hold a node.
        let real = numbers.simd_lt((block.len - start) as i32).to_vector();
        for (at, &free) in free.iter().enumerate() {
            let within = |end: S::i32s| {
                if W == 1 { end } else { (end - (at * WORD) as i32).max(0).min(WORD as i32) }
            };
            let interval = (real << within(ends[0])) & !(real << within(ends[1]));
            let digits = interval & word(level.domain, at) & (free | shared);
            digits.store_slice(&mut block.digits[at][lanes.clone()]);
            any |= digits;
        }
    }
    any.simd_gt(0).any_true()
}

/// Gives each of `parents` its next child, again and again while `children` has room. A parent with
/// no digit left is dropped, so the vectors stay full. Rough totals and links are kept if `full`.
#[inline(always)]
pub(super) fn expand<S: Simd, const W: usize>(
    simd: S,
    parents: &mut LaneBlock,
    level: &DigitBounds,
    children: &mut LaneBlock,
    full: bool,
) {
    let weight = level.weight;
    // All ones if the letter uses its digit up.
    let exclusive = -i32::from(level.exclusive);

    let mut len = 0;
    while parents.len > 0 && len + parents.len <= BLOCK {
        let mut kept = 0;
        for start in (0..parents.len.min(BLOCK)).step_by(S::i32s::LEN) {
            // Children are packed into `to`, and the parents that go on move down to `back`.
            let from = start..start + S::i32s::LEN;
            let to = len.min(BLOCK)..len.min(BLOCK) + S::i32s::LEN;
            let back = kept..kept + S::i32s::LEN;

            let free = load::<S, W>(simd, &parents.free, start);
            let mut left = load::<S, W>(simd, &parents.digits, start);
            let (taken, digit) = lowest(simd, left);
            let active = union::<S, W>(left).simd_gt(0);
            (0..W).for_each(|word| left[word] ^= taken[word]);
            let more = union::<S, W>(left).simd_gt(0);

            let exact = S::i32s::from_slice(simd, &parents.exact[from.clone()]);
            let total = exact + digit * weight as i32;
            total.compress(active).store_slice(&mut children.exact[to.clone()]);
            exact.compress(more).store_slice(&mut parents.exact[back.clone()]);

            for word in 0..W {
                let unused = free[word] ^ (taken[word] & exclusive);
                unused.compress(active).store_slice(&mut children.free[word][to.clone()]);
                free[word].compress(more).store_slice(&mut parents.free[word][back.clone()]);
                left[word].compress(more).store_slice(&mut parents.digits[word][back.clone()]);
            }

            if full {
                let rough = S::f32s::from_slice(simd, &parents.rough[from.clone()]);
                let total = rough + digit.to_float::<S::f32s>() * weight as f32;
                total.compress(active).store_slice(&mut children.rough[to.clone()]);
                rough.compress(more).store_slice(&mut parents.rough[back.clone()]);

                let place = S::i32s::from_slice(simd, &parents.place[from]);
                let link = (place << DIGIT_BITS) + digit;
                link.compress(active).store_slice(&mut children.link[to]);
                place.compress(more).store_slice(&mut parents.place[back]);
            }

            len += active.to_bitmask().count_ones() as usize;
            kept = (kept + more.to_bitmask().count_ones() as usize).min(BLOCK);
        }

        // The last vector is read whole, so what follows the nodes must have no digits.
        for words in &mut parents.digits[..W] {
            words[kept..kept + S::i32s::LEN].fill(0);
        }
        parents.len = kept;
    }

    debug_assert!(len <= BLOCK);
    children.len = len;
}
