//! What each variable and clause of a formula is for.

use std::collections::BTreeMap;
use std::iter::Sum;
use std::ops::AddAssign;

use crate::cnf::Cnf;

/// A job within a formula. Each variable and each clause belongs to exactly one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Part {
    /// Each letter has exactly one digit, from its domain.
    #[default]
    Digits,
    /// How many letters may share a digit.
    AllDifferent,
    /// Each further view of an integer that already has one, and what ties the two together.
    Channels,
    /// This column of the puzzle's equations, from 0 for the units.
    Column(usize),
    /// What is said of an equation as a whole, and not column by column.
    Equation,
    /// The coefficients of the reduced lattice, and the equation that gives each letter from them.
    Lattice,
    /// Products of two digits.
    Products,
    /// Quotients, remainders, powers and comparisons, and the helper numbers that they need.
    Arithmetic,
    /// Constraints that the rest implies.
    Redundant,
}

impl Part {
    /// The part as JSON and CSV write it. All columns have one name.
    pub fn name(self) -> &'static str {
        match self {
            Part::Digits => "digits",
            Part::AllDifferent => "all-different",
            Part::Channels => "channels",
            Part::Column(_) => "column",
            Part::Equation => "equation",
            Part::Lattice => "lattice",
            Part::Products => "products",
            Part::Arithmetic => "arithmetic",
            Part::Redundant => "redundant",
        }
    }
}

/// The size of a formula, or of a part of one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    /// Its variables.
    pub variables: usize,
    /// Its clauses.
    pub clauses: usize,
}

impl AddAssign for Size {
    fn add_assign(&mut self, other: Size) {
        self.variables += other.variables;
        self.clauses += other.clauses;
    }
}

impl Sum for Size {
    fn sum<I: Iterator<Item = Size>>(sizes: I) -> Size {
        let mut total = Size::default();
        sizes.for_each(|size| total += size);
        total
    }
}

/// Books a growing formula to its parts. It works only when the part changes, so a clause costs
/// it nothing.
#[derive(Default)]
pub(super) struct Ledger {
    pub current: Part,
    booked: Size,
    parts: BTreeMap<Part, Size>,
}

impl Ledger {
    /// Books what `cnf` has gained to the current part, which it returns, and goes on to `next`.
    pub fn switch(&mut self, cnf: &Cnf, next: Part) -> Part {
        let gained = Size {
            variables: cnf.variables - self.booked.variables,
            clauses: cnf.clauses().len() - self.booked.clauses,
        };
        if gained != Size::default() {
            *self.parts.entry(self.current).or_default() += gained;
            self.booked += gained;
        }
        std::mem::replace(&mut self.current, next)
    }

    /// The parts of the finished `cnf` that are not empty.
    pub fn close(mut self, cnf: &Cnf) -> BTreeMap<Part, Size> {
        self.switch(cnf, self.current);
        self.parts
    }
}
