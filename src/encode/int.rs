//! Small integers.

use std::rc::Rc;

use crate::cnf::Lit;

/// `scale × variable + offset`, for an integer variable of a [`Formula`](super::Formula).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Int {
    pub(super) variable: usize,
    pub(super) scale: i64,
    pub(super) offset: i64,
}

impl Int {
    /// This integer multiplied by a constant that is not zero.
    pub fn times(self, factor: i64) -> Int {
        Int { scale: self.scale * factor, offset: self.offset * factor, ..self }
    }

    /// This integer with a constant added.
    pub fn plus(self, constant: i64) -> Int {
        Int { offset: self.offset + constant, ..self }
    }

    /// What the variable is multiplied by.
    pub fn scale(self) -> i64 {
        self.scale
    }

    /// What is then added.
    pub fn offset(self) -> i64 {
        self.offset
    }

    /// This integer divided by a constant, if that divides both its scale and its offset.
    pub fn divided(self, divisor: i64) -> Option<Int> {
        let exact = self.scale % divisor == 0 && self.offset % divisor == 0;
        exact.then(|| Int { scale: self.scale / divisor, offset: self.offset / divisor, ..self })
    }
}

pub(super) struct Variable {
    /// In rising order, and not empty.
    pub values: Rc<[i64]>,
    /// `equal[i]`: the value is `values[i]`.
    pub equal: Option<Rc<[Lit]>>,
    /// `at_least[i]`: the value is at least `values[i]`. One more entry, which is false, ends it.
    pub at_least: Option<Rc<[Lit]>>,
    /// The value less `values[0]`, in binary from the lowest bit.
    pub bits: Option<Rc<[Lit]>>,
}
