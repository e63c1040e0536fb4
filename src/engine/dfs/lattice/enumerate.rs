//! The depth-first search over a reduced basis's coefficients, last row first.
//!
//! As in the search by weights, each level keeps a block of nodes, which is searched to the end
//! before it is refilled.

use std::cell::Cell;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::block::{Block, Row};
use super::packing::Packing;
use crate::budget::End;
use crate::cpu;
use crate::digit::Digit;
use crate::engine::dfs::harvest::Harvest;
use crate::engine::dfs::search::{Turn, Walk};
use crate::model::lattice::{Basis, MARGIN};

// Kept between searches, so that a short one does not pay for allocating and clearing them.
thread_local!(static BLOCKS: Cell<Vec<Block>> = Cell::default());

pub(super) struct LatticeWalk<'a, const N: usize> {
    basis: &'a Basis<N>,
    packing: Packing,
    /// The words of each row in turn.
    rows: Vec<i64>,
    /// The leaves, and then a block for each row.
    blocks: Vec<Block>,
    /// The block that is being worked on. It is past the last when the search is over.
    at: usize,
}

impl<const N: usize> Drop for LatticeWalk<'_, N> {
    fn drop(&mut self) {
        BLOCKS.set(std::mem::take(&mut self.blocks));
    }
}

impl<const N: usize> Walk for LatticeWalk<'_, N> {
    fn run(&mut self, until: u64, harvest: &mut Harvest) -> Result<Turn, End> {
        dispatch!(cpu::level(), simd => self.turn(simd, until, harvest))
    }
}

impl<'a, const N: usize> LatticeWalk<'a, N> {
    pub fn new(basis: &'a Basis<N>) -> LatticeWalk<'a, N> {
        let packing = Packing::new(&basis.sphere);
        let top = basis.rows.len();

        let mut blocks = BLOCKS.take();
        blocks.extend((blocks.len()..=top).map(Block::new));
        blocks[..=top].iter_mut().for_each(|block| block.clear(packing.words()));

        let root = &mut blocks[top];
        root.points.iter_mut().zip(packing.pack(&basis.origin)).for_each(|(to, word)| to[0] = word);
        match basis.gram_schmidt.squared_lengths[..top].last() {
            _ if basis.empty => {}
            Some(&length) => root.set_root(&basis.target, basis.squared_radius, length),
            None => root.len = 1,
        }

        let mut rows = Vec::with_capacity(top * packing.words());
        basis.rows.iter().for_each(|row| rows.extend(packing.pack(row)));
        LatticeWalk { basis, packing, rows, blocks, at: top }
    }

    #[inline(always)]
    fn turn<S: Simd>(&mut self, simd: S, until: u64, harvest: &mut Harvest) -> Result<Turn, End> {
        let top = self.basis.rows.len();

        while self.at <= top {
            if harvest.meter.work() >= until {
                return Ok(Turn::Paused);
            }
            if self.at == 0 {
                self.deliver(simd, harvest)?;
            }
            if self.at == 0 || self.blocks[self.at].len == 0 {
                self.at += 1;
                continue;
            }

            harvest.meter.visit(self.expand(simd))?;
            if self.blocks[self.at - 1].len > 0 && harvest.enters(top - self.at) {
                self.at -= 1;
            }
        }
        Ok(Turn::Finished)
    }

    /// Fills the block below, and says how many nodes that tried.
    #[inline(always)]
    fn expand<S: Simd>(&mut self, simd: S) -> usize {
        let own = self.at - 1;
        let lengths = &self.basis.gram_schmidt.squared_lengths;
        let words = self.packing.words();
        let row = Row {
            mu: &self.basis.gram_schmidt.mu[own][..own],
            squared_length: lengths[own],
            squared_length_before: lengths[own.saturating_sub(1)],
            words: &self.rows[own * words..][..words],
            // A point on the surface has used up the whole radius, but for the margin.
            most_left: if self.basis.sphere.hollow { 2.0 * MARGIN } else { f64::INFINITY },
        };

        let [children, parents, ..] = &mut self.blocks[own..] else {
            unreachable!("there is a block below each row")
        };
        parents.expand(simd, &row, children)
    }

    /// Offers the leaves that are assignments of digits.
    #[inline(always)]
    fn deliver<S: Simd>(&self, simd: S, harvest: &mut Harvest) -> Result<(), End> {
        let leaves = &self.blocks[0];
        let sphere = &self.basis.sphere;
        let digits = &mut [Digit(0); N][..sphere.letters];

        for start in (0..leaves.len).step_by(S::i64s::LEN) {
            let lanes = start..start + S::i64s::LEN;
            let passed = self.packing.are_digits(
                simd,
                sphere,
                #[inline(always)]
                |word| S::i64s::from_slice(simd, &leaves.points[word][lanes.clone()]),
            );

            let mut left = passed & ((1 << (leaves.len - start).min(S::i64s::LEN)) - 1);
            while left != 0 {
                let leaf = start + left.trailing_zeros() as usize;
                self.packing.unpack(leaves.points.iter().map(|words| words[leaf]), digits);
                harvest.offer(digits)?;
                left &= left - 1;
            }
        }
        Ok(())
    }
}
