//! Backtracking by columns from the right, as a sum is done by hand.
//!
//! Once every letter of a column and of the columns to its right has a digit, the column and its
//! carry in must add up to a multiple of the base, which gives the carry out. The last carry must
//! be zero. A digit is kept if it breaks no such column, and each digit kept is a node.

use super::cut::Cut;
use super::pool::Pool;
use crate::digit::{Digit, DigitSet};
use crate::error::Result;
use crate::limits;
use crate::model::{Form, Model, Term};
use crate::puzzle::Letter;

/// How far one equation has been added up.
#[derive(Clone, Copy, Default)]
struct Progress {
    /// The first column that is not yet complete, and the carry into it.
    column: usize,
    carry: i64,
}

pub(super) struct Carries<'a> {
    base: i64,
    /// The columns of each equation, from the units up.
    equations: Vec<Vec<Vec<Term>>>,
    digits: Vec<Option<Digit>>,
    /// The progress of each equation at the root, and then after each assignment.
    trail: Vec<Progress>,
    pool: Pool<'a>,
}

impl<'a> Carries<'a> {
    pub fn new(model: &'a Model) -> Result<Carries<'a>> {
        let equations: Vec<_> = model.equations().map(Form::columns).collect();
        let steps = (model.unknowns.len() + 1) * equations.len();
        limits::check_search_bytes((steps * size_of::<Progress>()) as u64)?;

        Ok(Carries {
            base: model.base.into(),
            trail: vec![Progress::default(); equations.len()],
            equations,
            digits: vec![None; model.unknowns.len()],
            pool: Pool::new(model),
        })
    }

    /// Adds up the columns of one equation that have become complete. `None` if one fails.
    fn advance(&self, equation: usize, mut progress: Progress) -> Option<Progress> {
        let value = |term: &Term| match term.letter {
            Some(letter) => Some(term.coefficient * self.digits[letter.index()]?.value()),
            None => Some(term.coefficient),
        };

        for column in &self.equations[equation][progress.column..] {
            let Some(sum) = column.iter().map(value).sum::<Option<i64>>() else {
                return Some(progress);
            };

            let total = sum + progress.carry;
            if total % self.base != 0 {
                return None;
            }
            progress = Progress { column: progress.column + 1, carry: total / self.base };
        }
        (progress.carry == 0).then_some(progress)
    }

    /// Whether no equation fails with the digits as they are.
    fn holds(&self) -> bool {
        let latest = &self.trail[self.trail.len() - self.equations.len()..];
        latest.iter().enumerate().all(|(at, &progress)| self.advance(at, progress).is_some())
    }
}

impl Cut for Carries<'_> {
    fn keeps(&mut self, letter: Letter) -> DigitSet {
        let open = self.pool.open_to(letter).iter();
        let holds_with = |&digit: &Digit| {
            self.digits[letter.index()] = Some(digit);
            self.holds()
        };

        let kept = open.filter(holds_with).collect();
        self.digits[letter.index()] = None;
        kept
    }

    fn assign(&mut self, letter: Letter, digit: Digit) {
        self.digits[letter.index()] = Some(digit);
        self.pool.take(letter, digit);

        let latest = self.trail.len() - self.equations.len();
        for at in 0..self.equations.len() {
            let progress = self.advance(at, self.trail[latest + at]);
            self.trail.push(progress.expect("the digit was kept"));
        }
    }

    fn retract(&mut self, letter: Letter, digit: Digit) {
        self.digits[letter.index()] = None;
        self.pool.give_back(letter, digit);
        self.trail.truncate(self.trail.len() - self.equations.len());
    }

    fn accepts(&self) -> bool {
        self.holds() && self.pool.is_shared_out()
    }

    fn work(&self) -> usize {
        self.equations.iter().flatten().map(|column| 1 + column.len()).sum()
    }
}
