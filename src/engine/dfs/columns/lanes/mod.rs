//! Runs a [`Plan`] a vector of nodes at a time, where every constraint equates sums of products.
//!
//! It meets the same nodes as the general walk, but tries each digit where that would divide. Values
//! are floats, which are exact here and which every processor multiplies in vectors.

mod block;
pub(super) mod sides;

use fearless_simd::{Simd, dispatch};

use self::block::{Block, Step};
use self::sides::Sides;
use super::plan::Plan;
use crate::budget::End;
use crate::cpu;
use crate::digit::Digit;
use crate::engine::dfs::harvest::Harvest;
use crate::engine::dfs::search::{Turn, Walk};
use crate::puzzle::Letter;

pub(super) struct LaneWalk<'a> {
    letters: Vec<Letter>,
    steps: Vec<Step<'a>>,
    /// One for each level, and one for the leaves.
    blocks: Vec<Block>,
    /// The block that is being expanded. `None` once the search is over.
    depth: Option<usize>,
    /// Whether that block's nodes have no digits to try yet.
    is_new: bool,
}

impl<'a> LaneWalk<'a> {
    /// The plan has a letter.
    pub fn new(plan: &Plan<i64>, equations: &'a [Sides]) -> LaneWalk<'a> {
        LaneWalk {
            letters: plan.levels.iter().map(|level| level.letter).collect(),
            steps: plan.levels.iter().map(|level| Step::new(level, equations)).collect(),
            blocks: (0..=plan.levels.len()).map(|_| Block::new(&plan.lows)).collect(),
            depth: plan.possible.then_some(0),
            is_new: true,
        }
    }

    #[inline(always)]
    fn turn<S: Simd>(&mut self, simd: S, until: u64, harvest: &mut Harvest) -> Result<Turn, End> {
        while let Some(depth) = self.depth {
            if harvest.meter.work() >= until {
                return Ok(Turn::Paused);
            }

            let [parents, children, ..] = &mut self.blocks[depth..] else {
                unreachable!("there is a block below each level")
            };
            if std::mem::take(&mut self.is_new) {
                parents.open(&self.steps[depth]);
                harvest.meter.nodes += parents.len as u64;
            }
            if !parents.has_tries {
                self.depth = depth.checked_sub(1);
                continue;
            }

            harvest.meter.spend(parents.expand(simd, &self.steps[depth], children))?;
            if children.len == 0 || !harvest.enters(depth) {
                continue;
            }

            if depth + 1 < self.steps.len() {
                self.depth = Some(depth + 1);
                self.is_new = true;
            } else {
                self.deliver(harvest)?;
            }
        }
        Ok(Turn::Finished)
    }

    /// Offers the nodes of the last block.
    fn deliver(&self, harvest: &mut Harvest) -> Result<(), End> {
        let mut digits = vec![Digit(0); self.letters.len()];

        for mut node in 0..self.blocks[self.letters.len()].len {
            for (block, letter) in self.blocks[1..].iter().zip(&self.letters).rev() {
                (node, digits[letter.index()]) = block.origin(node);
            }
            harvest.offer(&digits)?;
        }
        Ok(())
    }
}

impl Walk for LaneWalk<'_> {
    fn run(&mut self, until: u64, harvest: &mut Harvest) -> Result<Turn, End> {
        dispatch!(cpu::level(), simd => self.turn(simd, until, harvest))
    }
}
