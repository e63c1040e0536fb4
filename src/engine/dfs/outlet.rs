//! Hands solutions to the caller, each only once.
//!
//! Searches that take turns, and a search that restarts, can meet a solution again. So the first
//! solutions are remembered. A search that has found more than that goes on alone, to its end.

use fnv::FnvHashSet;

use super::cost::MOST_REMEMBERED;
use crate::budget::End;
use crate::digit::Digit;
use crate::engine::interface::Found;

pub(super) struct Outlet<'a, 'f> {
    found: &'a mut Found<'f>,
    /// `None` while no solution can come twice.
    given: Option<FnvHashSet<Box<[Digit]>>>,
}

impl<'a, 'f> Outlet<'a, 'f> {
    pub fn new(found: &'a mut Found<'f>) -> Outlet<'a, 'f> {
        Outlet { found, given: None }
    }

    /// From now on, solutions may come twice.
    pub fn remembering(self) -> Outlet<'a, 'f> {
        Outlet { given: Some(self.given.unwrap_or_default()), ..self }
    }

    /// Whether so much is remembered that no search should start over.
    pub fn is_full(&self) -> bool {
        self.given.as_ref().is_some_and(|given| given.len() as u64 >= MOST_REMEMBERED)
    }

    /// Passes a solution on unless it has been. Its search has found `before` others.
    pub fn pass(&mut self, digits: &[Digit], before: u64) -> Result<(), End> {
        if self.given.as_ref().is_some_and(|given| given.contains(digits)) {
            return Ok(());
        }
        if (self.found)(digits).is_break() {
            return Err(End::Stopped);
        }

        if let Some(given) = self.given.as_mut().filter(|_| before < MOST_REMEMBERED) {
            given.insert(digits.into());
        }
        Ok(())
    }
}
