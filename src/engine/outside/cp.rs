//! A constraint solver, run through MiniZinc.

use std::ffi::OsStr;

use super::collector::{Collector, search};
use crate::abort::Abort;
use crate::budget::{Budget, End};
use crate::digit::Digit;
use crate::engine::interface::{Engine, Found, Run};
use crate::engine::setting::spell;
use crate::error::Result;
use crate::export::{Flat, Formulation, Integers, minizinc};
use crate::process::{Launch, Process, Scratch};
use crate::task::Task;

/// Gecode reads numbers of 32 bits. MiniZinc can fold any of a sum's terms into one such number.
const GECODE: Integers =
    Integers { owner: "Gecode", largest: i32::MAX as u64 - 1, largest_total: i32::MAX as u64 - 1 };

/// The engine `cp:solver=gecode`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Cp {
    /// One of those that `minizinc --solvers` lists.
    pub solver: String,
    /// MiniZinc itself, and the flags for it and the solver.
    pub minizinc: Launch,
    /// How linear equations are written.
    pub model: Formulation,
}

impl Default for Cp {
    fn default() -> Cp {
        let minizinc = Launch::new("minizinc");
        Cp { solver: "gecode".into(), minizinc, model: Formulation::default() }
    }
}

impl Engine for Cp {
    fn spec(&self) -> String {
        spell(self)
    }

    fn search(&self, task: Task, found: &mut Found) -> Result<Run> {
        search(self.spec(), self.model, task, found, |flat, collector| {
            self.enumerate(flat, task.budget, collector)
        })
    }

    fn is_outside(&self) -> bool {
        true
    }
}

impl Cp {
    fn enumerate(
        &self,
        flat: &Flat,
        budget: Budget,
        collector: &mut Collector,
    ) -> Result<(), Abort> {
        let is_gecode = self.solver.to_lowercase().contains("gecode");
        flat.check_fits(if is_gecode { GECODE } else { minizinc::INTEGERS })?;

        let scratch = Scratch::new()?;
        let file = scratch.write("model.mzn", |out| minizinc::write(flat, out))?;
        let flags = ["--solver", &self.solver, "--all-solutions"].map(OsStr::new);
        let arguments = [&flags[..], &[file.as_os_str()]].concat();
        let mut solver = Process::start(&self.minizinc, &arguments, scratch)?;
        solver.close_input();
        collector.stats.starts += 1;

        let mut digits = Vec::new();
        let mut listed = false;
        while let Some(line) = solver.next_line(budget)? {
            match line.as_str() {
                "----------" if digits.len() == flat.letters().len() => {
                    collector.take(&std::mem::take(&mut digits))?;
                    listed = true;
                }
                "==========" if listed && digits.is_empty() => return Ok(()),
                "=====UNSATISFIABLE=====" if !listed => return Ok(()),
                "----------" | "==========" | "=====UNSATISFIABLE=====" => {
                    return Err(solver.fault("its solutions are not in MiniZinc's usual form"));
                }
                "=====UNKNOWN=====" => return Err(End::GaveUp.into()),
                _ => digits.extend(digit_of(&line)),
            }
        }

        // At a limit of its own, MiniZinc just stops after the solutions that it has.
        let gave_up = solver.status(budget)?.success();
        Err(if gave_up { End::GaveUp.into() } else { solver.ended_early(budget) })
    }
}

/// The digit in a line such as `x1 = 9;`.
fn digit_of(line: &str) -> Option<Digit> {
    let (_, value) = line.strip_prefix('x')?.strip_suffix(';')?.split_once(" = ")?;
    value.parse().ok().map(Digit)
}
