//! Certifies that a list of solutions is complete.

use std::io::Write;
use std::ops::ControlFlow;
use std::time::Instant;

use crate::backend::varisat::refute;
use crate::budget::{Budget, End};
use crate::check::Solution;
use crate::digit::Digit;
use crate::encode::{Lattice, dimacs};
use crate::engine::{Backend, Sat};
use crate::error::{Error, Result};
use crate::model::Model;
use crate::puzzle::Puzzle;
use crate::solve::Outcome;
use crate::task::Task;

/// What [`prove`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Proof {
    /// The solutions, each checked, as one digit for each letter.
    pub solutions: Vec<Vec<Digit>>,
    /// Its `end` is [`End::Exhausted`] if the formula and the proof were written whole.
    pub outcome: Outcome,
}

/// Finds every solution, then writes a formula and a DRAT refutation of it.
///
/// The formula is the puzzle's encoding plus one clause against each solution. So a checker that
/// accepts the proof certifies that the encoding has no other solution. That the encoding means
/// the puzzle is not part of the proof. Narrowing is reasoning that the proof would not cover, so
/// it is always off. So is the lattice, and asking for it is an error.
pub fn prove(
    puzzle: &Puzzle,
    sat: &Sat,
    budget: Budget,
    mut cnf: impl Write,
    drat: impl Write,
) -> Result<Proof> {
    if sat.backend != Backend::Varisat {
        return Err(Error::Invalid("proofs are written by varisat; leave out solver=".into()));
    }
    if !matches!(sat.encoding.lattice, Lattice::Auto | Lattice::Off) {
        let message = "a proof would not cover the lattice; leave out lattice=";
        return Err(Error::Invalid(message.into()));
    }

    let started = Instant::now();
    let model = Model::new(puzzle)?;
    let task = Task::new(&model, budget);
    let mut sat = sat.resolved(&model);
    let mut solutions = Vec::new();
    sat.encoding.narrow = false;
    sat.encoding.lattice = Lattice::Off;
    let (mut run, encoded) = sat.run(task, &mut |digits| {
        solutions.push(digits.to_vec());
        ControlFlow::Continue(())
    })?;
    solutions.iter().try_for_each(|digits| Solution::new(puzzle, digits).map(drop))?;
    if let Some(mut encoded) = encoded.filter(|_| run.end == End::Exhausted) {
        solutions.iter().for_each(|digits| encoded.cnf.push(&encoded.blocking_clause(digits)));
        dimacs::write(&mut cnf, puzzle, &encoded, &run.engine, None)?;
        cnf.flush()?;
        run.end = refute(&encoded.cnf, budget, drat)?;
    }
    Ok(Proof {
        outcome: Outcome::new(solutions.len().into(), run, started.elapsed(), &model, puzzle),
        solutions,
    })
}
