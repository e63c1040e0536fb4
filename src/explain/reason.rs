//! The kinds of deduction, and the choice of the simplest one that makes progress.

use itertools::Itertools;

use super::board::{Board, Equation, State, Values};
use super::revise::{Open, is_tried, revise};
use crate::digit::Digit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    /// The other letters have taken all of this letter's digits, or all but one.
    Left(usize),
    /// Every digit is used, and at most one letter can have this one.
    Needed(Digit),
    Column(usize),
    /// The first column plus the sign times the second, in which some letter cancels.
    Columns(usize, i64, usize),
}

/// New values for some variables, or `None` for a contradiction.
pub(super) type Effect = Option<Vec<(usize, Values)>>;

/// What a reason gives, and how hard it is to see: about the number of unknowns to juggle.
pub(super) struct Finding {
    pub effect: Effect,
    pub effort: usize,
}

impl Board<'_> {
    /// The equation behind a reason, with the known values put in.
    pub fn equation(&self, reason: Reason, state: &State) -> Option<Equation> {
        match reason {
            Reason::Column(at) => Some(self.columns[at].given(state)),
            Reason::Columns(a, sign, b) => {
                Some(self.columns[a].given(state).plus(sign, &self.columns[b].given(state)))
            }
            Reason::Left(_) | Reason::Needed(_) => None,
        }
    }

    pub fn unknowns(&self, equation: &Equation, state: &State) -> Vec<Open> {
        equation
            .terms
            .iter()
            .map(|term| Open {
                values: self.open(state, term.0),
                differs: self.is_exclusive(term.0),
            })
            .collect()
    }

    pub fn apply(&self, reason: Reason, state: &State) -> Finding {
        let settles = |variable: usize, values: Values| {
            Vec::from_iter(
                (values.len() == 1 && state[variable].len() > 1).then_some((variable, values)),
            )
        };
        match (reason, self.equation(reason, state)) {
            (_, Some(equation)) => {
                let open = self.unknowns(&equation, state);
                let changes = |revised: Vec<Values>| {
                    let changes = equation.terms.iter().zip(&open).zip(revised);
                    changes
                        .filter(|((_, before), after)| before.values != *after)
                        .map(|((term, _), after)| (term.0, after))
                        .collect()
                };
                let combining = if matches!(reason, Reason::Columns(..)) { 2 } else { 0 };
                Finding {
                    effect: revise(&equation, &open).map(changes),
                    effort: combining + if is_tried(&open) { open.len() } else { 5 },
                }
            }
            (Reason::Needed(digit), _) => {
                let takers = (0..self.letters()).filter(|&letter| {
                    self.is_exclusive(letter) && state[letter].contains(digit.value())
                });
                let effect = match takers.at_most_one() {
                    Ok(taker) => taker.map(|letter| {
                        settles(letter, state[letter].within(digit.value(), digit.value()))
                    }),
                    Err(_) => Some(Vec::new()),
                };
                Finding { effect, effort: 3 }
            }
            (Reason::Left(letter), _) => {
                let open = self.open(state, letter);
                Finding { effect: (open.len() > 0).then(|| settles(letter, open)), effort: 0 }
            }
            _ => unreachable!("columns have an equation"),
        }
    }

    /// The best next step: one that ends the case or settles something, and then the easiest.
    pub fn next_step(&self, state: &State) -> Option<(Reason, Finding)> {
        let best = |reasons: &mut dyn Iterator<Item = Reason>| {
            let findings = reasons.map(|reason| (reason, self.apply(reason, state)));
            let useful = findings
                .filter(|entry| entry.1.effect.as_ref().is_none_or(|changes| !changes.is_empty()));
            useful.min_by_key(|(_, finding)| (rank(finding), finding.effort))
        };
        if let Some(step) = best(&mut (0..self.letters()).map(Reason::Left)) {
            return Some(step);
        }
        let needed =
            self.model.digits.iter().filter(|_| self.model.fills_digits()).map(Reason::Needed);
        let single = best(&mut (0..self.columns.len()).rev().map(Reason::Column).chain(needed));
        if single.as_ref().is_some_and(|step| rank(&step.1) < 2) {
            return single;
        }
        let columns = self.columns.iter().map(|column| column.given(state)).collect_vec();
        let pairs = (0..columns.len())
            .array_combinations()
            .filter(|&[a, b]| columns[a].terms.len().max(columns[b].terms.len()) <= 5);
        let mut pairs = pairs
            .flat_map(|[a, b]| [(a, 1, b), (a, -1, b)])
            .filter(|&(a, sign, b)| {
                let cancels = columns[a]
                    .terms
                    .iter()
                    .any(|term| columns[b].terms.contains(&(term.0, -sign * term.1)));
                cancels && columns[a].clone().plus(sign, &columns[b]).terms.len() <= 3
            })
            .map(|(a, sign, b)| Reason::Columns(a, sign, b));
        [single, best(&mut pairs)].into_iter().flatten().min_by_key(|step| rank(&step.1))
    }
}

fn rank(finding: &Finding) -> u8 {
    match &finding.effect {
        None => 0,
        Some(changes) if changes.iter().any(|change| change.1.len() == 1) => 1,
        Some(_) => 2,
    }
}
