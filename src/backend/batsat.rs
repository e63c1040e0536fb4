//! batsat, a port of MiniSat. It asks before each decision whether to stop.

use std::cell::Cell;

use batsat::{Callbacks, Solver, SolverInterface, SolverOpts, lbool};

use super::counters::Counters;
use super::session::{Reply, Session};
use crate::abort::Abort;
use crate::budget::{Budget, End};
use crate::cnf::{Cnf, Lit};
use crate::error::Result;

/// Reading the clock costs about as much as an easy decision, so it is read once in this many.
const DECISIONS_PER_CHECK: u32 = 16;

pub(super) struct Batsat<'a> {
    solver: Solver<Watch<'a>>,
    budget: Budget<'a>,
    clause: Vec<batsat::Lit>,
}

struct Watch<'a> {
    budget: Budget<'a>,
    /// Questions left before the next look at the budget.
    credit: Cell<u32>,
}

impl Callbacks for Watch<'_> {
    fn stop(&self) -> bool {
        // batsat takes a single yes for a restart, so a spent budget earns no new credit.
        match self.credit.get() {
            0 if self.budget.check().is_err() => return true,
            0 => self.credit.set(DECISIONS_PER_CHECK),
            credit => self.credit.set(credit - 1),
        }
        false
    }
}

impl<'a> Batsat<'a> {
    pub fn new(cnf: &Cnf, budget: Budget<'a>) -> Result<Batsat<'a>, Abort> {
        let mut solver = Solver::new(SolverOpts::default(), Watch { budget, credit: Cell::new(0) });
        for _ in 0..cnf.variables {
            solver.new_var_default();
        }

        let mut session = Batsat { solver, budget, clause: Vec::new() };
        session.load(cnf, budget)?;
        Ok(session)
    }
}

impl Session for Batsat<'_> {
    fn solve(&mut self) -> Result<Reply, Abort> {
        let verdict = self.solver.solve_limited(&[]);
        if verdict == lbool::TRUE {
            let values = self.solver.get_model().iter().map(|&value| value == lbool::TRUE);
            Ok(Reply::Model(std::iter::once(false).chain(values).collect()))
        } else if verdict == lbool::FALSE {
            Ok(Reply::Unsatisfiable)
        } else {
            self.budget.check()?;
            Err(End::GaveUp.into())
        }
    }

    fn add(&mut self, clause: &[Lit]) -> Result<()> {
        self.clause.clear();
        for lit in clause {
            let variable = self.solver.var_of_int(lit.variable() as u32 - 1);
            self.clause.push(batsat::Lit::new(variable, lit.dimacs() > 0));
        }

        // If this refutes the formula, the next call says so.
        self.solver.add_clause_reuse(&mut self.clause);
        Ok(())
    }

    fn counters(&self) -> Counters {
        Counters {
            conflicts: Some(self.solver.num_conflicts()),
            decisions: Some(self.solver.num_decisions()),
            propagations: Some(self.solver.num_propagations()),
        }
    }
}
