//! The search itself, a vector of nodes at a time.
//!
//! A recursive search spends most of its time on mispredicted branches. Here each level keeps a
//! block of nodes. One loop packs the children of a block into the next, and another computes their
//! digits. A full block is searched to the end before it is refilled, so the search is still depth
//! first, and its memory is fixed.

use std::cell::Cell;

use fearless_simd::{Simd, dispatch};

use super::block::{LaneBlock, MOST_WORDS, WORD, expand, open};
use super::level::{DigitBounds, plan};
use super::sum::VectorSum;
use crate::budget::End;
use crate::cpu;
use crate::digit::Digit;
use crate::engine::dfs::harvest::Harvest;
use crate::engine::dfs::search::{Turn, Walk};

/// Kept between searches, so that a short one does not pay for allocating and clearing it.
#[derive(Default)]
struct Scratch {
    levels: Vec<DigitBounds>,
    blocks: Vec<LaneBlock>,
    digits: Vec<Digit>,
}

thread_local!(static SCRATCH: Cell<Scratch> = Cell::default());

pub(super) struct LaneWalk<'a> {
    sum: &'a VectorSum,
    scratch: Scratch,
    /// The block that is being expanded. `None` before the first turn.
    depth: Option<usize>,
}

impl Drop for LaneWalk<'_> {
    fn drop(&mut self) {
        SCRATCH.set(std::mem::take(&mut self.scratch));
    }
}

impl Walk for LaneWalk<'_> {
    fn run(&mut self, until: u64, harvest: &mut Harvest) -> Result<Turn, End> {
        dispatch!(cpu::level(), simd => match self.sum.base as usize {
            ..=WORD => self.turn::<_, 1>(simd, until, harvest),
            _ => self.turn::<_, MOST_WORDS>(simd, until, harvest),
        })
    }
}

impl<'a> LaneWalk<'a> {
    /// The sum's letters must be arranged.
    pub fn new(sum: &'a VectorSum) -> LaneWalk<'a> {
        debug_assert!(sum.fits(), "the weights are too large for 32-bit totals");
        LaneWalk { sum, scratch: SCRATCH.take(), depth: None }
    }

    /// `W` is the number of words in a set of digits.
    #[inline(always)]
    fn turn<S: Simd, const W: usize>(
        &mut self,
        simd: S,
        until: u64,
        harvest: &mut Harvest,
    ) -> Result<Turn, End> {
        let sum = self.sum;
        let Scratch { levels, blocks, digits } = &mut self.scratch;

        if self.depth.is_none() {
            if !plan(sum, levels) {
                return Ok(Turn::Finished);
            }
            let Some(first) = levels.first() else {
                return harvest.offer(&[]).map(|()| Turn::Finished);
            };

            if blocks.len() <= levels.len() {
                blocks.resize(levels.len() + 1, LaneBlock::EMPTY);
            }
            blocks[0].set_root(sum.constant, sum.digits);
            open::<S, W>(simd, &mut blocks[0], first);
        }

        // A count needs no way back from a leaf to its digits.
        let linked = !harvest.only_counts();
        let mut depth = self.depth.unwrap_or(0);
        while harvest.meter.work() < until {
            let [parents, children, ..] = &mut blocks[depth..] else {
                unreachable!("there is a block below each level")
            };
            if parents.len == 0 {
                let Some(above) = depth.checked_sub(1) else { return Ok(Turn::Finished) };
                depth = above;
                continue;
            }

            // Each arm is compiled for its own constant.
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
                None => harvest.tally(children.near_zero(sum.slack).count() as u64)?,
            }
        }

        self.depth = Some(depth);
        Ok(Turn::Paused)
    }
}

/// Hands over the solutions in the last of `blocks`.
fn deliver(
    sum: &VectorSum,
    blocks: &[LaneBlock],
    digits: &mut Vec<Digit>,
    harvest: &mut Harvest,
) -> Result<(), End> {
    digits.resize(sum.addends.len(), Digit(0));

    for mut node in blocks[blocks.len() - 1].near_zero(sum.slack) {
        for (block, addend) in blocks[1..].iter().zip(&sum.addends).rev() {
            (node, digits[usize::from(addend.letter)]) = block.origin(node);
        }
        harvest.offer(digits)?;
    }
    Ok(())
}
