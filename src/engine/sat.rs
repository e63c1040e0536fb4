//! The SAT engine: encode, solve, block the letters' digits, and solve again.
//!
//! Where the formula leaves a function out, each model is tested, and one that fails is rejected.

use std::time::Instant;

use super::interface::{Engine, Found, Run};
use super::setting::spell;
use crate::abort::Abort;
use crate::backend::choice::Backend;
use crate::backend::session::{Reply, Session};
use crate::budget::End;
use crate::encode::{Encoded, Encoding, Lattice};
use crate::error::{Error, Result};
use crate::model::Model;
use crate::task::Task;

/// The SAT engine.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Sat {
    /// How the formula is built.
    pub encoding: Encoding,
    /// What solves it.
    pub backend: Backend,
    /// Flags for a backend that is a program, as in a [`Launch`](super::Launch).
    pub args: String,
}

impl Sat {
    /// Refuses a backend that this build lacks, and flags that nothing would read.
    pub(super) fn checked(self) -> Result<Sat> {
        self.backend.check_built()?;
        if !self.args.is_empty() && !matches!(self.backend, Backend::Program(_)) {
            return Err(Error::Invalid("args= is for a solver that is another program".into()));
        }
        Ok(self)
    }

    /// This strategy with its automatic choices made for `model`.
    pub fn resolved(&self, model: &Model) -> Sat {
        Sat { encoding: self.encoding.resolved(model), ..self.clone() }
    }

    /// The full spelling of this strategy, with the choices that made `encoded`.
    pub fn spec_of(&self, encoded: &Encoded) -> String {
        Sat { encoding: encoded.encoding, ..self.clone() }.spec()
    }

    /// Searches with choices that are already made, and returns the formula if it was built.
    /// That formula is exact.
    pub(crate) fn run(&self, task: Task, found: &mut Found) -> Result<(Run, Option<Encoded>)> {
        self.run_on(Encoding::try_encode, task, found)
    }

    fn run_on(
        &self,
        encode: fn(&Encoding, Task) -> Result<Encoded, Abort>,
        task: Task,
        found: &mut Found,
    ) -> Result<(Run, Option<Encoded>)> {
        let started = Instant::now();
        let encoded = encode(&self.encoding, task);
        let mut run = self.idle_run();
        run.stats.encoding = started.elapsed();

        let encoded = match encoded {
            Ok(encoded) => encoded,
            Err(abort) => return Ok((Run { end: abort.into_end()?, ..run }, None)),
        };
        run.engine = self.spec_of(&encoded).into();
        run.stats.variables = encoded.cnf.variables;
        run.stats.clauses = encoded.cnf.clauses().len();

        let searched =
            self.backend.open(&self.args, &encoded.cnf, task.budget).and_then(|mut session| {
                let end = enumerate(&mut *session, &encoded, task, &mut run.stats.rejected, found);
                run.stats.set_counters(session.counters());
                run.stats.starts = session.starts();
                end
            });
        run.end = searched.or_else(Abort::into_end)?;
        Ok((run, Some(encoded)))
    }

    /// A run in which the solver has done nothing.
    fn idle_run(&self) -> Run {
        let mut run = Run::new(self.spec(), End::Exhausted);
        run.stats.set_counters(self.backend.unused_counters());
        run
    }
}

fn enumerate(
    session: &mut dyn Session,
    encoded: &Encoded,
    task: Task,
    rejected: &mut u64,
    found: &mut Found,
) -> Result<End, Abort> {
    while let Reply::Model(values) = session.solve()? {
        let digits = encoded.digits(&values)?;

        let breaches = if encoded.relaxed { task.model.breaches(&digits) } else { Vec::new() };
        if !breaches.is_empty() {
            *rejected += 1;
            task.budget.check()?;
            for letters in breaches {
                session.add(&encoded.clause_against(&digits, letters.into_iter()))?;
            }
            continue;
        }

        if found(&digits).is_break() {
            return Ok(End::Stopped);
        }
        session.add(&encoded.blocking_clause(&digits))?;
    }
    Ok(End::Exhausted)
}

impl Engine for Sat {
    fn spec(&self) -> String {
        spell(self)
    }

    fn search(&self, task: Task, found: &mut Found) -> Result<Run> {
        let mut sat = self.resolved(task.model);

        // The DFS searches the same lattice, so a fault in it would be made by both engines.
        if task.is_cross_check && sat.encoding.lattice == Lattice::Auto {
            sat.encoding.lattice = Lattice::Off;
        }

        // Refuting more letters than digits takes a SAT solver exponential time, and counting them none.
        if task.model.lacks_digits() {
            return Ok(sat.idle_run());
        }
        Ok(sat.run_on(Encoding::encode_relaxed, task, found)?.0)
    }
}
