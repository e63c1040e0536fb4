//! CaDiCaL as a library. It polls a terminator, which looks at the budget.

use std::fmt::Display;

use rustsat::solvers::{ControlSignal, GetInternalStats, Solve, SolverResult, Terminate};
use rustsat::types::{Clause, TernaryVal};
use rustsat_cadical::CaDiCaL;

use super::counters::Counters;
use super::session::{Reply, Session};
use crate::abort::Abort;
use crate::budget::{Budget, End};
use crate::cnf::{Cnf, Lit};
use crate::error::{Error, Result};

pub(super) struct Cadical<'a> {
    solver: CaDiCaL<'a, 'static>,
    budget: Budget<'a>,
    variables: usize,
}

impl<'a> Cadical<'a> {
    pub fn new(cnf: &Cnf, budget: Budget<'a>) -> Result<Cadical<'a>, Abort> {
        let mut solver = CaDiCaL::default();
        solver.attach_terminator(move || match budget.check() {
            Ok(()) => ControlSignal::Continue,
            Err(_) => ControlSignal::Terminate,
        });
        if cnf.variables > 0 {
            solver.reserve(convert(Lit::positive(cnf.variables)).var()).map_err(fault)?;
        }

        let mut session = Cadical { solver, budget, variables: cnf.variables };
        session.load(cnf, budget)?;
        Ok(session)
    }

    fn model(&self) -> Result<Vec<bool>> {
        let mut values = vec![false];
        for variable in 1..=self.variables {
            let value = self.solver.lit_val(convert(Lit::positive(variable))).map_err(fault)?;
            values.push(value == TernaryVal::True);
        }
        Ok(values)
    }
}

impl Session for Cadical<'_> {
    fn solve(&mut self) -> Result<Reply, Abort> {
        // An easy call can end without a poll, and a count makes any number of those.
        self.budget.check()?;

        match self.solver.solve().map_err(fault)? {
            SolverResult::Sat => Ok(Reply::Model(self.model()?)),
            SolverResult::Unsat => Ok(Reply::Unsatisfiable),
            SolverResult::Interrupted => {
                self.budget.check()?;
                Err(End::GaveUp.into())
            }
        }
    }

    fn add(&mut self, clause: &[Lit]) -> Result<()> {
        let clause: Clause = clause.iter().copied().map(convert).collect();
        self.solver.add_clause(clause).map_err(fault)
    }

    fn counters(&self) -> Counters {
        Counters {
            conflicts: Some(self.solver.conflicts() as u64),
            decisions: Some(self.solver.decisions() as u64),
            propagations: Some(self.solver.propagations() as u64),
        }
    }
}

fn convert(lit: Lit) -> rustsat::types::Lit {
    rustsat::types::Lit::new(lit.variable() as u32 - 1, lit.dimacs() < 0)
}

fn fault(error: impl Display) -> Error {
    Error::Solver(format!("CaDiCaL failed: {error}"))
}
