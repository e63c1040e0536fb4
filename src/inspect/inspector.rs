//! Draws a puzzle's samples once, and measures every encoding on them.

use std::time::Duration;

use itertools::Itertools;

use super::draw;
use super::propagator::Propagator;
use super::report::{Profile, Report};
use super::strength::Strength;
use super::truth::{Prospect, Sample};
use crate::abort::Abort;
use crate::budget::{Budget, End};
use crate::encode::{Encoded, Encoding};
use crate::engine::{Backend, Sat};
use crate::error::{Error, Result};
use crate::limits;
use crate::model::Model;
use crate::puzzle::Puzzle;
use crate::solve::Solver;
use crate::task::Task;

/// What to measure.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Inspector {
    /// The encodings.
    pub encodings: Vec<Encoding>,
    /// How many letters a sample assigns; each number gets samples of its own. With none, only
    /// sizes are measured, and batsat is not run.
    pub letters: Vec<usize>,
    /// Samples for each puzzle and number of letters.
    pub samples: usize,
    /// The samples depend on this, the puzzle and its rules, and on nothing else.
    pub seed: u64,
    /// The time limit for building each formula, and for each run of batsat.
    pub timeout: Duration,
    /// The time that the DFS has to settle each sample.
    pub sample_timeout: Duration,
}

/// The samples for one number of letters.
struct Batch {
    letters: usize,
    settled: Vec<Sample>,
    unsettled: u64,
}

impl Inspector {
    /// Draws 200 samples of three letters, with a second for each and ten for each formula.
    pub fn new(encodings: Vec<Encoding>) -> Inspector {
        Inspector {
            encodings,
            letters: vec![3],
            samples: 200,
            seed: 0,
            timeout: Duration::from_secs(10),
            sample_timeout: Duration::from_secs(1),
        }
    }

    /// Inspects one puzzle, or says how the budget ran out.
    pub fn inspect(&self, puzzle: &Puzzle, budget: Budget) -> Result<Result<Report, End>> {
        self.report(puzzle, budget).map(Ok).or_else(|abort| abort.into_end().map(Err))
    }

    fn report(&self, puzzle: &Puzzle, budget: Budget) -> Result<Report, Abort> {
        let model = Model::new(puzzle)?;
        self.check_memory(&model)?;

        let batch = |&letters: &usize| self.batch(puzzle, &model, letters, budget);
        let batches: Vec<Batch> = self.letters.iter().map(batch).try_collect()?;

        let mut profiles = Vec::new();
        for &encoding in &self.encodings {
            let profile = match encoding.encode(Task::new(&model, budget.within(self.timeout))) {
                Ok(Ok(encoded)) => Ok(self.profile(puzzle, encoding, encoded, &batches, budget)?),
                Ok(Err(_)) => Err("the time ran out before the formula was built".to_owned()),
                Err(Error::Limit(message)) => Err(message),
                Err(error) => return Err(error.into()),
            };

            // The end of the whole budget must not pass for a formula's own time limit.
            budget.check()?;
            profiles.push(profile);
        }
        Ok(Report { puzzle: puzzle.to_string(), profiles })
    }

    /// All samples are kept, so that only one formula at a time has to be.
    fn check_memory(&self, model: &Model) -> Result<()> {
        let each = size_of::<Sample>() + model.unknowns.len() * size_of::<Prospect>();
        let bytes = self.samples.saturating_mul(self.letters.len()).saturating_mul(each);
        limits::check_search_bytes(bytes as u64)
            .map_err(|error| Error::Limit(format!("too many samples: {error}")))
    }

    fn batch(
        &self,
        puzzle: &Puzzle,
        model: &Model,
        letters: usize,
        budget: Budget,
    ) -> Result<Batch, Abort> {
        let mut batch = Batch { letters, settled: Vec::new(), unsettled: 0 };
        let drawn = draw::assignments(model, letters, self.seed, puzzle.text());

        for assignment in drawn.take(self.samples) {
            budget.check()?;
            match Sample::settle(model, assignment, budget.within(self.sample_timeout)) {
                Ok(sample) => batch.settled.push(sample),
                Err(Abort::Ended(_)) => batch.unsettled += 1,
                Err(failure) => return Err(failure),
            }
        }
        Ok(batch)
    }

    fn profile(
        &self,
        puzzle: &Puzzle,
        encoding: Encoding,
        encoded: Encoded,
        batches: &[Batch],
        budget: Budget,
    ) -> Result<Profile, Abort> {
        let parts = encoded.parts.clone();
        if batches.is_empty() {
            let strengths = Vec::new();
            return Ok(Profile { puzzles: 1, parts, strengths, conflicts: None, timeouts: 0 });
        }

        let strengths = strengths(encoded, batches, budget)?;

        let sat = Sat { encoding, backend: Backend::Batsat, ..Sat::default() };
        let outcome = Solver::new(&sat).budget(budget).timeout(self.timeout).solve(puzzle)?;
        let timeouts = outcome.end.is_undecided().into();
        Ok(Profile { puzzles: 1, parts, strengths, conflicts: outcome.stats.conflicts, timeouts })
    }
}

fn strengths(encoded: Encoded, batches: &[Batch], budget: Budget) -> Result<Vec<Strength>, Abort> {
    let mut propagator = Propagator::new(&encoded.cnf);

    let measure = |&Batch { letters, ref settled, unsettled }: &Batch| {
        let mut strength = Strength { letters, unsettled, ..Strength::default() };
        for sample in settled {
            budget.check()?;
            strength.record(sample, &encoded, &mut propagator)?;
        }
        Ok(strength)
    };
    batches.iter().map(measure).collect()
}
