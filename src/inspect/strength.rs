//! How much of the truth about the samples unit propagation finds.

use std::ops::AddAssign;

use super::propagator::Propagator;
use super::truth::Sample;
use crate::cnf::Lit;
use crate::digit::{Digit, DigitSet};
use crate::encode::Encoded;
use crate::error::{Error, Result};
use crate::puzzle::Letter;

/// Counts over the samples that assign one number of letters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Strength {
    /// The letters that each sample assigns.
    pub letters: usize,
    /// The samples that the DFS settled. All the counts below are of these.
    pub samples: u64,
    /// The samples that it did not settle in time, which are left out.
    pub unsettled: u64,
    /// The samples that no solution extends.
    pub dead_ends: u64,
    /// Those of them on which unit propagation reaches a conflict.
    pub refuted: u64,
    /// The digits that the digit rules offer to a sample's other letters, and that no solution
    /// which extends it gives them.
    pub impossible: u64,
    /// Those of them that unit propagation rules out. A conflict rules out all.
    pub removed: u64,
}

impl Strength {
    /// Propagates one sample and counts the result. Ruling out a solution is an error.
    pub(super) fn record(
        &mut self,
        sample: &Sample,
        encoded: &Encoded,
        propagator: &mut Propagator,
    ) -> Result<()> {
        let assumptions = sample.assignment.iter().map(|&(it, digit)| literal(encoded, it, digit));
        let refuted = !propagator.assume(assumptions);

        self.samples += 1;
        self.dead_ends += u64::from(sample.is_dead_end);
        self.refuted += u64::from(refuted);

        let mut unsound = refuted && !sample.is_dead_end;
        for prospect in &sample.rest {
            let is_removed = |&digit: &Digit| {
                refuted || propagator.is_false(literal(encoded, prospect.letter, digit))
            };
            let removed = |digits: DigitSet| digits.iter().filter(is_removed).count() as u64;

            self.impossible += prospect.impossible.len() as u64;
            self.removed += removed(prospect.impossible);
            unsound |= removed(prospect.possible) > 0;
        }

        if unsound {
            let message = "the engines disagree: the formula rules out a solution that dfs finds";
            return Err(Error::Disagreement(message.into()));
        }
        Ok(())
    }
}

/// Pools the counts of another puzzle, for the same number of letters.
impl AddAssign for Strength {
    fn add_assign(&mut self, other: Strength) {
        debug_assert_eq!(self.letters, other.letters);
        self.samples += other.samples;
        self.unsettled += other.unsettled;
        self.dead_ends += other.dead_ends;
        self.refuted += other.refuted;
        self.impossible += other.impossible;
        self.removed += other.removed;
    }
}

/// Each letter has a variable for every digit of the base, in order.
fn literal(encoded: &Encoded, letter: Letter, digit: Digit) -> Lit {
    encoded.letters[letter.index()][usize::from(digit.0)].1
}
