//! Lets powers saturate where their exact value cannot matter.
//!
//! In `A ^ B ^ C = DE`, every value of the tower from 256 up makes the equation false, so the
//! tower may stop growing there. A node *needs* `k` bits if it must be exact below `2^k`, and
//! otherwise only have the right sign and a magnitude of at least `2^k`. Needs flow from each
//! constraint, which only compares with zero, down to the powers.

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use super::{Form, Model, Node, Operation};
use crate::{Error, Result, limits};

const EXACT: f64 = f64::INFINITY;
/// The exact ranges of this many nodes are quick to work out, however large they are.
const FEW_NODES: usize = 32;

/// An upper bound on log₂ of a value's magnitude, and which signs it can have.
#[derive(Clone, Copy)]
struct Size {
    bits: f64,
    negative: bool,
    positive: bool,
}

pub(super) fn cap(model: &mut Model) -> Result<()> {
    let sizes = node_sizes(model);
    let mut needs = vec![0.0f64; model.nodes.len()];
    for constraint in &model.constraints {
        if let Some(rest) = constraint.rest {
            needs[rest] = needs[rest].max(beside(0.0, form_size(model, &constraint.linear)));
        }
    }
    for at in (0..model.nodes.len()).rev() {
        let (earlier, [Node::Binary(operation, a, b), ..]) = model.nodes.split_at_mut(at) else {
            continue;
        };
        // A modest constant power stays exact, which keeps its low digits predictable.
        let modest = sizes[at].bits < 1000.0
            && matches!(&earlier[*b], Node::Linear(form) if form.is_constant());
        let (need, x, y) = (needs[at], sizes[*a], sizes[*b]);
        let operands = match operation {
            Operation::Add | Operation::Subtract => {
                let y = if *operation == Operation::Add { y } else { y.negated() };
                match (x.negative && y.positive) || (x.positive && y.negative) {
                    false => (need, need),
                    true if x.bits >= y.bits => (beside(need, y), EXACT),
                    true => (EXACT, beside(need, x)),
                }
            }
            Operation::Multiply => (need, need),
            Operation::Power { cap }
                if !modest && need < sizes[at].bits && need <= limits::VALUE_BITS as f64 =>
            {
                let need = need.max(1.0);
                *cap = Some(need as u32);
                // The sign of a negative base's power follows the exponent's exact parity.
                (need, if x.negative { EXACT } else { need.log2().ceil() + 1.0 })
            }
            _ => (EXACT, EXACT),
        };
        needs[*a] = needs[*a].max(operands.0);
        needs[*b] = needs[*b].max(operands.1);
    }
    let too_large = |(node, size): (&Node, Size)| {
        matches!(node, Node::Binary(..)) && size.bits > limits::VALUE_BITS as f64
    };
    if model.nodes.iter().zip(node_sizes(model)).any(too_large) {
        return Err(Error::Limit(format!(
            "the exact value of a power or product is needed, and may be larger than the limit of {} bits",
            limits::VALUE_BITS
        )));
    }
    Ok(())
}

/// A bound on the bits of every node, if their exact ranges would take long to work out.
pub(super) fn rough_bits(model: &Model) -> Option<u64> {
    if model.nodes.len() <= FEW_NODES {
        return None;
    }

    let bits = node_sizes(model).into_iter().map(|size| size.bits as u64 + 1);
    // Such numbers are past any machine integer, so nothing overflows if a range is a little wider.
    let slow = bits.clone().sum::<u64>() > FEW_NODES as u64 * limits::VALUE_BITS;
    bits.max().filter(|_| slow)
}

/// What an addend needs so that the sum has `need` bits, whatever the exact `other` is.
fn beside(need: f64, other: Size) -> f64 {
    need.max(other.bits.ceil()) + 1.0
}

fn node_sizes(model: &Model) -> Vec<Size> {
    let mut sizes: Vec<Size> = Vec::with_capacity(model.nodes.len());
    for node in &model.nodes {
        sizes.push(match *node {
            Node::Linear(ref form) => form_size(model, form),
            Node::Binary(operation, a, b) => Size::apply(operation, sizes[a], sizes[b]),
        });
    }
    sizes
}

fn form_size(model: &Model, form: &Form) -> Size {
    let range = model.range::<BigInt>(form);
    let magnitude = range.magnitude();
    let bits =
        magnitude.to_u64().map_or(magnitude.bits() as f64, |small| (small.max(1) as f64).log2());
    Size {
        bits: bits + 1e-9,
        negative: range.low.is_negative(),
        positive: range.high.is_positive(),
    }
}

impl Size {
    fn negated(self) -> Size {
        Size { negative: self.positive, positive: self.negative, ..self }
    }

    fn apply(operation: Operation, a: Size, b: Size) -> Size {
        let product = |bits| Size {
            bits,
            negative: (a.negative && b.positive) || (a.positive && b.negative),
            positive: (a.positive && b.positive) || (a.negative && b.negative),
        };
        match operation {
            Operation::Add => {
                let (large, small) = (a.bits.max(b.bits), a.bits.min(b.bits));
                let bits = large + (1.0 + (small - large).min(0.0).exp2()).log2() + 1e-9;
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
            Operation::Power { cap } => {
                // Every size is at least 1e-9, so this marks a base no larger than 1.
                let bits = if a.bits < 0.5 { a.bits } else { a.bits * b.bits.exp2() };
                Size {
                    bits: bits.min(cap.map_or(EXACT, f64::from)),
                    negative: a.negative,
                    positive: true,
                }
            }
        }
    }
}
