//! Where a search delivers what it finds.

use super::filter::{self, Filter};
use super::share::Share;
use crate::budget::Meter;
use crate::engine::Found;
use crate::model::Model;
use crate::{Budget, Digit, End};

pub(crate) struct Harvest<'a, 'f> {
    pub meter: Meter<'a>,
    pub count: u64,
    limit: u64,
    /// The constraints that the search itself does not enforce.
    pub filter: Option<Filter>,
    found: Option<&'a mut Found<'f>>,
    share: Option<Share<'a>>,
}

impl<'a, 'f> Harvest<'a, 'f> {
    pub fn new(
        budget: Budget<'a>,
        limit: u64,
        found: Option<&'a mut Found<'f>>,
    ) -> Harvest<'a, 'f> {
        Harvest { share: None, meter: Meter::new(budget), count: 0, limit, filter: None, found }
    }

    pub(super) fn sharing(self, share: Share<'a>) -> Harvest<'a, 'f> {
        Harvest { share: Some(share), ..self }
    }

    /// Also tests each assignment against the constraints at the places that are `wanted`.
    #[inline]
    pub(super) fn filter_by(
        &mut self,
        model: &Model,
        wanted: impl Fn(usize) -> bool,
    ) -> Result<(), End> {
        self.filter = filter::new(model, wanted, self.meter.budget)?;
        Ok(())
    }

    /// Whether this thread is to search below a new node at `depth`.
    #[inline(always)]
    pub fn enters(&mut self, depth: usize) -> bool {
        self.share.as_mut().is_none_or(|share| share.enters(depth))
    }

    /// Whether only the number of assignments matters, so that [`Harvest::tally`] will do.
    pub fn only_counts(&self) -> bool {
        self.found.is_none() && self.filter.is_none()
    }

    #[inline]
    pub fn tally(&mut self, solutions: u64) -> Result<(), End> {
        if self.share.as_mut().is_some_and(|share| !share.owns_solutions()) {
            return Ok(());
        }
        self.count = (self.count + solutions).min(self.limit);
        if self.count == self.limit { Err(End::Stopped) } else { Ok(()) }
    }

    pub fn offer(&mut self, digits: &[Digit]) -> Result<(), End> {
        if let Some(filter) = &mut self.filter {
            self.meter.spend(filter.work)?;
            if !(filter.accepts)(digits) {
                return Ok(());
            }
        }
        if let Some(found) = &mut self.found {
            if found(digits).is_break() {
                return Err(End::Stopped);
            }
            self.meter.spend_outside()?;
        }
        self.tally(1)
    }
}
