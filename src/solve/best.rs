//! The largest or smallest value, by searches under ever tighter bounds.

use std::ops::ControlFlow;

use num_bigint::BigInt;

use super::question::Aim;
use super::rounds::{Findings, Rounds};
use crate::budget::End;
use crate::check::value::Fraction;
use crate::digit::Digit;
use crate::error::Result;
use crate::puzzle::Relation;

/// Each round takes up to `patience` solutions. A score is a value, negated if less is better.
pub(super) fn search(rounds: &mut Rounds, aim: Aim, patience: u64) -> Result<Findings> {
    let flip = |number: Fraction| if aim == Aim::Min { -number } else { number };
    let beats = if aim == Aim::Min { Relation::Less } else { Relation::Greater };

    let mut scores = Scores::default();
    let mut target = None::<Fraction>;
    loop {
        let bound = target.clone().map(|score| (beats, flip(score)));
        let mut seen = 0;
        let end = rounds.search(bound.as_slice(), &mut |solution, value| {
            if let Some(value) = value {
                scores.add(flip(value), solution.digits());
            }
            seen += 1;
            if seen < patience { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;

        target = match end {
            End::Stopped => scores.bold_target(),
            // The target was too bold. Only a search just above the best can prove it the best.
            End::Exhausted if seen == 0 && target > scores.best => {
                scores.ceiling = target;
                scores.best.clone()
            }
            _ => break,
        };
    }

    Ok(Findings { list: scores.best.map(flip).into_iter().collect(), witness: scores.witness })
}

#[derive(Default)]
struct Scores {
    first: Option<Fraction>,
    best: Option<Fraction>,
    /// The solution with the best score.
    witness: Option<Vec<Digit>>,
    /// No score is higher than this.
    ceiling: Option<Fraction>,
}

impl Scores {
    fn add(&mut self, score: Fraction, digits: &[Digit]) {
        self.first.get_or_insert_with(|| score.clone());
        if self.best.as_ref().is_none_or(|best| score > *best) {
            self.best = Some(score);
            self.witness = Some(digits.to_vec());
        }
    }

    /// A score to beat that doubles the gain so far, or halves the way to the ceiling. Asking only
    /// to beat the best would list every solution if the engine met them from the worst up.
    fn bold_target(&self) -> Option<Fraction> {
        let best = self.best.as_ref()?;
        let step = match &self.ceiling {
            Some(ceiling) => (ceiling - best) / BigInt::from(2),
            None => best - self.first.as_ref()?,
        };

        // With the denominator of the best, a bound on whole numbers stays whole.
        Some(best + (step * best.denom()).floor() / best.denom())
    }
}
