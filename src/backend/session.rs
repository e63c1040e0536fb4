//! What the SAT engine asks of a solver.

use super::counters::Counters;
use crate::abort::Abort;
use crate::budget::Budget;
use crate::cnf::{Cnf, Lit};
use crate::error::Result;

/// Clauses that are loaded between two looks at the budget.
const CLAUSES_PER_CHECK: usize = 4096;

/// What a solver found out.
pub(crate) enum Reply {
    /// The variables' values by DIMACS number.
    Model(Vec<bool>),
    Unsatisfiable,
}

/// A solver with a formula loaded.
pub(crate) trait Session {
    /// Aborts if the budget runs out, or if the solver gives up or fails.
    fn solve(&mut self) -> Result<Reply, Abort>;

    fn add(&mut self, clause: &[Lit]) -> Result<()>;

    /// The work of all calls so far, including one that was cut short.
    fn counters(&self) -> Counters;

    /// How often another program has been started.
    fn starts(&self) -> u64 {
        0
    }

    /// Adds every clause of `cnf`, unless the budget runs out first.
    fn load(&mut self, cnf: &Cnf, budget: Budget) -> Result<(), Abort> {
        for (at, clause) in cnf.clauses().enumerate() {
            if at % CLAUSES_PER_CHECK == 0 {
                budget.check()?;
            }
            self.add(clause)?;
        }
        Ok(())
    }
}
