//! Ranges of values, by which the lengths of words rule out a candidate before it is solved.

use crate::puzzle::{Operator, Relation};

/// Each range is widened by this share, which is far more than rounding can lose.
const SLACK: f64 = 1e-12;

/// A range that surely holds a value.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    low: f64,
    high: f64,
}

impl Bounds {
    pub const ANY: Bounds = Bounds { low: f64::NEG_INFINITY, high: f64::INFINITY };

    pub fn new(low: f64, high: f64) -> Bounds {
        // An end that overflowed is still beyond the largest float. One that is no number says nothing.
        let low = if low.is_nan() { Bounds::ANY.low } else { low.min(f64::MAX) };
        let high = if high.is_nan() { Bounds::ANY.high } else { high.max(f64::MIN) };
        Bounds { low: low - low.abs() * SLACK, high: high + high.abs() * SLACK }
    }

    pub fn exactly(value: f64) -> Bounds {
        Bounds::new(value, value)
    }

    pub fn union(self, other: Bounds) -> Bounds {
        Bounds { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn negated(self) -> Bounds {
        Bounds { low: -self.high, high: -self.low }
    }

    pub fn apply(self, operator: Operator, right: Bounds) -> Bounds {
        match operator {
            Operator::Add => Bounds::new(self.low + right.low, self.high + right.high),
            Operator::Subtract => self.apply(Operator::Add, right.negated()),
            Operator::Multiply => self.corners(right, |a, b| a * b),
            Operator::Divide if right.low > 0.0 => self.corners(right, |a, b| a / b),
            Operator::FloorDivide if right.low > 0.0 => self.corners(right, |a, b| (a / b).floor()),
            Operator::Remainder if right.low >= 0.0 => Bounds::new(0.0, right.high),
            Operator::Power if self.low >= 0.0 && right.low >= 0.0 => {
                self.corners(right, f64::powf)
            }
            _ => Bounds::ANY,
        }
    }

    /// Whether some two values of the ranges may be in this relation.
    pub fn may_be(self, relation: Relation, right: Bounds) -> bool {
        match relation {
            Relation::Equal => self.low <= right.high && right.low <= self.high,
            Relation::Less | Relation::AtMost => self.low <= right.high,
            Relation::Greater | Relation::AtLeast => right.low <= self.high,
            Relation::Unequal => true,
        }
    }

    /// The range of an operation that is monotone in each operand.
    fn corners(self, right: Bounds, operation: fn(f64, f64) -> f64) -> Bounds {
        let corners =
            [self.low, self.high].map(|a| [right.low, right.high].map(|b| operation(a, b)));
        let corners = corners.as_flattened().iter().copied();
        if corners.clone().any(f64::is_nan) {
            return Bounds::ANY;
        }

        let low = corners.clone().fold(f64::INFINITY, f64::min);
        Bounds::new(low, corners.fold(f64::NEG_INFINITY, f64::max))
    }
}
