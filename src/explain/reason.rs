//! The kinds of deduction, and what each one gives.

use std::borrow::Cow;

use super::board::{Board, Equation, State};
use super::revise::{Term, Terms, effort, revise};
use crate::digit::DigitSet;

/// What it adds to a step's effort to use two columns.
const LINKING: usize = 2;
/// A step that uses two columns leaves at most this many unknowns.
const MOST_LINKED: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    /// The other letters have taken all of this letter's digits, or all but one.
    Left(usize),
    Column(usize),
    /// The column `link` says how much more one letter is than another, so that the letter
    /// `replaced` can be written as the other in `column`.
    Linked {
        link: usize,
        replaced: usize,
        column: usize,
    },
}

/// What a reason gives.
pub(super) struct Finding {
    /// The variables that have fewer values, or `None` for a contradiction.
    pub changes: Option<Terms>,
    /// How hard it is to see: about the number of unknowns to juggle.
    pub effort: usize,
}

impl Board<'_> {
    /// The equation behind a reason.
    pub fn equation(&self, reason: Reason) -> Option<Cow<'_, Equation>> {
        match reason {
            Reason::Left(_) => None,
            Reason::Column(place) => Some(Cow::Borrowed(&self.columns[place])),
            Reason::Linked { link, replaced, column } => {
                let link = &self.columns[link];
                let column = &self.columns[column];
                let times = -column.coefficient(replaced) * link.coefficient(replaced);
                Some(Cow::Owned(column.plus(times, link)))
            }
        }
    }

    /// The two letters of a column whose only unknowns are one on the left and one on the right.
    pub fn link(&self, place: usize, state: &State) -> Option<[usize; 2]> {
        let terms = self.columns[place].terms.iter();
        let mut open = terms.filter(|term| state.values[term.0].single().is_none());
        let pair = match (open.next()?, open.next()?, open.next()) {
            (&(left, 1), &(right, -1), None) | (&(right, -1), &(left, 1), None) => [left, right],
            _ => return None,
        };
        pair.iter().all(|&variable| variable < self.letters()).then_some(pair)
    }

    /// `None` if the reason does not apply in this state.
    pub fn apply(&self, reason: Reason, state: &State) -> Option<Finding> {
        match reason {
            Reason::Left(letter) => Some(self.what_is_left(letter, state)),
            Reason::Column(place) => self.work_out(&self.columns[place], state, usize::MAX),
            Reason::Linked { link, replaced, .. } => {
                self.link(link, state).filter(|pair| pair.contains(&replaced))?;
                let finding = self.work_out(&*self.equation(reason)?, state, MOST_LINKED)?;
                Some(Finding { effort: finding.effort + LINKING, ..finding })
            }
        }
    }

    fn what_is_left(&self, letter: usize, state: &State) -> Finding {
        let values = self.open(state, letter);
        if values.is_empty() || state.clash == Some(letter) {
            return Finding { changes: None, effort: 0 };
        }

        let settles = values.single().is_some() && values != state.values[letter];
        let change = Term { variable: letter, coefficient: 1, values, differs: true };
        Finding { changes: Some(settles.then_some(change).into_iter().collect()), effort: 0 }
    }

    fn work_out(&self, equation: &Equation, state: &State, most: usize) -> Option<Finding> {
        let mut constant = equation.constant;
        let mut terms = Terms::new();
        for &(variable, coefficient) in &equation.terms {
            if let Some(value) = state.values[variable].single() {
                constant += coefficient * value.value();
                continue;
            }

            let values = Some(self.open(state, variable)).filter(|&it| it != DigitSet::EMPTY)?;
            let differs = self.is_exclusive(variable);
            terms.push(Term { variable, coefficient, values, differs });
        }
        if terms.len() > most {
            return None;
        }

        let effort = effort(&terms);
        if !revise(&mut terms, constant) {
            return Some(Finding { changes: None, effort });
        }
        terms.retain(|term| term.values != self.open(state, term.variable));
        Some(Finding { changes: Some(terms), effort })
    }
}
