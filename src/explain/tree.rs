//! Chains of deductions and case splits: how they are found, and trimmed to what is needed.

use itertools::Itertools;

use super::board::{Board, State};
use super::reason::Reason;
use crate::budget::Budget;

/// An explanation with more cases than this is left to search.
const MOST_CASES: usize = 150;
/// A chain is trimmed against the steps below it only if they are at most this many.
const MOST_REPLAYED: usize = 120;

/// A reason, and the variables whose new values it is cited for.
#[derive(Clone)]
pub(super) struct Deduction {
    pub reason: Reason,
    pub about: Vec<usize>,
    effort: usize,
}

#[derive(Clone)]
pub(super) enum Ending {
    Contradiction(Deduction),
    Solution,
    /// A variable, and a tree for each of its values. After a second solution no more are tried.
    Cases {
        variable: usize,
        cases: Vec<(i64, Tree)>,
        whole: bool,
    },
    Stalled,
}

#[derive(Clone)]
pub(super) struct Tree {
    pub chain: Vec<Deduction>,
    pub ending: Ending,
}

/// `state` with one variable's value assumed.
pub(super) fn assume(state: &State, variable: usize, value: i64) -> State {
    let mut state = state.clone();
    state[variable] = state[variable].within(value, value);
    state
}

impl Deduction {
    /// Makes the deduction, and returns the variables that it changed. `None` if it now needs more
    /// effort than when it was found, or is a contradiction.
    pub fn replay(&self, board: &Board, state: &mut State) -> Option<Vec<usize>> {
        let finding = board.apply(self.reason, state);
        let changes = finding.effect.filter(|_| finding.effort <= self.effort.max(2))?;
        Some(
            changes
                .into_iter()
                .filter(|change| self.about.contains(&change.0))
                .map(|(variable, values)| {
                    state[variable] = values;
                    variable
                })
                .collect(),
        )
    }
}

impl Tree {
    fn subtrees(&self) -> impl Iterator<Item = &Tree> {
        let cases = if let Ending::Cases { cases, .. } = &self.ending { &cases[..] } else { &[] };
        cases.iter().map(|case| &case.1)
    }

    fn size(&self) -> usize {
        1 + self.chain.len() + self.subtrees().map(Tree::size).sum::<usize>()
    }

    fn cases(&self) -> usize {
        self.subtrees().map(|tree| 1 + tree.cases()).sum()
    }

    /// 1 and 2 need no cases, and 1 never has more than three unknowns in a step.
    pub fn difficulty(&self) -> u8 {
        match self.cases() {
            0 if self.chain.iter().all(|deduction| deduction.effort <= 3) => 1,
            0 => 2,
            1..=4 => 3,
            5..=20 => 4,
            _ => 5,
        }
    }

    /// Whether the steps, from `state`, still lead to their ending.
    fn holds(&self, board: &Board, mut state: State) -> bool {
        if self.chain.iter().any(|deduction| deduction.replay(board, &mut state).is_none()) {
            return false;
        }
        match &self.ending {
            Ending::Contradiction(last) => {
                let finding = board.apply(last.reason, &state);
                finding.effect.is_none() && finding.effort <= last.effort.max(2)
            }
            Ending::Solution => board.solution(&state).is_some(),
            Ending::Cases { variable, cases, whole } => {
                let open = board.open(&state, *variable).iter().take(if *whole {
                    usize::MAX
                } else {
                    cases.len()
                });
                open.eq(cases.iter().map(|case| case.0))
                    && cases
                        .iter()
                        .all(|(value, tree)| tree.holds(board, assume(&state, *variable, *value)))
            }
            Ending::Stalled => false,
        }
    }

    /// Drops each conclusion that the ending does not need, from the last to the first.
    fn trim(&mut self, board: &Board, start: &State, budget: Budget) {
        if self.size() - self.chain.len() > MOST_REPLAYED {
            return;
        }
        for at in (0..self.chain.len()).rev() {
            for about in (0..self.chain[at].about.len()).rev() {
                let variable = self.chain[at].about.remove(about);
                let dropped = self.chain[at].about.is_empty().then(|| self.chain.remove(at));
                if budget.check().is_err() || !self.holds(board, start.clone()) {
                    self.chain.splice(at..at, dropped);
                    self.chain[at].about.insert(about, variable);
                }
            }
        }
    }
}

pub(super) struct Builder<'a> {
    board: &'a Board<'a>,
    budget: Budget<'a>,
    cases: usize,
    solutions: usize,
}

impl<'a> Builder<'a> {
    pub fn new(board: &'a Board<'a>, budget: Budget<'a>) -> Builder<'a> {
        Builder { board, budget, cases: 0, solutions: 0 }
    }

    /// The whole explanation, or if that is too large only the deductions before the first split.
    pub fn build(mut self) -> (Tree, bool) {
        let start = &self.board.start;
        self.grow(start)
            .map_or_else(|| (self.deduce(&mut start.clone()), false), |tree| (tree, true))
    }

    fn deduce(&self, state: &mut State) -> Tree {
        let mut chain = Vec::new();
        let ending = loop {
            if self.board.solution(state).is_some() {
                break Ending::Solution;
            }
            let Some((reason, finding)) =
                self.board.next_step(state).filter(|_| self.budget.check().is_ok())
            else {
                break Ending::Stalled;
            };
            let about = finding.effect.iter().flatten().map(|change| change.0).collect();
            let deduction = Deduction { reason, about, effort: finding.effort };
            match finding.effect {
                Some(changes) => {
                    changes.into_iter().for_each(|(variable, values)| state[variable] = values)
                }
                None => break Ending::Contradiction(deduction),
            }
            chain.push(deduction);
        };
        Tree { chain, ending }
    }

    fn grow(&mut self, start: &State) -> Option<Tree> {
        let mut state = start.clone();
        let mut tree = self.deduce(&mut state);
        self.solutions += usize::from(matches!(tree.ending, Ending::Solution));
        if matches!(tree.ending, Ending::Stalled) {
            self.budget.check().ok()?;
            let variable = self.best_split(&state)?;
            let mut cases = Vec::new();
            let values = self.board.open(&state, variable);
            for value in values.iter() {
                if self.solutions > 1 {
                    break;
                }
                self.cases += 1;
                (self.cases <= MOST_CASES).then_some(())?;
                cases.push((value, self.grow(&assume(&state, variable, value))?));
            }
            tree.ending = Ending::Cases { variable, whole: cases.len() == values.len(), cases };
        }
        tree.trim(self.board, start, self.budget);
        Some(tree)
    }

    /// Among the variables with the fewest values, the one whose cases leave least to do.
    fn best_split(&self, state: &State) -> Option<usize> {
        let choices = |variable: &usize| self.board.open(state, *variable).len();
        let open =
            (0..state.len()).filter(|&variable| state[variable].len() > 1).sorted_by_key(choices);
        let work = |variable: usize| {
            let case = |value| {
                let mut state = assume(state, variable, value);
                let tree = self.deduce(&mut state);
                let room = (0..self.board.letters())
                    .map(|letter| self.board.open(&state, letter).len() as f64)
                    .product::<f64>();
                2.0 + tree.chain.len() as f64
                    + if matches!(tree.ending, Ending::Stalled) {
                        6.0 * room.powf(0.3)
                    } else {
                        0.0
                    }
            };
            self.board.open(state, variable).iter().map(case).sum::<f64>()
        };
        open.take(6)
            .map(|variable| (work(variable), variable))
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|best| best.1)
    }
}
