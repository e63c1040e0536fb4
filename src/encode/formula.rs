//! The sink that encoders write to.

use std::collections::BTreeMap;

use super::int::{Int, Variable};
use super::part::{Ledger, Part, Size};
use crate::budget::{Budget, End, Meter};
use crate::cnf::{Cnf, Lit};
use crate::limits;

/// Why encoding stopped early. Encoders only pass it on with `?`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// The formula is so far past the limits that counting on is pointless.
    TooLarge,
    /// The budget ran out.
    Budget(End),
}

/// A formula under construction: fresh literals, clauses, and small integers ([`Int`]).
pub struct Formula<'a> {
    base: u32,
    cnf: Cnf,
    clauses: usize,
    /// Clauses past this many are counted but not stored.
    room: usize,
    /// Clauses, and values of integers, offered so far.
    work: usize,
    meter: Meter<'a>,
    ledger: Ledger,
    pub(super) integers: Vec<Variable>,
    /// The quotient and remainder of each integer and radix that has been split.
    pub(super) splits: BTreeMap<(Int, i64), (Int, Int)>,
}

/// An empty formula for base 10, with no budget.
impl Default for Formula<'_> {
    fn default() -> Self {
        Formula::in_base(10)
    }
}

impl<'a> Formula<'a> {
    /// An empty formula with no budget.
    pub fn in_base(base: u32) -> Formula<'a> {
        Formula::with_room(base, Budget::default(), usize::MAX)
    }

    pub(super) fn with_room(base: u32, budget: Budget<'a>, room: usize) -> Formula<'a> {
        Formula {
            base,
            cnf: Cnf::default(),
            clauses: 0,
            room,
            work: 0,
            meter: Meter::new(budget),
            ledger: Ledger::default(),
            integers: Vec::new(),
            splits: Default::default(),
        }
    }

    /// The base of the puzzle.
    pub fn base(&self) -> i64 {
        self.base.into()
    }

    /// A new variable.
    pub fn fresh(&mut self) -> Lit {
        self.cnf.variables += 1;
        Lit::positive(self.cnf.variables)
    }

    /// `count` new variables.
    pub fn fresh_many(&mut self, count: usize) -> Vec<Lit> {
        (0..count).map(|_| self.fresh()).collect()
    }

    /// Adds a clause. It may hold [`Lit::TRUE`] and [`Lit::FALSE`].
    #[inline]
    pub fn clause(&mut self, literals: &[Lit]) -> Result<(), Halt> {
        if !literals.contains(&Lit::TRUE) {
            self.clauses += 1;
            if self.clauses <= self.room {
                self.cnf.push(literals);
            }
        }
        self.spend(1)
    }

    /// Accounts for work that makes no clause, so that no encoder runs on unchecked.
    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<(), Halt> {
        self.work = self.work.saturating_add(work);
        if self.work > 20 * limits::CLAUSES || self.cnf.variables > 2 * limits::VARIABLES {
            return Err(Halt::TooLarge);
        }
        self.meter.spend(work).map_err(Halt::Budget)
    }

    /// The variables and clauses so far.
    pub fn size(&self) -> (usize, usize) {
        (self.cnf.variables, self.clauses)
    }

    /// The part that new variables and clauses belong to.
    pub(super) fn part(&self) -> Part {
        self.ledger.current
    }

    /// From now on, new variables and clauses belong to `part`. Returns the part before it.
    pub(super) fn enter(&mut self, part: Part) -> Part {
        self.ledger.switch(&self.cnf, part)
    }

    /// Books what `build` adds to `part`, and then goes back to the current one.
    pub(super) fn within<T>(&mut self, part: Part, build: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.enter(part);
        let built = build(self);
        self.enter(outer);
        built
    }

    /// The finished formula, and the size of each of its parts.
    pub(super) fn into_parts(self) -> (Cnf, BTreeMap<Part, Size>) {
        let parts = self.ledger.close(&self.cnf);
        (self.cnf, parts)
    }

    /// The finished formula.
    pub fn into_cnf(self) -> Cnf {
        self.cnf
    }
}
