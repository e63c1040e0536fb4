//! The options of the encoder.

use super::lattice::Lattice;
use super::{auto, distinct, product, sum};
use crate::model::Model;
use crate::model::lattice::Bounded;

/// Every choice that shapes a formula.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Encoding {
    /// How a column's equation is encoded. `None` chooses by the base.
    pub sum: Option<sum::Sum>,
    /// How "at most one" is encoded, for a letter's digits and for a digit's letters.
    /// `None` chooses by the base.
    pub distinct: Option<distinct::Distinct>,
    /// How two digits are multiplied.
    pub product: product::Product,
    /// Merge a letter's occurrences in a column into one term.
    pub merge: bool,
    /// Narrow the domains by bounds first.
    pub narrow: bool,
    /// Say that every digit is used, when the letters fill the base.
    pub cover: bool,
    /// Cast out nines: also state each equation modulo the base less one.
    pub nines: bool,
    /// Whether the linear equations are stated along their reduced lattice.
    pub lattice: Lattice,
}

impl Default for Encoding {
    fn default() -> Encoding {
        Encoding {
            sum: None,
            distinct: None,
            product: product::SUPPORT,
            merge: true,
            narrow: true,
            cover: true,
            nines: false,
            lattice: Lattice::Auto,
        }
    }
}

impl Encoding {
    /// This encoding with its automatic choices made for `model`. A lattice that may be of use is
    /// left open until its basis is known: see [`Encoded::encoding`](super::Encoded::encoding).
    pub fn resolved(self, model: &Model) -> Encoding {
        let (sum, distinct) = self.choices(model);

        let is_wanted = match self.lattice {
            Lattice::Auto | Lattice::Bounds => self.narrow,
            _ => true,
        };
        let lattice = if is_wanted && Bounded::suits(model) { self.lattice } else { Lattice::Off };
        Encoding { sum: Some(sum), distinct: Some(distinct), lattice, ..self }
    }

    pub(super) fn choices(&self, model: &Model) -> (sum::Sum, distinct::Distinct) {
        let sum = self.sum.unwrap_or(auto::SUM.choose(model.base));
        let distinct = self.distinct.unwrap_or(auto::DISTINCT.choose(model.base));
        (sum, distinct)
    }
}
