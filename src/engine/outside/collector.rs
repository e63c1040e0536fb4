//! What all outside engines do around their program: export the model, and take its solutions.

use std::collections::HashSet;
use std::time::Instant;

use crate::abort::Abort;
use crate::budget::End;
use crate::digit::Digit;
use crate::engine::interface::{Found, Run, Stats};
use crate::error::{Error, Result};
use crate::export::{Flat, Formulation};
use crate::task::Task;

/// Passes solutions on, and keeps the figures of the search.
pub(super) struct Collector<'a, 'f> {
    found: &'a mut Found<'f>,
    /// A repeated solution would pass the checker, and make a unique puzzle look otherwise.
    seen: HashSet<Vec<Digit>>,
    pub stats: Stats,
}

impl Collector<'_, '_> {
    /// Ends the search with [`End::Stopped`] if the caller has had enough.
    pub fn take(&mut self, digits: &[Digit]) -> Result<(), Abort> {
        if !self.seen.insert(digits.to_vec()) {
            return Err(Error::Solver("the solver gave one solution twice".into()).into());
        }
        if (self.found)(digits).is_break() { Err(End::Stopped.into()) } else { Ok(()) }
    }
}

/// Runs the engine `spec`, whose `solve` returns once it has given every solution.
pub(super) fn search(
    spec: String,
    formulation: Formulation,
    task: Task,
    found: &mut Found,
    solve: impl FnOnce(&Flat, &mut Collector) -> Result<(), Abort>,
) -> Result<Run> {
    // As in the SAT engine, more letters than digits is answered by counting them.
    if task.model.lacks_digits() {
        return Ok(Run::new(spec, End::Exhausted));
    }

    let started = Instant::now();
    let flat = Flat::of_model(task.model, formulation, task.budget);
    let stats = Stats { encoding: started.elapsed(), ..Stats::default() };

    let mut collector = Collector { found, seen: HashSet::new(), stats };
    let solved = flat.and_then(|flat| solve(&flat, &mut collector));
    let end = solved.map_or_else(Abort::into_end, |()| Ok(End::Exhausted))?;
    Ok(Run { stats: collector.stats, ..Run::new(spec, end) })
}
