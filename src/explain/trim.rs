//! Drops the deductions that an ending does not need. The cases stay as they are.

use super::board::{Board, State};
use super::choice::PLAIN_EFFORT;
use super::reason::Finding;
use super::revise::Terms;
use super::tree::{Deduction, Ending, Tree};
use crate::budget::Budget;

/// A chain is trimmed against the steps below it only if they are at most this many.
const MOST_REPLAYED: usize = 200;

impl Deduction {
    /// What it gives in `state`, unless that takes more effort than when it was found.
    fn find(&self, board: &Board, state: &State) -> Option<Finding> {
        let finding = board.apply(self.reason, state)?;
        (finding.effort <= self.effort.max(PLAIN_EFFORT)).then_some(finding)
    }

    /// The changes that it is cited for. `None` if it does not apply, or is a contradiction.
    pub fn changes(&self, board: &Board, state: &State) -> Option<Terms> {
        let mut changes = self.find(board, state)?.changes?;
        changes.retain(|change| self.about >> change.variable & 1 == 1);
        Some(changes)
    }

    /// Makes the deduction. Returns whether it applies and changes something.
    fn replay(&self, board: &Board, state: &mut State) -> bool {
        let changes = self.changes(board, state).unwrap_or_default();
        for change in &changes {
            board.learn(state, change.variable, change.values);
        }
        !changes.is_empty()
    }
}

impl Tree {
    /// Drops each conclusion that the ending does not need, from the last to the first.
    pub fn trim(&mut self, board: &Board, start: &State, budget: Budget) {
        let mut states = vec![start.clone()];
        for (at, deduction) in self.chain.iter().enumerate() {
            let mut state = states[at].clone();
            deduction.replay(board, &mut state);
            states.push(state);
        }

        if let Ending::Cases { variable, cases, .. } = &mut self.ending {
            for (value, tree) in cases {
                let state = board.assume(&states[self.chain.len()], *variable, *value);
                tree.trim(board, &state, budget);
            }
        }
        if self.steps() - self.chain.len() > MOST_REPLAYED {
            return;
        }

        for at in (0..self.chain.len()).rev().take_while(|_| budget.check().is_ok()) {
            let mut untried = self.chain[at].about;
            while untried != 0 {
                let conclusion = 1 << untried.ilog2();
                untried ^= conclusion;
                self.chain[at].about ^= conclusion;
                if !self.holds(board, at, states[at].clone()) {
                    self.chain[at].about ^= conclusion;
                }
            }
        }
        self.chain.retain(|deduction| deduction.about != 0);
    }

    /// Whether the steps from `first` on, in `state`, still lead to their ending.
    fn holds(&self, board: &Board, first: usize, mut state: State) -> bool {
        let mut chain = self.chain[first..].iter().filter(|deduction| deduction.about != 0);
        if !chain.all(|deduction| deduction.replay(board, &mut state)) {
            return false;
        }

        match &self.ending {
            Ending::Contradiction(last) => {
                last.find(board, &state).is_some_and(|finding| finding.changes.is_none())
            }
            Ending::Solution => board.is_solved(&state),
            Ending::Cases { variable, cases, whole } => {
                let tried = if *whole { usize::MAX } else { cases.len() };
                let values = board.open(&state, *variable).iter().take(tried);
                values.eq(cases.iter().map(|case| case.0))
                    && cases.iter().all(|(value, tree)| {
                        tree.holds(board, 0, board.assume(&state, *variable, *value))
                    })
            }
            Ending::Stalled => false,
        }
    }
}
