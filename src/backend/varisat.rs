//! varisat, made to respect a budget.
//!
//! varisat has no time limit, but it stops when writing its proof fails. So it writes a proof to a
//! sink that fails once the budget has run out. Only its native proof format allows clauses to be
//! added between calls.

use std::cell::Cell;
use std::io::{self, Write};

use varisat::{ExtendFormula, ProofFormat, Solver};

use super::counters::Counters;
use super::session::{Reply, Session};
use crate::abort::Abort;
use crate::budget::{Budget, End};
use crate::cnf::{Cnf, Lit};
use crate::error::{Error, Result};

pub(super) struct Varisat<'a> {
    solver: Solver<'a>,
    budget: Budget<'a>,
    variables: usize,
    clause: Vec<varisat::Lit>,
}

/// Passes a proof on while there is budget.
struct Watched<'a, W> {
    out: W,
    budget: Budget<'a>,
    /// Where an error of `out` goes, as varisat drops errors that arise while it loads.
    failure: Option<&'a Cell<Option<io::Error>>>,
}

impl<W: Write> Watched<'_, W> {
    fn watch<T>(&mut self, write: impl FnOnce(&mut W) -> io::Result<T>) -> io::Result<T> {
        write(&mut self.out).map_err(|error| {
            self.failure.inspect(|failure| failure.set(Some(error)));
            io::ErrorKind::Other.into()
        })
    }
}

impl<W: Write> Write for Watched<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.budget.check().map_err(|_| io::ErrorKind::TimedOut)?;
        self.watch(|out| out.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.watch(W::flush)
    }
}

impl<'a> Varisat<'a> {
    pub fn new(cnf: &Cnf, budget: Budget<'a>) -> Result<Varisat<'a>, Abort> {
        let mut solver = Solver::new();
        if !budget.is_unlimited() {
            solver.write_proof(
                Watched { out: io::sink(), budget, failure: None },
                ProofFormat::Varisat,
            );
        }
        Varisat::start(solver, cnf, budget)
    }

    fn start(mut solver: Solver<'a>, cnf: &Cnf, budget: Budget<'a>) -> Result<Varisat<'a>, Abort> {
        // Most puzzles take a few hundred conflicts, and gain from restarting within them.
        let mut config = varisat::config::SolverConfigUpdate::new();
        config.luby_restart_interval_scale = Some(32);
        solver.config(&config).expect("the setting is in range");
        let mut session = Varisat { solver, budget, variables: cnf.variables, clause: Vec::new() };
        session.load(cnf, budget)?;
        Ok(session)
    }
}

impl Session for Varisat<'_> {
    fn solve(&mut self) -> Result<Reply, Abort> {
        match self.solver.solve() {
            Ok(true) => {
                let mut values = vec![false; self.variables + 1];
                let model = self.solver.model().unwrap_or_default();
                model.iter().for_each(|lit| values[lit.index() + 1] = lit.is_positive());
                Ok(Reply::Model(values))
            }
            Ok(false) => Ok(Reply::Unsatisfiable),
            Err(error) => {
                self.budget.check()?;
                Err(Error::Solver(format!("varisat failed: {error}")).into())
            }
        }
    }

    fn add(&mut self, clause: &[Lit]) -> Result<()> {
        self.clause.clear();
        self.clause.extend(clause.iter().map(|lit| varisat::Lit::from_dimacs(lit.dimacs())));
        self.solver.add_clause(&self.clause);
        Ok(())
    }

    /// varisat keeps its counters to itself.
    fn counters(&self) -> Counters {
        Counters::default()
    }
}

/// Writes a DRAT proof that `cnf` is unsatisfiable, and ends [`End::Exhausted`] once it is whole.
pub(crate) fn refute(cnf: &Cnf, budget: Budget, mut drat: impl Write) -> Result<End> {
    let failure = Cell::new(None);
    let outcome = {
        let mut solver = Solver::new();
        solver.write_proof(
            Watched { out: &mut drat, budget, failure: Some(&failure) },
            ProofFormat::Drat,
        );
        Varisat::start(solver, cnf, budget).and_then(|mut it| it.solve())
    };
    if let Some(error) = failure.take() {
        return Err(error.into());
    }
    match outcome {
        Ok(Reply::Model(_)) => {
            Err(Error::Disagreement("the formula has a model besides the solutions found".into()))
        }
        // varisat leaves the empty clause out when loading the formula already refutes it.
        Ok(Reply::Unsatisfiable) => {
            Ok(drat.write_all(b"0\n").and_then(|()| drat.flush()).map(|()| End::Exhausted)?)
        }
        Err(abort) => abort.into_end(),
    }
}
