//! A pseudo-Boolean solver, which reads an OPB file and answers as in the PB competitions.

use std::collections::HashSet;
use std::ffi::OsStr;

use itertools::Itertools;

use super::collector::{Collector, search};
use crate::abort::Abort;
use crate::budget::{Budget, End};
use crate::digit::Digit;
use crate::engine::interface::{Engine, Found, Run};
use crate::engine::setting::spell;
use crate::error::Result;
use crate::export::opb::{self, Opb};
use crate::export::{Formulation, Integers};
use crate::process::{Launch, Process, Scratch};
use crate::task::Task;

/// clasp keeps weights, and their sums, in 32 bits.
const CLASP: Integers =
    Integers { owner: "clasp", largest: i32::MAX as u64, largest_total: i32::MAX as u64 };
/// Makes clasp print every model.
const CLASP_LISTS: [&str; 2] = ["--models=0", "--quiet=0"];
/// clasp's exit statuses for having searched everything, with no model and with some.
const CLASP_EXHAUSTED: [i32; 2] = [20, 30];

/// The engine `pb:solver=clasp`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pb {
    /// The solver. clasp lists all solutions in one run, and any other is run once for each.
    pub solver: Launch,
    /// How linear equations are written.
    pub model: Formulation,
}

impl Default for Pb {
    fn default() -> Pb {
        Pb { solver: Launch::new("clasp"), model: Formulation::default() }
    }
}

impl Engine for Pb {
    fn spec(&self) -> String {
        spell(self)
    }

    fn search(&self, task: Task, found: &mut Found) -> Result<Run> {
        search(self.spec(), self.model, task, found, |flat, collector| {
            let lists = self.solver.is("clasp");
            let mut opb = Opb::new(flat, if lists { CLASP } else { opb::INTEGERS })?;

            while let Some(digits) = self.run(&opb, lists, task.budget, collector)? {
                opb.exclude(&digits);
            }
            Ok(())
        })
    }

    fn is_outside(&self) -> bool {
        true
    }
}

impl Pb {
    /// Runs the solver once, and returns its last solution unless there are no others.
    fn run(
        &self,
        opb: &Opb,
        lists: bool,
        budget: Budget,
        collector: &mut Collector,
    ) -> Result<Option<Vec<Digit>>, Abort> {
        let scratch = Scratch::new()?;
        let file = scratch.write("model.opb", |out| opb.write(out))?;
        let flags = CLASP_LISTS.iter().filter(|_| lists).map(OsStr::new);
        let arguments = flags.chain([file.as_os_str()]).collect_vec();
        let mut solver = Process::start(&self.solver, &arguments, scratch)?;
        solver.close_input();
        collector.stats.starts += 1;

        // A model can take several `v` lines, and ends with the first line that is not one.
        let mut model: Option<HashSet<usize>> = None;
        let mut last = None;
        let mut verdict = None;
        loop {
            let line = solver.next_line(budget)?;
            let mut words = line.iter().flat_map(|line| line.split_whitespace());
            let first = words.next();

            if first == Some("v") {
                let holding =
                    words.filter_map(|word| word.strip_prefix('x')?.parse::<usize>().ok());
                model.get_or_insert_default().extend(holding);
                continue;
            }
            if let Some(holding) = model.take() {
                let digits = digits(opb, &holding)
                    .ok_or_else(|| solver.fault("its model does not give each letter one digit"))?;
                collector.take(&digits)?;
                last = Some(digits);
            }
            match first {
                Some("s") => verdict = words.next().map(str::to_owned),
                _ if line.is_none() => break,
                _ => {}
            }
        }

        let status = solver.status(budget)?.code();
        let exhausted = lists && status.is_some_and(|code| CLASP_EXHAUSTED.contains(&code));
        match (verdict.as_deref(), last) {
            (Some("UNSATISFIABLE"), None) => Ok(None),
            (Some("SATISFIABLE" | "OPTIMUM"), Some(_)) if exhausted => Ok(None),
            (Some("SATISFIABLE" | "OPTIMUM"), Some(digits)) if !lists => Ok(Some(digits)),
            (Some("SATISFIABLE"), Some(_)) | (Some("UNKNOWN"), _) => Err(End::GaveUp.into()),
            (Some(other), _) => {
                Err(solver.fault(format_args!("`s {other:.50}` does not fit its models")))
            }
            (None, _) => Err(solver.ended_early(budget)),
        }
    }
}

fn digits(opb: &Opb, holding: &HashSet<usize>) -> Option<Vec<Digit>> {
    let digit = |choices: &Vec<(Digit, usize)>| {
        let chosen = choices.iter().filter(|(_, variable)| holding.contains(variable));
        Some(chosen.exactly_one().ok()?.0)
    };
    opb.letters.iter().map(digit).collect()
}
