//! Carries out the steps that [`choose`] asks for, until one search has the answer.
//!
//! Each search keeps its own count, as any of them may be the one that finishes. When solutions
//! are listed, they all go through one [`Outlet`], which passes each on only once.

use std::cell::OnceCell;

use super::choose::{self, Action, Estimate, Field, SEARCHES};
use super::harvest::Harvest;
use super::outlet::Outlet;
use super::prune::Prune;
use super::search::{Search, Turn, Walk, begin, finish, take_turn};
use super::share::Share;
use super::{cost, portfolio};
use crate::abort::Abort;
use crate::budget::End;
use crate::engine::interface::Run;
use crate::error::Result;
use crate::task::Task;

/// Where the searches live once they are prepared, so that their walks can borrow them.
type Shelf<'a> = [OnceCell<Option<Box<dyn Search + 'a>>>; SEARCHES];

/// A search that has started.
struct Runner<'a, 'f> {
    walk: Box<dyn Walk + 'a>,
    harvest: Harvest<'a, 'f>,
}

struct Turns<'s, 'a, 'f> {
    task: Task<'a>,
    /// The count at which a search stops.
    limit: u64,
    field: Field,
    shelf: &'s Shelf<'a>,
    runners: [Option<Runner<'s, 'f>>; SEARCHES],
    outlet: Option<Outlet<'s, 'f>>,
}

/// Why the turns have stopped.
enum Halt {
    /// The search at this place has ended them.
    Ended(usize, End),
    /// The search at this place looks long enough to divide among threads.
    WorthThreads(usize),
}

/// Runs the portfolio. Returns the number of solutions, and how the search went.
pub(super) fn run(task: Task, mut harvest: Harvest) -> Result<(u64, Run)> {
    let may_divide = task.jobs > 1 && harvest.is_divisible();
    let shelf = Shelf::default();
    let mut turns = Turns {
        task,
        limit: harvest.limit,
        field: portfolio::field(task.model, task.wanted.min(harvest.limit)),
        shelf: &shelf,
        runners: Default::default(),
        outlet: harvest.outlet.take().map(Outlet::remembering),
    };

    match turns.play(may_divide)? {
        Halt::Ended(place, end) => Ok(turns.result(place, end)),
        Halt::WorthThreads(place) => turns.divide(place),
    }
}

impl<'s, 'a: 's, 'f> Turns<'s, 'a, 'f> {
    fn search(&self, place: usize) -> &'s dyn Search {
        let search = self.shelf[place].get().and_then(Option::as_deref);
        search.expect("only a prepared search gets a turn")
    }

    fn play(&mut self, may_divide: bool) -> Result<Halt> {
        loop {
            let (place, nanoseconds, is_favourite) = match choose::next(&self.field) {
                Action::Turn { place, nanoseconds, is_favourite } => {
                    (place, nanoseconds, is_favourite)
                }
                Action::Prepare { place, to_beat } => {
                    self.prepare(place, to_beat);
                    continue;
                }
            };

            let is_long = self.field[place].outlook() > Some(cost::WORTH_THREADS);
            if may_divide && is_favourite && is_long && self.field[place].name.is_divisible() {
                return Ok(Halt::WorthThreads(place));
            }

            match self.turn(place, nanoseconds) {
                Ok(Turn::Paused) => {}
                Ok(Turn::Finished) => return Ok(Halt::Ended(place, End::Exhausted)),
                Err(Abort::Ended(end)) => return Ok(Halt::Ended(place, end)),
                // A puzzle is past the limits only if it is so for the search that suits it best.
                Err(Abort::Failed(error)) if is_favourite => return Err(error),
                Err(Abort::Failed(_)) => self.field[place].estimate = Estimate::Unsuited,
            }
        }
    }

    fn prepare(&mut self, place: usize, to_beat: f64) {
        let Task { model, budget, wanted, .. } = self.task;
        let name = self.field[place].name;

        let search =
            self.shelf[place].get_or_init(|| portfolio::prepare(name, model, to_beat, budget));
        portfolio::note(&mut self.field, place, search.as_deref(), wanted.min(self.limit));
    }

    fn start(&self, place: usize, mut harvest: Harvest<'s, 'f>) -> Result<Runner<'s, 'f>, Abort> {
        let walk = begin(self.search(place), self.task.model, &mut harvest)?;
        Ok(Runner { walk, harvest })
    }

    fn turn(&mut self, place: usize, nanoseconds: f64) -> Result<Turn, Abort> {
        if self.runners[place].is_none() {
            let harvest = Harvest::new(self.task.budget, self.limit);
            self.runners[place] = Some(self.start(place, harvest)?);
        }
        let price = self.search(place).work_price();
        let Runner { walk, harvest } = self.runners[place].as_mut().expect("it has started");

        harvest.outlet = self.outlet.take();
        let until = harvest.meter.work() + (nanoseconds / price).ceil() as u64;
        let turn = take_turn(&mut **walk, until, harvest)?;

        self.outlet = harvest.outlet.take();
        self.field[place].spent = harvest.meter.work() as f64 * price;
        Ok(turn)
    }

    /// The count and the run, once the search at `place` has ended the turns.
    fn result(&self, place: usize, end: End) -> (u64, Run) {
        let harvests = self.runners.iter().flatten().map(|runner| &runner.harvest);

        // A search that finished has found the most. Otherwise this is the best lower bound.
        let count = harvests.clone().map(Harvest::best_count).max().unwrap_or(0);
        let mut run = Run::new(self.field[place].name.spec(), end);
        run.stats.nodes = harvests.map(|harvest| harvest.meter.nodes).sum();
        (count, run)
    }

    /// Starts the search at `place` again on several threads. This thread takes its share of it in
    /// turns with the other searches, and calls the rest off if one of those finishes first.
    fn divide(mut self, place: usize) -> Result<(u64, Run)> {
        let Task { model, budget, jobs, .. } = self.task;
        let search = self.search(place);

        let mut winner = None;
        let lead = |share: Share| {
            let runner = self.start(place, Harvest::new(budget, u64::MAX).sharing(share));
            match runner {
                Ok(runner) => self.runners[place] = Some(runner),
                Err(abort) => return Ok((0, Run::new(search.name().spec(), abort.into_end()?))),
            }

            let Halt::Ended(last, end) = self.play(false)? else {
                unreachable!("it may not divide")
            };
            if last != place && end == End::Exhausted {
                winner = Some(self.result(last, end));
                return Ok((0, Run::new(search.name().spec(), End::Stopped)));
            }
            let runner = self.runners[place].take().expect("it has started");
            Ok(runner.harvest.into_result(search.name(), end))
        };

        let help = |share| finish(search, model, Harvest::new(budget, u64::MAX).sharing(share));
        let total = Share::among(jobs, lead, help)?;
        let (count, run) = winner.unwrap_or(total);

        // Which search came first depends on the threads' pace, so none is named.
        Ok((count, Run { engine: Prune::Auto.spec().into(), ..run }))
    }
}
