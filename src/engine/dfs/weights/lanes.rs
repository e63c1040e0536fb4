//! The search itself, eight nodes at a time.
//!
//! A recursive search spends most of its time on mispredicted branches. Here each level keeps a
//! block of nodes. One loop packs the children of a block into the next, and another computes their
//! digits. A full block is searched to the end before it is refilled, so the search is still depth
//! first, and its memory is fixed.

use std::cell::Cell;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x8, i32x8};

use super::level::{Level, plan};
use super::sum::Sum;
use crate::engine::dfs::harvest::Harvest;
use crate::{Digit, DigitSet, End};

const LANES: usize = 8;
const NUMBERS: [i32; LANES] = [0, 1, 2, 3, 4, 5, 6, 7];
/// The most nodes in a block.
const BLOCK: usize = 192;
/// A set of digits is split into words of this many, which an `f32` holds exactly.
const WORD: usize = 24;
const MOST_WORDS: usize = 3;

type Column<T> = [T; BLOCK + LANES];

/// Nodes at which the letters before one level are assigned.
#[derive(Clone)]
struct Block {
    /// The total so far, modulo 2^32, and roughly.
    exact: Column<i32>,
    rough: Column<f32>,
    free: [Column<i32>; MOST_WORDS],
    /// The digits still to try for the level's letter.
    digits: [Column<i32>; MOST_WORDS],
    /// Where the node was before others were dropped. Its link stays there.
    place: Column<i32>,
    /// 64 times the place of the node's parent, plus the digit that led from there.
    link: Column<i32>,
    len: usize,
}

/// Kept between searches, so that a short one does not pay for allocating and clearing it.
#[derive(Default)]
struct Scratch {
    levels: Vec<Level>,
    blocks: Vec<Block>,
    digits: Vec<Digit>,
}

pub(super) fn search(sum: &Sum, harvest: &mut Harvest) -> Result<(), End> {
    thread_local!(static SCRATCH: Cell<Scratch> = Cell::default());
    let mut scratch = SCRATCH.take();
    let end = dispatch!(fearless_simd::Level::new(), simd => match sum.base as usize {
        ..=WORD => walk::<_, 1>(simd, sum, &mut scratch, harvest),
        _ => walk::<_, MOST_WORDS>(simd, sum, &mut scratch, harvest),
    });
    SCRATCH.set(scratch);
    end
}

#[inline(always)]
fn walk<S: Simd, const W: usize>(
    simd: S,
    sum: &Sum,
    scratch: &mut Scratch,
    harvest: &mut Harvest,
) -> Result<(), End> {
    let Scratch { levels, blocks, digits } = scratch;
    if !plan(sum, levels) {
        return Ok(());
    }
    let Some(first) = levels.first() else { return harvest.offer(&[]) };
    if blocks.len() <= levels.len() {
        let zeros = [0; _];
        let block = Block {
            exact: zeros,
            rough: [0.0; _],
            free: [zeros; _],
            digits: [zeros; _],
            place: zeros,
            link: zeros,
            len: 0,
        };
        blocks.resize(levels.len() + 1, block);
    }
    let root = &mut blocks[0];
    (root.exact[0], root.rough[0], root.len) = (sum.constant as i32, sum.constant as f32, 1);
    for (column, word) in root.free.iter_mut().zip(words::<S, W>(simd, sum.digits)) {
        column[0] = word[0];
    }
    open::<S, W>(simd, root, first);
    let (mut depth, linked) = (0, !harvest.only_counts());
    loop {
        if let [parents, children, ..] = &mut blocks[depth..]
            && parents.len > 0
        {
            match levels[depth].rough || linked {
                false => expand::<S, W>(simd, parents, &levels[depth], children, false),
                true => expand::<S, W>(simd, parents, &levels[depth], children, true),
            }
            harvest.meter.visit(children.len)?;
            if children.len == 0 || !harvest.enters(depth) {
                continue;
            }
            match levels.get(depth + 1) {
                Some(below) => depth += usize::from(open::<S, W>(simd, children, below)),
                None if linked => deliver(sum, &blocks[..=depth + 1], digits, harvest)?,
                None => harvest.tally(
                    children.exact[..children.len]
                        .iter()
                        .filter(|&&total| is_zero(sum, total))
                        .count() as u64,
                )?,
            }
        } else if depth == 0 {
            return Ok(());
        } else {
            depth -= 1;
        }
    }
}

#[inline(always)]
fn is_zero(sum: &Sum, total: i32) -> bool {
    total.unsigned_abs() <= sum.slack as u32
}

#[inline(always)]
fn words<S: Simd, const W: usize>(simd: S, digits: DigitSet) -> [i32x8<S>; W] {
    let mut words = [i32x8::splat(simd, 0); W];
    for (at, word) in words.iter_mut().enumerate() {
        *word = i32x8::splat(simd, (digits.0 >> (at * WORD)) as i32 & ((1 << WORD) - 1));
    }
    words
}

/// The place of each lane's highest bit, from the exponent of its `f32`; −127 for none.
#[inline(always)]
fn highest<S: Simd>(bits: i32x8<S>) -> i32x8<S> {
    (bits.to_float::<f32x8<S>>().to_bits() >> 23).cast_signed() - 127
}

/// Each lane's lowest digit, as a set and as a number. An empty set has a negative number.
#[inline(always)]
fn lowest<S: Simd, const W: usize>(simd: S, mut set: [i32x8<S>; W]) -> ([i32x8<S>; W], i32x8<S>) {
    let zero = i32x8::splat(simd, 0);
    set[0] &= -set[0];
    let mut digit = highest(set[0]);
    for (at, word) in set.iter_mut().enumerate().skip(1) {
        *word = digit.simd_lt(zero).select(*word & -*word, zero);
        digit = digit.max(highest(*word) + (at * WORD) as i32);
    }
    (set, digit)
}

#[inline(always)]
fn union<S: Simd, const W: usize>(set: [i32x8<S>; W]) -> i32x8<S> {
    let mut all = set[0];
    for word in set {
        all |= word;
    }
    all
}

#[inline(always)]
fn load<S: Simd, const W: usize>(
    simd: S,
    columns: &[Column<i32>; MOST_WORDS],
    start: usize,
) -> [i32x8<S>; W] {
    let mut words = [i32x8::splat(simd, 0); W];
    for (word, column) in words.iter_mut().zip(columns) {
        *word = i32x8::from_slice(simd, &column[start..start + LANES]);
    }
    words
}

/// Gives each node the digits of `level`'s letter that leave zero within reach. Says whether any
/// node has one.
#[inline(always)]
fn open<S: Simd, const W: usize>(simd: S, block: &mut Block, level: &Level) -> bool {
    let (level, zero, numbers) = (*level, i32x8::splat(simd, 0), i32x8::load_array(simd, NUMBERS));
    let (domain, shared, mut any) =
        (words::<S, W>(simd, level.domain), i32::from(level.exclusive) - 1, zero);
    for start in (0..block.len.min(BLOCK)).step_by(LANES) {
        let free = load::<S, W>(simd, &block.free, start);
        let mut top = highest(free[0]);
        for (at, &word) in free.iter().enumerate().skip(1) {
            top = top.max(highest(word) + (at * WORD) as i32);
        }
        let (top, bottom) =
            (top.to_float::<f32x8<S>>(), lowest(simd, free).1.to_float::<f32x8<S>>());
        let total = match level.rough {
            true => f32x8::from_slice(simd, &block.rough[start..start + LANES]),
            false => i32x8::from_slice(simd, &block.exact[start..start + LANES]).to_float(),
        };
        let mut ends = [zero; 2];
        for (at, end) in ends.iter_mut().enumerate() {
            let digit = (total * level.scale + level.fixed[at])
                + (top * level.top[at] + bottom * level.bottom[at]);
            *end = digit.max(0.0).min((W * WORD) as f32).to_int();
        }
        (numbers + start as i32).store_slice(&mut block.place[start..start + LANES]);
        // All ones in the lanes that hold a node.
        let real = numbers.simd_lt((block.len - start) as i32).to_vector();
        for at in 0..W {
            let within = |end: i32x8<S>| {
                if W == 1 { end } else { (end - (at * WORD) as i32).max(0).min(WORD as i32) }
            };
            let digits = (real << within(ends[0]))
                & !(real << within(ends[1]))
                & domain[at]
                & (free[at] | shared);
            digits.store_slice(&mut block.digits[at][start..start + LANES]);
            any |= digits;
        }
    }
    any.simd_gt(0).any_true()
}

/// Gives each of `parents` its next child, again and again while `children` has room. A parent with
/// no digit left is dropped, so the vectors stay full. Rough totals and links are kept if `full`.
#[inline(always)]
fn expand<S: Simd, const W: usize>(
    simd: S,
    parents: &mut Block,
    level: &Level,
    children: &mut Block,
    full: bool,
) {
    let (weight, exclusive, mut len) = (level.weight, -i32::from(level.exclusive), 0);
    while parents.len > 0 && len + parents.len <= BLOCK {
        let mut kept = 0;
        for start in (0..parents.len.min(BLOCK)).step_by(LANES) {
            let (from, to, back) =
                (start..start + LANES, len.min(BLOCK)..len.min(BLOCK) + LANES, kept..kept + LANES);
            let (free, mut left) = (
                load::<S, W>(simd, &parents.free, start),
                load::<S, W>(simd, &parents.digits, start),
            );
            let ((taken, digit), active) = (lowest(simd, left), union(left).simd_gt(0));
            (0..W).for_each(|word| left[word] ^= taken[word]);
            let (exact, more) =
                (i32x8::from_slice(simd, &parents.exact[from.clone()]), union(left).simd_gt(0));
            (exact + digit * weight as i32)
                .compress(active)
                .store_slice(&mut children.exact[to.clone()]);
            exact.compress(more).store_slice(&mut parents.exact[back.clone()]);
            for word in 0..W {
                (free[word] ^ (taken[word] & exclusive))
                    .compress(active)
                    .store_slice(&mut children.free[word][to.clone()]);
                free[word].compress(more).store_slice(&mut parents.free[word][back.clone()]);
                left[word].compress(more).store_slice(&mut parents.digits[word][back.clone()]);
            }
            if full {
                let (rough, place) = (
                    f32x8::from_slice(simd, &parents.rough[from.clone()]),
                    i32x8::from_slice(simd, &parents.place[from]),
                );
                (rough + digit.to_float::<f32x8<S>>() * weight as f32)
                    .compress(active)
                    .store_slice(&mut children.rough[to.clone()]);
                ((place << 6) + digit).compress(active).store_slice(&mut children.link[to]);
                rough.compress(more).store_slice(&mut parents.rough[back.clone()]);
                place.compress(more).store_slice(&mut parents.place[back]);
            }
            len += active.to_bitmask().count_ones() as usize;
            kept = (kept + more.to_bitmask().count_ones() as usize).min(BLOCK);
        }
        // The last vector is read whole, so what follows the nodes must have no digits.
        for column in &mut parents.digits[..W] {
            column[kept..kept + LANES].fill(0);
        }
        parents.len = kept;
    }
    children.len = len;
}

/// Hands over the solutions in the last of `blocks`.
fn deliver(
    sum: &Sum,
    blocks: &[Block],
    digits: &mut Vec<Digit>,
    harvest: &mut Harvest,
) -> Result<(), End> {
    digits.resize(sum.addends.len(), Digit(0));
    let leaves = &blocks[blocks.len() - 1];
    for mut node in (0..leaves.len).filter(|&leaf| is_zero(sum, leaves.exact[leaf])) {
        for (block, addend) in blocks[1..].iter().zip(&sum.addends).rev() {
            digits[usize::from(addend.letter)] = Digit(block.link[node] as u8 % 64);
            node = block.link[node] as usize / 64;
        }
        harvest.offer(digits)?;
    }
    Ok(())
}
