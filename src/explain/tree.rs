//! Chains of deductions and case splits, and how they are found.

use super::board::{Board, State};
use super::choice::Position;
use super::difficulty::{MOST_CASES, difficulty};
use super::reason::Reason;
use crate::budget::Budget;
use crate::digit::Digit;

/// The most steps of a sum at grade 1.
const FEW_STEPS: usize = 12;

/// An explanation with up to this many cases is short enough to be read, and so worth shortening.
const WORTH_CARE: usize = 40;
/// How many splits a careful search tries out before it chooses.
const CANDIDATES: usize = 4;
/// A case that stalls is taken to need as many more as this power of its letters' combinations.
const GROWTH: f64 = 0.3;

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

    fn links_columns(&self) -> bool {
        let last = if let Ending::Contradiction(last) = &self.ending { Some(last) } else { None };
        self.chain.iter().chain(last).any(|it| matches!(it.reason, Reason::Linked { .. }))
    }
}

/// A whole line of reasoning.
pub(super) struct Proof {
    pub tree: Tree,
    pub cases: usize,
    /// The first solution that it reaches.
    pub solution: Option<Vec<Digit>>,
}

impl Proof {
    /// A proof without cases must have been trimmed, as its steps then count.
    pub fn difficulty(&self) -> u8 {
        difficulty(self.cases, || self.tree.steps() <= FEW_STEPS && !self.tree.links_columns())
    }
}

/// `None` if it takes too many cases, or the budget runs out.
pub(super) fn prove(board: &Board, budget: Budget) -> Option<Proof> {
    let attempt = |is_careful, most_cases| {
        let solutions = Vec::new();
        let mut builder = Builder { board, budget, is_careful, most_cases, cases: 0, solutions };
        let tree = builder.grow(Position::new(board))?;
        let solution = builder.solutions.first().map(|state| board.digits(state));
        Some(Proof { tree, cases: builder.cases, solution })
    };

    let quick = attempt(false, MOST_CASES)?;
    match quick.cases {
        // No split has fewer than two cases.
        3..=WORTH_CARE => attempt(true, quick.cases - 1).or(Some(quick)),
        _ => Some(quick),
    }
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
    is_careful: bool,
    most_cases: usize,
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
        let variable = self.best_split(position)?;
        let values = self.board.open(&position.state, variable);

        let mut cases = Vec::with_capacity(values.len());
        for value in values.iter() {
            if self.solutions.len() > 1 {
                break;
            }
            if self.cases == self.most_cases {
                return None;
            }

            self.cases += 1;
            cases.push((value, self.grow(position.assume(variable, value))?));
        }
        Some(Ending::Cases { variable, whole: cases.len() == values.len(), cases })
    }

    fn best_split(&self, position: &Position) -> Option<usize> {
        let mut splits = position.splits();
        if !self.is_careful {
            return splits.next();
        }

        let mut best = None;
        let mut fewest = f64::INFINITY;
        for variable in splits.take(CANDIDATES) {
            let mut values = self.board.open(&position.state, variable).iter();
            let cases = values.try_fold(0.0, |cases, value| {
                let cases = cases + self.expected_cases(position.assume(variable, value));
                (cases < fewest).then_some(cases)
            });
            if let Some(cases) = cases {
                best = Some(variable);
                fewest = cases;
            }
        }
        best
    }

    /// A guess at how many cases this one comes to, itself included.
    fn expected_cases(&self, mut case: Position) -> f64 {
        if !matches!(deduce(self.board, &mut case).ending, Ending::Stalled) {
            return 1.0;
        }

        let sizes =
            (0..self.board.letters()).map(|it| self.board.open(&case.state, it).len() as f64);
        1.0 + sizes.product::<f64>().powf(GROWTH)
    }
}
