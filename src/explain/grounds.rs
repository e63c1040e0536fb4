//! The least that a step must be told for its conclusion to follow.
//!
//! It starts from all that is known, and forgets one thing at a time while the conclusion holds.

use itertools::Itertools;

use super::board::{Board, Equation, State};
use super::reason::Reason;
use super::revise::{Term, Terms, revise};
use crate::digit::DigitSet;

/// What a step relies on, besides its columns.
#[derive(Clone)]
pub(super) struct Grounds {
    /// What it uses of each variable. A variable that it needs nothing of is left out.
    pub facts: Vec<(usize, DigitSet)>,
    /// The digits that it needs to be taken.
    pub taken: DigitSet,
    /// The unknown letters that it needs to differ from each other.
    pub differing: Vec<usize>,
}

impl Grounds {
    pub fn of(&self, variable: usize) -> Option<DigitSet> {
        self.facts.iter().find(|fact| fact.0 == variable).map(|fact| fact.1)
    }

    /// For the digits that are left to a variable.
    pub fn for_what_is_left(board: &Board, state: &State, variable: usize) -> Grounds {
        let values = state.values[variable];
        let taken = if board.is_exclusive(variable) { state.taken } else { DigitSet::EMPTY };
        let is_free = variable < board.letters() && values == DigitSet::below(board.model.base);
        let facts = Vec::from_iter((!is_free).then_some((variable, values)));
        Grounds { facts, taken: taken & values, differing: Vec::new() }
    }

    /// For the `changes` that an equation gives, or with none for its contradiction.
    ///
    /// A change that leaves several digits gets back those that are only out because they are
    /// taken, so that it reads "is even", and not as a list with gaps.
    pub fn for_equation(
        board: &Board,
        state: &State,
        reason: Reason,
        changes: &mut [Term],
    ) -> Grounds {
        let equation = &*board.equation(reason).expect("a column has an equation");
        let inquiry = Inquiry { board, state, equation, changes };
        let grounds = inquiry.least_grounds(reason);

        let revised = inquiry.revised(&grounds).unwrap_or_default();
        for change in changes {
            if let Some(term) = revised.iter().find(|term| term.variable == change.variable) {
                change.values = term.values;
            }
        }
        grounds
    }
}

struct Inquiry<'a> {
    board: &'a Board<'a>,
    state: &'a State,
    equation: &'a Equation,
    changes: &'a [Term],
}

impl Inquiry<'_> {
    fn least_grounds(&self, reason: Reason) -> Grounds {
        let board = self.board;
        let (kept, forgettable) = self.variables(reason);
        let variables = kept.iter().chain(&forgettable).copied().sorted().dedup();
        let unknown = self.equation.terms.iter().map(|term| term.0).filter(|&it| self.avoids(it));
        let mut grounds = Grounds {
            facts: variables.map(|variable| (variable, self.state.values[variable])).collect(),
            taken: self.state.taken,
            differing: unknown.sorted().collect(),
        };

        for digit in self.state.taken.iter() {
            self.weaken(&mut grounds, |it| it.taken = it.taken - DigitSet::only(digit));
        }
        for letter in grounds.differing.clone() {
            self.weaken(&mut grounds, |it| it.differing.retain(|&other| other != letter));
        }
        for variable in forgettable {
            let forget = |it: &mut Grounds| it.facts.retain(|fact| fact.0 != variable);
            self.weaken(&mut grounds, forget);

            // What the rules say is easier to recall than an earlier step.
            if variable < board.letters() && self.state.values[variable].single().is_none() {
                self.weaken(&mut grounds, |it| {
                    for fact in it.facts.iter_mut().filter(|fact| fact.0 == variable) {
                        fact.1 = board.start.values[variable];
                    }
                });
            }
        }
        grounds
    }

    /// The variables whose values the step cannot do without, and those that it may.
    fn variables(&self, reason: Reason) -> (Vec<usize>, Vec<usize>) {
        let board = self.board;
        let mut kept = Vec::new();
        if let Reason::Linked { link, .. } = reason {
            let terms = board.columns[link].terms.iter().map(|term| term.0);
            kept.extend(terms.filter(|&it| self.state.values[it].single().is_some()));
        }

        // A column says nothing until the carry into it is bounded. It bounds the carry out itself.
        if let Reason::Column(column) | Reason::Linked { column, .. } = reason {
            kept.push(board.carry_into(column));
        }

        let variables = self.equation.terms.iter().map(|term| term.0);
        let forgettable = variables.filter(|variable| !kept.contains(variable)).collect();
        (kept, forgettable)
    }

    /// Whether it is an unknown letter that must differ from the others.
    fn avoids(&self, variable: usize) -> bool {
        self.board.is_exclusive(variable) && self.state.values[variable].single().is_none()
    }

    fn weaken(&self, grounds: &mut Grounds, change: impl FnOnce(&mut Grounds)) {
        let mut weaker = grounds.clone();
        change(&mut weaker);
        if self.follows(&weaker) {
            *grounds = weaker;
        }
    }

    fn follows(&self, grounds: &Grounds) -> bool {
        let Some(revised) = self.revised(grounds) else { return true };

        let is_reached = |change: &Term| {
            let is_loose = change.values.single().is_none() && self.avoids(change.variable);
            let allowed = if is_loose { change.values | self.state.taken } else { change.values };
            revised
                .iter()
                .any(|it| it.variable == change.variable && (it.values - allowed).is_empty())
        };
        !self.changes.is_empty() && self.changes.iter().all(is_reached)
    }

    /// What the equation leaves to its unknowns on these grounds, or `None` if it cannot hold.
    fn revised(&self, grounds: &Grounds) -> Option<Terms> {
        let board = self.board;
        let mut constant = self.equation.constant;
        let mut terms = Terms::new();
        for &(variable, coefficient) in &self.equation.terms {
            let mut values = grounds.of(variable).unwrap_or(match variable < board.letters() {
                true => DigitSet::below(board.model.base),
                false => board.start.values[variable],
            });
            if let Some(value) = values.single() {
                constant += coefficient * value.value();
                continue;
            }

            if self.avoids(variable) {
                values = values - grounds.taken;
            }
            let differs = grounds.differing.contains(&variable);
            terms.push(Term { variable, coefficient, values, differs });
        }
        revise(&mut terms, constant).then_some(terms)
    }
}
