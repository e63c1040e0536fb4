//! How many bits a model's values need.
//!
//! A tower of powers is too large to build, so it has no [`Interval`](super::Interval). A [`Size`]
//! bounds its logarithm instead.

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use super::form::Form;
use super::graph::Node;
use super::operation::Operation;
use super::primitive::Primitive;
use super::problem::Model;
use crate::limits;

/// The exact ranges of this many nodes are quick to work out, however large they are.
const FEW_NODES: usize = 32;
/// Added to each logarithm, so that rounding cannot take it below the true one.
const ROUNDING: f64 = 1e-9;
/// Bits that a constraint can add to its parts: one for their sum, and one for a range's width.
const SUM_BITS: u64 = 2;

/// An upper bound on log₂ of a value's magnitude, and which signs it can have.
#[derive(Clone, Copy)]
pub(super) struct Size {
    pub bits: f64,
    pub negative: bool,
    pub positive: bool,
}

impl Model {
    /// An upper bound on the bits of every weight, value and partial sum.
    pub(crate) fn bits(&self) -> u64 {
        let forms = self.forms().map(|form| form.bits(self.base));
        let nodes = rough_bits(self).unwrap_or_else(|| {
            let ranges = self.node_ranges::<BigInt>();
            ranges.iter().map(|range| range.magnitude().bits()).max().unwrap_or(0)
        });

        // A cap is built as a number, even where no power reaches it.
        let caps = self.nodes.iter().map(|node| match node {
            Node::Binary(Operation::Power { cap: Some(bits) }, ..) => u64::from(*bits),
            _ => 0,
        });
        forms.chain(caps).fold(nodes, u64::max) + SUM_BITS
    }
}

/// A bound on the bits of every node, if their exact ranges would take long to work out.
fn rough_bits(model: &Model) -> Option<u64> {
    if model.nodes.len() <= FEW_NODES {
        return None;
    }

    let bits = node_sizes(model).into_iter().map(|size| size.bits as u64 + 1);
    // Such numbers are past any machine integer, so nothing overflows if a range is a little wider.
    let slow = bits.clone().sum::<u64>() > FEW_NODES as u64 * limits::VALUE_BITS;
    bits.max().filter(|_| slow)
}

pub(super) fn node_sizes(model: &Model) -> Vec<Size> {
    model.fold(|_, form| form_size(model, form), |operation, a, b| Size::apply(operation, *a, *b))
}

pub(super) fn form_size(model: &Model, form: &Form) -> Size {
    let range = model.range::<BigInt>(form);
    let magnitude = range.magnitude();
    let bits =
        magnitude.to_u64().map_or(magnitude.bits() as f64, |small| (small.max(1) as f64).log2());
    Size {
        bits: bits + ROUNDING,
        negative: range.low.is_negative(),
        positive: range.high.is_positive(),
    }
}

impl Size {
    pub fn negated(self) -> Size {
        Size { negative: self.positive, positive: self.negative, ..self }
    }

    fn of_primitive(primitive: Primitive, a: Size, b: Size) -> Size {
        let natural = |bits: f64| Size { bits: bits + ROUNDING, negative: false, positive: true };
        match primitive {
            Primitive::Max => Size {
                bits: a.bits.max(b.bits),
                negative: a.negative && b.negative,
                positive: a.positive || b.positive,
            },
            Primitive::Gcd => natural(a.bits.max(b.bits)),
            Primitive::Root(degree) => natural(a.bits / f64::from(degree)),
            Primitive::Excess(_) => a,
            // n! is at most n^n.
            Primitive::Factorial => natural(a.bits * a.bits.exp2()),
            Primitive::Prime | Primitive::Palindrome(_) => natural(0.0),
            Primitive::DigitSum(base) => {
                natural(a.bits.min((f64::from(base) * (a.bits + 1.0)).log2()))
            }
        }
    }

    fn apply(operation: Operation, a: Size, b: Size) -> Size {
        let product = |bits| Size {
            bits,
            negative: (a.negative && b.positive) || (a.positive && b.negative),
            positive: (a.positive && b.positive) || (a.negative && b.negative),
        };
        match operation {
            Operation::Add => {
                let large = a.bits.max(b.bits);
                let small = a.bits.min(b.bits);
                let bits = large + (1.0 + (small - large).min(0.0).exp2()).log2() + ROUNDING;
                Size {
                    bits,
                    negative: a.negative || b.negative,
                    positive: a.positive || b.positive,
                }
            }
            Operation::Subtract => Size::apply(Operation::Add, a, b.negated()),
            Operation::Multiply => product(a.bits + b.bits),
            Operation::Quotient => product(a.bits),
            Operation::Remainder => b,
            Operation::Function(primitive) => Size::of_primitive(primitive, a, b),
            Operation::Power { cap } => {
                // Every size has `ROUNDING` in it, so this marks a base no larger than 1.
                let bits = if a.bits < 0.5 { a.bits } else { a.bits * b.bits.exp2() };
                Size {
                    bits: bits.min(cap.map_or(f64::INFINITY, f64::from)),
                    negative: a.negative,
                    positive: true,
                }
            }
        }
    }
}
