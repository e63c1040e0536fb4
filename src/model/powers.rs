//! Lets powers saturate where their exact value cannot matter.
//!
//! In `A ^ B ^ C = DE`, every value of the tower from 256 up makes the equation false, so the
//! tower may stop growing there. A node *needs* `k` bits if it must be exact below `2^k`, and
//! otherwise only have the right sign and a magnitude of at least `2^k`. Needs flow from each
//! constraint, which only compares with zero, down to the powers.

use super::graph::Node;
use super::operation::Operation;
use super::primitive::Primitive;
use super::problem::Model;
use super::size::{Size, form_size, node_sizes};
use crate::error::{Error, Result};
use crate::limits;

/// The need of a node whose whole value matters.
const EXACT: f64 = f64::INFINITY;
/// A constant power of fewer bits stays exact, which keeps its low digits predictable.
const MODEST_BITS: f64 = 1000.0;

pub(super) fn cap(model: &mut Model) -> Result<()> {
    let sizes = node_sizes(model);
    let mut needs = vec![0.0f64; model.nodes.len()];
    for constraint in &model.constraints {
        if let Some(rest) = constraint.rest {
            needs[rest] = needs[rest].max(beside(0.0, form_size(model, &constraint.linear)));
        }
    }

    // Operands come before their operations, so going backward finds each need complete.
    for at in (0..model.nodes.len()).rev() {
        let Node::Binary(mut operation, a, b) = model.nodes[at] else { continue };
        let need = needs[at];

        if let Operation::Power { cap } = &mut operation {
            let constant = model.nodes[b].as_linear().is_some_and(|form| form.is_constant());
            let modest = constant && sizes[at].bits < MODEST_BITS;
            let saves = need < sizes[at].bits && need <= limits::VALUE_BITS as f64;
            *cap = (saves && !modest).then_some(need.max(1.0) as u32);
        }
        model.nodes[at] = Node::Binary(operation, a, b);

        let (first, second) = operand_needs(operation, need, sizes[a], sizes[b]);
        needs[a] = needs[a].max(first);
        needs[b] = needs[b].max(second);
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

    let may_overflow_test = |node: &Node| {
        matches!(*node, Node::Binary(Operation::Function(Primitive::Prime), a, _)
            if sizes[a].bits >= f64::from(limits::PRIME_BITS))
    };
    if model.nodes.iter().any(may_overflow_test) {
        return Err(Error::Limit(format!(
            "`prime` is exact up to the limit of {} bits, and its argument may be larger",
            limits::PRIME_BITS
        )));
    }
    Ok(())
}

/// What operands of sizes `x` and `y` need, so that the operation has `need` bits.
fn operand_needs(operation: Operation, need: f64, x: Size, y: Size) -> (f64, f64) {
    match operation {
        Operation::Subtract => operand_needs(Operation::Add, need, x, y.negated()),
        // Where addends can cancel, the smaller stays exact and the larger must outgrow it.
        Operation::Add => match (x.negative && y.positive) || (x.positive && y.negative) {
            false => (need, need),
            true if x.bits >= y.bits => (beside(need, y), EXACT),
            true => (EXACT, beside(need, x)),
        },
        Operation::Multiply => (need, need),
        // The sign of a negative base's power follows the exponent's exact parity.
        Operation::Power { cap: Some(bits) } => {
            let bits = f64::from(bits);
            (bits, if x.negative { EXACT } else { bits.log2().ceil() + 1.0 })
        }
        _ => (EXACT, EXACT),
    }
}

/// What an addend needs so that the sum has `need` bits, whatever the exact `other` is.
fn beside(need: f64, other: Size) -> f64 {
    need.max(other.bits.ceil()) + 1.0
}
