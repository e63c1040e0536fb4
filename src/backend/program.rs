//! A DIMACS solver that is another program. It runs once for each model.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::answer::{Answer, NO_MODEL};
use super::counters::Counters;
use super::session::{Reply, Session};
use crate::abort::Abort;
use crate::budget::{Budget, End};
use crate::cnf::{Cnf, Lit};
use crate::error::Result;
use crate::process::{Launch, Process, Scratch};

/// How long an interrupted solver has to print its statistics.
const LAST_WORDS: Duration = Duration::from_millis(100);
/// By convention, 10 is satisfiable and 20 unsatisfiable. clasp's 30 says that its model is the last.
const SATISFIABLE: [i32; 2] = [10, 30];
const ORDINARY: [i32; 4] = [0, 10, 20, 30];

/// How a solver is asked for its model. None suits all: CaDiCaL writes a proof to a second argument.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Dialect {
    /// It prints `v` lines unasked.
    Plain,
    /// As MiniSat, it writes to the file that a second argument names.
    ResultFile,
    /// As Glucose, it prints `v` lines after the flag `-model`.
    ModelFlag,
}

/// The dialect in which each solver has given a model, so that no later run is spent on asking.
static DIALECTS: Mutex<BTreeMap<Launch, Dialect>> = Mutex::new(BTreeMap::new());

impl Dialect {
    /// The dialects to try, with the likeliest first.
    fn candidates(solver: &Launch) -> Vec<Dialect> {
        use Dialect::{ModelFlag, Plain, ResultFile};

        match DIALECTS.lock().unwrap_or_else(PoisonError::into_inner).get(solver) {
            Some(&known) => vec![known],
            None if solver.is("minisat") => vec![ResultFile, ModelFlag],
            None => vec![Plain, ResultFile, ModelFlag],
        }
    }

    fn remember(self, solver: &Launch) {
        DIALECTS.lock().unwrap_or_else(PoisonError::into_inner).insert(solver.clone(), self);
    }
}

pub(super) struct Program<'a> {
    solver: Launch,
    cnf: Cnf,
    budget: Budget<'a>,
    /// The work of the runs that gave an answer or were cut short.
    counters: Counters,
    starts: u64,
}

impl<'a> Program<'a> {
    pub fn new(solver: Launch, cnf: Cnf, budget: Budget<'a>) -> Program<'a> {
        Program { solver, cnf, budget, counters: Counters::default(), starts: 0 }
    }

    /// Runs the solver once. `None` if it says satisfiable and gives no model.
    fn run(&mut self, dialect: Dialect) -> Result<Option<Reply>, Abort> {
        let scratch = Scratch::new()?;
        let formula = scratch.write("formula.cnf", |out| self.cnf.write_dimacs(out))?;
        let result = scratch.write("result", |_| Ok(()))?;
        let arguments: &[&OsStr] = match dialect {
            Dialect::Plain => &[formula.as_ref()],
            Dialect::ResultFile => &[formula.as_ref(), result.as_ref()],
            Dialect::ModelFlag => &["-model".as_ref(), formula.as_ref()],
        };

        let mut solver = Process::start(&self.solver, arguments, scratch)?;
        solver.close_input();
        self.starts += 1;

        let mut printed = String::new();
        let ended = solver.read_to_end(&mut printed, self.budget);
        if let Err(Abort::Ended(_)) = ended {
            // At Ctrl-C, the usual solvers print their statistics.
            solver.interrupt();
            let _ = solver.read_to_end(&mut printed, Budget::default().within(LAST_WORDS));
        }

        // Out of memory, MiniSat leaves its result file empty and prints its verdict.
        let written = fs::read(result).unwrap_or_default();
        let answer = Answer::read(if written.is_empty() { printed.as_bytes() } else { &written });
        if ended.is_ok() && answer.as_ref().is_err_and(|error| error.to_string() == NO_MODEL) {
            return Ok(None);
        }

        self.counters = self.counters.plus(Counters::read(printed.as_bytes()));
        ended?;
        self.judge(answer, &mut solver).map(Some)
    }

    fn judge(&self, answer: Result<Answer>, solver: &mut Process) -> Result<Reply, Abort> {
        let status = solver.status(self.budget)?.code();
        let exits_with = |codes: &[i32]| status.is_some_and(|code| codes.contains(&code));

        match answer {
            // Solvers give up with any status.
            Ok(Answer::Unknown) => Err(End::GaveUp.into()),
            _ if !exits_with(&ORDINARY) => Err(solver.ended_early(self.budget)),
            Ok(Answer::Satisfiable(values)) if self.cnf.holds(&values) => Ok(Reply::Model(values)),
            Ok(Answer::Satisfiable(_)) => {
                Err(self.solver.fault("its model does not satisfy the formula"))
            }
            Ok(Answer::Unsatisfiable) if exits_with(&SATISFIABLE) => {
                Err(self.solver.fault("it prints unsatisfiable but exits as satisfiable"))
            }
            Ok(Answer::Unsatisfiable) => Ok(Reply::Unsatisfiable),
            Err(error) => Err(self.solver.fault(error)),
        }
    }
}

impl Session for Program<'_> {
    fn solve(&mut self) -> Result<Reply, Abort> {
        for (tried, dialect) in Dialect::candidates(&self.solver).into_iter().enumerate() {
            match self.run(dialect) {
                Ok(Some(model @ Reply::Model(_))) => {
                    dialect.remember(&self.solver);
                    return Ok(model);
                }
                // It has said satisfiable before, so anything else is about the new arguments.
                Ok(Some(Reply::Unsatisfiable)) | Err(Abort::Failed(_)) if tried > 0 => {}
                Ok(None) => {}
                other => return other.map(|_| Reply::Unsatisfiable),
            }
        }
        Err(self.solver.fault(format_args!("{NO_MODEL}; if it needs a flag for that, give args=")))
    }

    fn add(&mut self, clause: &[Lit]) -> Result<()> {
        self.cnf.push(clause);
        Ok(())
    }

    fn counters(&self) -> Counters {
        self.counters
    }

    fn starts(&self) -> u64 {
        self.starts
    }
}
