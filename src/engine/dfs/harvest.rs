//! Where a search delivers what it finds.

use super::cost::MOST_REMEMBERED;
use super::filter::Filter;
use super::outlet::Outlet;
use super::prune::Prune;
use super::share::Share;
use crate::budget::{Budget, End, Meter};
use crate::digit::Digit;
use crate::engine::interface::{Found, Run};

/// The work that a call to the caller's code counts as. It may be slow, and this way the budget is
/// looked at every few calls.
const CALLBACK_WORK: usize = 1024;

pub(super) struct Harvest<'a, 'f> {
    pub meter: Meter<'a>,
    /// The solutions since the search last started over.
    pub count: u64,
    /// The highest count before that.
    earlier_count: u64,
    /// The search stops at this count.
    pub limit: u64,
    /// The constraints that the search itself does not enforce.
    pub filter: Option<Filter<'a>>,
    pub outlet: Option<Outlet<'a, 'f>>,
    share: Option<Share>,
}

impl<'a, 'f> Harvest<'a, 'f> {
    /// Counts up to `limit` solutions.
    pub fn new(budget: Budget<'a>, limit: u64) -> Harvest<'a, 'f> {
        Harvest {
            meter: Meter::new(budget),
            count: 0,
            earlier_count: 0,
            limit,
            filter: None,
            outlet: None,
            share: None,
        }
    }

    /// Also gives each solution to `found`.
    pub fn listing(self, found: &'a mut Found<'f>) -> Harvest<'a, 'f> {
        Harvest { outlet: Some(Outlet::new(found)), ..self }
    }

    /// Counts only this thread's share.
    pub fn sharing(self, share: Share) -> Harvest<'a, 'f> {
        Harvest { share: Some(share), ..self }
    }

    /// Whether this thread is to search below a new node at `depth`.
    #[inline(always)]
    pub fn enters(&mut self, depth: usize) -> bool {
        self.share.as_mut().is_none_or(|share| share.enters(depth))
    }

    /// Whether only the number of assignments matters, so that [`Harvest::tally`] will do.
    pub fn only_counts(&self) -> bool {
        self.outlet.is_none() && self.filter.is_none()
    }

    /// Whether this is a whole count. Only that can be added up from parts, in any order.
    pub fn is_divisible(&self) -> bool {
        self.only_counts() && self.limit == u64::MAX
    }

    /// Whether other threads have a share in the count, and it is no longer wanted.
    pub fn is_called_off(&self) -> bool {
        self.share.as_ref().is_some_and(Share::is_called_off)
    }

    /// Whether the caller has had solutions that are not remembered, and so could get them twice.
    pub fn has_forgotten(&self) -> bool {
        self.outlet.is_some() && self.count > MOST_REMEMBERED
    }

    /// Gets ready for the search to meet the same solutions again, if it is not too late for that.
    pub fn start_over(&mut self) -> bool {
        if self.outlet.as_ref().is_some_and(Outlet::is_full) {
            return false;
        }

        self.earlier_count = self.best_count();
        self.count = 0;
        true
    }

    /// The most solutions that are known to be different.
    pub fn best_count(&self) -> u64 {
        self.count.max(self.earlier_count)
    }

    #[inline]
    pub fn tally(&mut self, solutions: u64) -> Result<(), End> {
        if self.share.as_mut().is_some_and(|share| !share.owns_solutions()) {
            return Ok(());
        }

        self.count = (self.count + solutions).min(self.limit);
        if self.count == self.limit { Err(End::Stopped) } else { Ok(()) }
    }

    /// Takes an assignment that satisfies what the search enforces.
    pub fn offer(&mut self, digits: &[Digit]) -> Result<(), End> {
        if let Some(filter) = &mut self.filter {
            self.meter.spend(filter.work)?;
            if !filter.accepts(digits) {
                return Ok(());
            }
        }

        if let Some(outlet) = &mut self.outlet {
            outlet.pass(digits, self.count)?;
            self.meter.wait(CALLBACK_WORK)?;
        }
        self.tally(1)
    }

    /// The count, and the run of the search `name`.
    pub fn into_result(self, name: Prune, end: End) -> (u64, Run) {
        let mut run = Run::new(name.spec(), end);
        run.stats.nodes = self.meter.nodes;
        (self.best_count(), run)
    }
}
