//! The nodes at one level, and the candidates for their children.

use super::plan::Level;
use crate::digit::{Digit, DigitSet};
use crate::model::Number;

/// A node's place in its block, and a digit for the level's letter.
#[derive(Clone, Copy, Default)]
pub(super) struct Candidate {
    pub node: u8,
    pub digit: Digit,
}

/// Nodes at one level. Each list has a run of [`NodeBlock::room`] entries for each form or level above.
pub(super) struct NodeBlock<T> {
    pub len: usize,
    /// The lower end of each form's range.
    pub lows: Vec<T>,
    digits: Vec<Digit>,
    /// The digits that exclusive letters have taken.
    pub used: Vec<DigitSet>,
    /// The digits that are still to try for the level's letter, and the first node that has any.
    pub tries: Vec<DigitSet>,
    pub next: usize,
}

impl<T: Number> NodeBlock<T> {
    /// A block for nodes at `depth`. It starts as copies of the root, whose forms have `lows`.
    pub fn new(lows: &[T], depth: usize, room: usize) -> NodeBlock<T> {
        debug_assert!(room <= usize::from(u8::MAX), "a candidate names its node in a byte");
        NodeBlock {
            len: 1,
            lows: lows.iter().flat_map(|low| std::iter::repeat_n(low.clone(), room)).collect(),
            digits: vec![Digit(0); depth * room],
            used: vec![DigitSet::EMPTY; room],
            tries: vec![DigitSet::EMPTY; room],
            next: 0,
        }
    }

    #[inline(always)]
    pub fn room(&self) -> usize {
        self.tries.len()
    }

    /// The digit that the letter of an earlier level has at `node`.
    #[inline(always)]
    pub fn digit(&self, depth: usize, node: usize) -> Digit {
        self.digits[depth * self.room() + node]
    }

    /// Takes up to `most` of the next digits to try.
    pub fn take(&mut self, most: usize, candidates: &mut Vec<Candidate>) {
        candidates.resize(most, Candidate::default());
        let places = &mut candidates[..];
        let tries = &mut self.tries[..self.len];

        let mut node = self.next;
        let mut len = 0;
        while let Some(left) = tries.get_mut(node).filter(|_| len < most) {
            let mut digits = left.0;
            while digits != 0 && len < most {
                let digit = Digit(digits.trailing_zeros() as u8);
                places[len] = Candidate { node: node as u8, digit };
                digits &= digits - 1;
                len += 1;
            }
            left.0 = digits;
            node += usize::from(digits == 0);
        }

        self.next = node;
        candidates.truncate(len);
    }

    /// Appends a node for each candidate of `parents`, which are at `depth`.
    pub fn extend(
        &mut self,
        parents: &NodeBlock<T>,
        depth: usize,
        level: &Level<T>,
        candidates: &[Candidate],
    ) {
        let room = self.room();
        let start = self.len;

        // A form with no letter keeps the value that the block started with.
        let runs = parents.lows.chunks(room).zip(self.lows.chunks_mut(room));
        for (effect, (from, to)) in level.effects.iter().zip(runs).filter(|run| run.0.varies) {
            // A copy cannot alias the block, so it stays in registers.
            let effect = effect.clone();
            for (low, candidate) in to[start..].iter_mut().zip(candidates) {
                *low = effect.lower_end(&from[usize::from(candidate.node)], candidate.digit);
            }
        }

        for (from, to) in parents.digits.chunks(room).zip(self.digits.chunks_mut(room)).take(depth)
        {
            for (digit, candidate) in to[start..].iter_mut().zip(candidates) {
                *digit = from[usize::from(candidate.node)];
            }
        }

        let own = self.digits[depth * room + start..].iter_mut().zip(&mut self.used[start..]);
        for ((digit, used), candidate) in own.zip(candidates) {
            let taken = DigitSet(u64::from(level.unknown.exclusive) << candidate.digit.0);
            *digit = candidate.digit;
            *used = parents.used[usize::from(candidate.node)] | taken;
        }

        self.len += candidates.len();
    }
}

/// `Vec::retain` by place, without a branch on the outcome.
#[inline(always)]
pub(super) fn keep(candidates: &mut Vec<Candidate>, passes: impl Fn(usize) -> bool) {
    let all = &mut candidates[..];
    let mut kept = 0;
    for at in 0..all.len() {
        all[kept] = all[at];
        kept += usize::from(passes(at));
    }
    candidates.truncate(kept);
}
