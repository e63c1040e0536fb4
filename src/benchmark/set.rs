//! Encodes puzzles under each strategy, and lists the results.

use std::collections::HashSet;
use std::path::Path;
use std::time::Duration;

use itertools::Itertools;

use super::folder::Folder;
use super::names::file_name;
use super::row::{Omission, Row};
use super::status::{self, Evidence, Satisfiability};
use crate::budget::Budget;
use crate::encode::dimacs;
use crate::engine::{Engine, Sat, Strategy};
use crate::error::{Error, Result};
use crate::model::Model;
use crate::puzzle::Puzzle;
use crate::rules::Rules;
use crate::task::Task;

/// How the formulas of a set are made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan {
    /// Each puzzle is encoded by each of these.
    pub strategies: Vec<Sat>,
    /// Shuffles the variables and clauses.
    pub seed: Option<u64>,
    /// The time limit for building one formula.
    pub timeout: Option<Duration>,
    /// The time that the DFS gets to settle a puzzle that has no planted solution.
    pub status_timeout: Duration,
}

impl Plan {
    /// No shuffle, no limit on encoding, and a second for each status.
    pub fn new(strategies: Vec<Sat>) -> Plan {
        Plan { strategies, seed: None, timeout: None, status_timeout: Duration::from_secs(1) }
    }
}

/// A set that is being written. A row is listed only once its formula is in place, so the manifest
/// is true whenever the work stops.
pub struct BenchmarkSet {
    folder: Folder,
    plan: Plan,
    added: HashSet<(String, Rules)>,
}

impl BenchmarkSet {
    /// Starts a set in a folder that is empty or does not exist yet.
    pub fn create(folder: &Path, mut plan: Plan) -> Result<BenchmarkSet> {
        plan.strategies = plan.strategies.into_iter().unique_by(Sat::spec).collect();
        Ok(BenchmarkSet { folder: Folder::create(folder)?, plan, added: HashSet::new() })
    }

    /// Writes the puzzle's formulas, and returns their rows. There are none for a puzzle that is in
    /// the set already, and fewer if the `budget` runs out.
    ///
    /// A formula past the limits is a row without a file. A puzzle that no engine takes is an
    /// [`Error::Invalid`], after which the set can go on.
    pub fn add(&mut self, puzzle: &Puzzle, budget: Budget) -> Result<Vec<Row>> {
        if !self.added.insert((puzzle.to_string(), puzzle.rules().clone())) {
            return Ok(Vec::new());
        }

        let model = past_limit(Model::new(puzzle))?;
        let known = status::settle(puzzle, budget.within(self.plan.status_timeout))?;

        let mut rows = Vec::new();
        for sat in &self.plan.strategies {
            let mut row = self.planned(puzzle, sat, known);
            match &model {
                Ok(model) => self.write(&mut row, puzzle, &sat.resolved(model), model, budget)?,
                Err(message) => too_large(&mut row, message),
            }

            // A formula that the caller's budget cut short is not one that takes too long.
            if row.omitted == Some(Omission::Timeout) && budget.check().is_err() {
                break;
            }
            self.folder.list(&row)?;
            rows.push(row);
        }
        Ok(rows)
    }

    /// The row of a formula that is not built yet.
    fn planned(
        &self,
        puzzle: &Puzzle,
        sat: &Sat,
        known: Option<(Satisfiability, Evidence)>,
    ) -> Row {
        let (status, evidence) = known.unzip();
        Row {
            file: None,
            puzzle: puzzle.to_string(),
            rules: puzzle.rules().clone(),
            origin: puzzle.origin().cloned().unwrap_or_default(),
            engine: sat.spec(),
            label: Strategy::Sat(sat.clone()).label(),
            chosen: None,
            seed: self.plan.seed,
            variables: None,
            clauses: None,
            status: status.unwrap_or(Satisfiability::Unknown),
            evidence,
            omitted: None,
            error: None,
            program: env!("CARGO_PKG_VERSION").to_owned(),
        }
    }

    /// Builds and writes the formula of `chosen`, and notes in `row` how that went.
    fn write(
        &self,
        row: &mut Row,
        puzzle: &Puzzle,
        chosen: &Sat,
        model: &Model,
        budget: Budget,
    ) -> Result<()> {
        let Plan { seed, timeout, .. } = self.plan;
        let mut spec = chosen.spec();

        // A small formula is built without a look at the clock.
        let task = Task { seed, ..Task::new(model, budget.within(timeout)) };
        let built = match budget.check() {
            Ok(()) => past_limit(chosen.encoding.encode(task))?,
            Err(end) => Ok(Err(end)),
        };

        match built {
            Ok(Ok(encoded)) => {
                spec = chosen.spec_of(&encoded);
                let name = file_name(puzzle, &row.label, seed);
                self.folder
                    .write(&name, |out| dimacs::write(out, puzzle, &encoded, &spec, seed))?;

                row.file = Some(name);
                row.variables = Some(encoded.cnf.variables);
                row.clauses = Some(encoded.cnf.clauses().len());
            }
            Ok(Err(_)) => row.omitted = Some(Omission::Timeout),
            Err(message) => too_large(row, &message),
        }
        row.chosen = Some(spec);
        Ok(())
    }
}

/// Sets the message of a limit apart from other errors.
fn past_limit<T>(result: Result<T>) -> Result<Result<T, String>> {
    match result {
        Err(Error::Limit(message)) => Ok(Err(message)),
        other => other.map(Ok),
    }
}

fn too_large(row: &mut Row, message: &str) {
    row.omitted = Some(Omission::TooLarge);
    row.error = Some(message.to_owned());
}
