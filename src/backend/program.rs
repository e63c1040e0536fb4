//! A DIMACS solver that is another program.
//!
//! It runs without a shell, as `PROGRAM FORMULA`, once for each model. Its files live in a
//! temporary folder that is removed with the session.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::process::{Command, ExitStatus, Stdio};

use tempfile::TempDir;

use super::answer::Answer;
use super::counters::Counters;
use super::running::Running;
use super::session::{Reply, Session};
use crate::abort::Abort;
use crate::budget::{Budget, End};
use crate::cnf::{Cnf, Lit};
use crate::error::{Error, Result};

pub(super) struct Program<'a> {
    name: &'a str,
    cnf: Cnf,
    budget: Budget<'a>,
    folder: TempDir,
    counters: Counters,
}

impl<'a> Program<'a> {
    pub fn new(name: &'a str, cnf: Cnf, budget: Budget<'a>) -> Result<Program<'a>> {
        let folder = TempDir::with_prefix("alphametic-")?;
        Ok(Program { name, cnf, budget, folder, counters: Counters::default() })
    }

    fn fault(&self, what: impl std::fmt::Display) -> Abort {
        Error::Solver(format!("solver `{}`: {what}", self.name)).into()
    }

    /// A fault of the set-up, which every puzzle would meet.
    fn unusable(&self, what: impl std::fmt::Display, error: io::Error) -> Error {
        io::Error::new(error.kind(), format!("solver `{}`: {what}: {error}", self.name)).into()
    }

    fn run(&mut self) -> Result<(ExitStatus, File), Abort> {
        let [formula, output, errors, result] =
            ["formula.cnf", "output", "errors", "result"].map(|name| self.folder.path().join(name));
        let written = File::create(&formula)
            .map(BufWriter::new)
            .and_then(|mut file| self.cnf.write_dimacs(&mut file).and_then(|()| file.flush()));
        written.map_err(|error| {
            self.unusable(format_args!("cannot write {}", formula.display()), error)
        })?;

        // An earlier call's model must not pass for this one's.
        File::create(&result)?;

        let mut command = Command::new(self.name);
        command
            .arg(&formula)
            .stdin(Stdio::null())
            .stdout(File::create(&output)?)
            .stderr(File::create(errors)?);
        // MiniSat prints no model: it writes one to the file named by a second argument.
        let minisat =
            std::path::Path::new(self.name).file_stem().is_some_and(|stem| stem == "minisat");
        command.args(minisat.then_some(&result));

        let mut solver =
            Running::start(command).map_err(|error| self.unusable("cannot start it", error))?;
        let ended = solver.wait(self.budget);
        if let Err(Abort::Ended(_)) = ended {
            solver.interrupt();
        }
        drop(solver);

        self.counters = self.counters.plus(Counters::read(File::open(&output)?));
        let status = ended?;

        // Out of memory, MiniSat leaves its result file empty and prints its verdict.
        let has_result = fs::metadata(&result).is_ok_and(|data| data.len() > 0);
        Ok((status, File::open(if has_result { result } else { output })?))
    }
}

impl Session for Program<'_> {
    fn solve(&mut self) -> Result<Reply, Abort> {
        let (status, output) = self.run()?;
        let answer = Answer::read(output);

        // By convention 10 is satisfiable and 20 unsatisfiable. Solvers give up with any status.
        if !matches!(status.code(), Some(0 | 10 | 20)) && !matches!(answer, Ok(Answer::Unknown)) {
            let errors = fs::read(self.folder.path().join("errors"))?;
            let last = String::from_utf8_lossy(&errors)
                .lines()
                .next_back()
                .map(|line| format!(": {line:.200}"));
            return Err(
                self.fault(format_args!("failed with {status}{}", last.unwrap_or_default()))
            );
        }
        match answer.map_err(|error| self.fault(error))? {
            Answer::Satisfiable(values) if self.cnf.holds(&values) => Ok(Reply::Model(values)),
            Answer::Satisfiable(_) => Err(self.fault("its model does not satisfy the formula")),
            Answer::Unsatisfiable if status.code() != Some(10) => Ok(Reply::Unsatisfiable),
            Answer::Unsatisfiable => {
                Err(self.fault("it prints unsatisfiable but exits as satisfiable"))
            }
            Answer::Unknown => Err(End::GaveUp.into()),
        }
    }

    fn add(&mut self, clause: &[Lit]) -> Result<()> {
        self.cnf.push(clause);
        Ok(())
    }

    fn counters(&self) -> Counters {
        self.counters
    }
}
