//! An SMT solver, which reads SMT-LIB on its standard input and stays alive for one puzzle.

use itertools::Itertools;

use super::collector::{Collector, search};
use crate::abort::Abort;
use crate::budget::{Budget, End};
use crate::digit::Digit;
use crate::engine::interface::{Engine, Found, Run};
use crate::engine::setting::spell;
use crate::error::Result;
use crate::export::{Flat, Formulation, smtlib};
use crate::process::{Launch, Process, Scratch};
use crate::task::Task;

/// What each family of solvers needs to answer commands one by one as they arrive.
const INTERACTIVE: [(&str, &[&str]); 3] = [
    ("z3", &["-in", "-smt2"]),
    ("cvc", &["--incremental", "--lang=smt2"]),
    ("yices", &["--incremental"]),
];

/// The engine `smt:solver=z3`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Smt {
    /// The solver.
    pub solver: Launch,
    /// How linear equations are written.
    pub model: Formulation,
}

impl Default for Smt {
    fn default() -> Smt {
        Smt { solver: Launch::new("z3"), model: Formulation::default() }
    }
}

impl Engine for Smt {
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

impl Smt {
    fn enumerate(
        &self,
        flat: &Flat,
        budget: Budget,
        collector: &mut Collector,
    ) -> Result<(), Abort> {
        let family = INTERACTIVE.iter().find(|(family, _)| self.solver.is(family));
        let flags = family.map_or(&[][..], |(_, flags)| flags);
        let mut solver = Process::start(&self.solver, flags, Scratch::new()?)?;
        collector.stats.starts += 1;

        let mut model = Vec::new();
        smtlib::write_model(flat, &mut model)?;
        solver.send(model);

        loop {
            solver.send(format!("{}\n", smtlib::ASK_VERDICT));
            match reply(&mut solver, budget)?.as_str() {
                "sat" => {}
                "unsat" => return Ok(()),
                "unknown" | "timeout" => return Err(End::GaveUp.into()),
                other => {
                    return Err(
                        solver.fault(format_args!("expected a verdict, found `{other:.200}`"))
                    );
                }
            }

            let digits = values(&mut solver, flat, budget)?;
            collector.take(&digits)?;
            solver.send(smtlib::exclude(flat, &digits) + "\n");
        }
    }
}

/// The next word or parenthesised expression, which can take several lines.
fn reply(solver: &mut Process, budget: Budget) -> Result<String, Abort> {
    let mut text = String::new();
    let mut open = 0;

    while text.is_empty() || open > 0 {
        let Some(line) = solver.next_line(budget)? else { return Err(solver.ended_early(budget)) };

        // The standard has solvers acknowledge each command, though most do so only on request.
        if line == "success" || line.starts_with(';') {
            continue;
        }
        // An error's message can have any parentheses in it.
        if line.starts_with("(error") {
            return Ok(line);
        }

        open += line.matches('(').count() as isize - line.matches(')').count() as isize;
        text = if text.is_empty() { line } else { text + " " + &line };
    }
    Ok(text)
}

/// Asks for the letters' digits, which come as `((S 9) (E 5) …)` in the order asked.
fn values(solver: &mut Process, flat: &Flat, budget: Budget) -> Result<Vec<Digit>, Abort> {
    if flat.letters().is_empty() {
        return Ok(Vec::new());
    }
    solver.send(smtlib::ask_letters(flat) + "\n");
    let text = reply(solver, budget)?;

    let mut pairs = text.split(['(', ')', ' ']).filter(|word| !word.is_empty()).tuples();
    let digits = flat.letters().iter().map(|letter| {
        let (name, value) = pairs.next()?;
        value.parse().ok().filter(|_| name == letter.name).map(Digit)
    });
    digits.collect::<Option<_>>().ok_or_else(|| {
        solver.fault(format_args!("expected the letters' digits, found `{text:.200}`"))
    })
}
