//! Chains of deductions and case splits, and how they are found.

use super::board::{Board, State};
use super::choice::Position;
use super::reason::Reason;
use crate::budget::Budget;
use crate::digit::{Digit, DigitSet};

/// An explanation with more cases than this is left to search.
const MOST_CASES: usize = 150;

#[derive(Clone, Copy)]
pub(super) struct Deduction {
    pub reason: Reason,
    /// A bit for each variable whose new values it is cited for.
    pub about: u128,
    pub effort: usize,
}

pub(super) enum Ending {
    Contradiction(Deduction),
    Solution,
    /// A variable, and a tree for each of its values. After a second solution no more are tried.
    Cases {
        variable: usize,
        cases: Vec<(Digit, Tree)>,
        whole: bool,
    },
    Stalled,
}

pub(super) struct Tree {
    pub chain: Vec<Deduction>,
    pub ending: Ending,
}

impl Tree {
    /// How many steps it is written as.
    pub fn steps(&self) -> usize {
        let cases = if let Ending::Cases { cases, .. } = &self.ending { &cases[..] } else { &[] };
        self.chain.len() + 1 + cases.iter().map(|case| 1 + case.1.steps()).sum::<usize>()
    }
}

/// A whole line of reasoning.
pub(super) struct Proof {
    pub tree: Tree,
    pub cases: usize,
    /// The first solution that it reaches.
    pub solution: Option<Vec<Digit>>,
}

/// `None` if it takes too many cases, or the budget runs out.
pub(super) fn prove(board: &Board, budget: Budget) -> Option<Proof> {
    let mut builder = Builder { board, budget, cases: 0, solutions: Vec::new() };
    let tree = builder.grow(Position::new(board))?;
    let solution = builder.solutions.first().map(|state| board.digits(state));
    Some(Proof { tree, cases: builder.cases, solution })
}

/// Makes deductions while there are any.
pub(super) fn deduce(board: &Board, position: &mut Position) -> Tree {
    let mut chain = Vec::new();
    let ending = loop {
        if board.is_solved(&position.state) {
            break Ending::Solution;
        }
        let Some((reason, finding)) = position.next_step() else { break Ending::Stalled };

        let mut deduction = Deduction { reason, about: 0, effort: finding.effort };
        let Some(changes) = &finding.changes else { break Ending::Contradiction(deduction) };
        for change in changes {
            deduction.about |= 1 << change.variable;
            position.learn(change.variable, change.values);
        }
        chain.push(deduction);
    };
    Tree { chain, ending }
}

struct Builder<'a> {
    board: &'a Board<'a>,
    budget: Budget<'a>,
    cases: usize,
    solutions: Vec<State>,
}

impl Builder<'_> {
    fn grow(&mut self, mut position: Position) -> Option<Tree> {
        self.budget.check().ok()?;

        let mut tree = deduce(self.board, &mut position);
        match tree.ending {
            Ending::Solution => self.solutions.push(position.state),
            Ending::Stalled => tree.ending = self.split(&position)?,
            _ => {}
        }
        Some(tree)
    }

    fn split(&mut self, position: &Position) -> Option<Ending> {
        let variable = position.best_split()?;
        let values = self.board.open(&position.state, variable);

        let mut cases = Vec::with_capacity(values.len());
        for value in values.iter() {
            if self.solutions.len() > 1 {
                break;
            }
            if self.cases == MOST_CASES {
                return None;
            }

            self.cases += 1;
            let mut case = position.clone();
            case.learn(variable, DigitSet::only(value));
            cases.push((value, self.grow(case)?));
        }
        Some(Ending::Cases { variable, whole: cases.len() == values.len(), cases })
    }
}
