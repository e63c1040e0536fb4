//! Arithmetic on rational expressions, which builds a model's nodes and constraints.
//!
//! Each value is a numerator over a denominator. Conditions such as "the divisor is not zero"
//! become constraints of their own, so that the engines need no notion of an undefined value.

use itertools::Itertools;
use num_bigint::BigUint;

use super::form::{Form, Term};
use super::graph::{Node, NodeId};
use super::operation::Operation;
use super::problem::Constraint;
use crate::error::{Error, Result};
use crate::limits;
use crate::puzzle::{Operator, Relation};

/// A constant multiple stays linear while its coefficients add up to no more than this.
const LINEAR_MASS: u64 = 1 << 26;
/// Terms that constant multiples may add to a puzzle.
const EXTRA_TERMS: usize = 2 * limits::PUZZLE_BYTES;

/// `linear + rest`.
#[derive(Clone, Default)]
pub(super) struct Whole {
    linear: Form,
    rest: Option<NodeId>,
}

#[derive(Clone)]
pub(super) struct Ratio {
    pub top: Whole,
    /// `None` stands for 1.
    pub bottom: Option<Whole>,
}

impl From<Form> for Whole {
    fn from(linear: Form) -> Whole {
        Whole { linear, rest: None }
    }
}

impl From<Whole> for Ratio {
    fn from(top: Whole) -> Ratio {
        Ratio { top, bottom: None }
    }
}

impl Whole {
    /// Whether its terms alone show that it is at least zero.
    pub fn is_never_negative(&self) -> bool {
        self.rest.is_none() && self.linear.terms.iter().all(|term| term.coefficient >= 0)
    }
}

#[derive(Default)]
pub(super) struct Lowering {
    pub base: u32,
    pub nodes: Vec<Node>,
    pub constraints: Vec<Constraint>,
    pub exponent_remainders: Vec<NodeId>,
    operations: usize,
    extra_terms: usize,
}

impl Lowering {
    pub fn new(base: u32) -> Lowering {
        Lowering { base, ..Lowering::default() }
    }

    #[inline]
    pub fn within_limits(&self) -> Result<()> {
        if self.constraints.len() > limits::COMPARISONS {
            return Err(Error::Limit(format!(
                "the puzzle has more than the limit of {} comparisons",
                limits::COMPARISONS
            )));
        }
        if self.operations <= limits::OPERATIONS && self.extra_terms <= 2 * EXTRA_TERMS {
            return Ok(());
        }
        Err(Error::Limit(format!(
            "the puzzle has more than the limit of {} nonlinear operations",
            limits::OPERATIONS
        )))
    }

    pub fn compare(&mut self, relation: Relation, left: Ratio, right: Ratio) {
        let difference = self.difference(relation, left, right);
        self.require(difference, relation);
    }

    /// An integer that is in `relation` to zero just where `left` is to `right`.
    pub fn difference(&mut self, relation: Relation, left: Ratio, right: Ratio) -> Whole {
        let Ratio { top, bottom } = self.apply(Operator::Subtract, left, right);

        // A fraction has the sign of its numerator times its denominator.
        let is_order = !matches!(relation, Relation::Equal | Relation::Unequal);
        self.scale(top, &bottom.filter(|bottom| is_order && !bottom.is_never_negative()))
    }

    pub fn require(&mut self, value: Whole, relation: Relation) {
        if self.small(&value).is_none_or(|value| !relation.accepts(value.cmp(&0))) {
            self.constraints.push(Constraint { linear: value.linear, rest: value.rest, relation });
        }
    }

    pub fn apply(&mut self, operator: Operator, a: Ratio, b: Ratio) -> Ratio {
        match operator {
            Operator::Add | Operator::Subtract => {
                let left = self.scale(a.top, &b.bottom);
                let right = self.scale(b.top, &a.bottom);
                let top = self.add(left, right, operator == Operator::Subtract);
                Ratio { top, bottom: self.common(a.bottom, b.bottom) }
            }
            Operator::Multiply => {
                Ratio { top: self.multiply(a.top, b.top), bottom: self.common(a.bottom, b.bottom) }
            }
            Operator::Divide => {
                self.require(b.top.clone(), Relation::Unequal);
                Ratio {
                    top: self.scale(a.top, &b.bottom),
                    bottom: self.common(a.bottom, Some(b.top)),
                }
            }
            Operator::FloorDivide | Operator::Remainder => {
                let (dividend, _) = self.integer(a);
                let (divisor, _) = self.integer(b);
                self.require(divisor.clone(), Relation::Unequal);
                let operation = if operator == Operator::Remainder {
                    Operation::Remainder
                } else {
                    Operation::Quotient
                };
                self.operate(operation, dividend, divisor).into()
            }
            Operator::Power => {
                let (exponent, remainder) = self.integer(b);
                self.exponent_remainders.extend(remainder);
                self.require(exponent.clone(), Relation::AtLeast);
                let bottom = a.bottom.map(|bottom| self.power(bottom, exponent.clone()));
                Ratio { top: self.power(a.top, exponent), bottom }
            }
        }
    }

    /// Requires `value` to be a whole number. Also returns the node that must be zero for that.
    pub fn integer(&mut self, value: Ratio) -> (Whole, Option<NodeId>) {
        let Some(bottom) = value.bottom else { return (value.top, None) };
        let remainder = self.operate(Operation::Remainder, value.top.clone(), bottom.clone());
        let node = remainder.rest;
        self.require(remainder, Relation::Equal);
        (self.operate(Operation::Quotient, value.top, bottom), node)
    }

    pub fn common(&mut self, a: Option<Whole>, b: Option<Whole>) -> Option<Whole> {
        match (a, b) {
            (Some(a), Some(b)) => Some(self.multiply(a, b)),
            (a, b) => a.or(b),
        }
    }

    pub fn scale(&mut self, value: Whole, factor: &Option<Whole>) -> Whole {
        match factor {
            Some(factor) => self.multiply(value, factor.clone()),
            None => value,
        }
    }

    pub fn negate(&mut self, value: Whole) -> Whole {
        self.add(Whole::default(), value, true)
    }

    pub fn add(&mut self, mut a: Whole, mut b: Whole, subtract: bool) -> Whole {
        if subtract {
            b.linear.negate();
        }
        a.linear.terms.append(&mut b.linear.terms);
        let operation = if subtract { Operation::Subtract } else { Operation::Add };
        a.rest = match (a.rest, b.rest) {
            (None, Some(b)) if subtract => {
                let zero = self.node(Whole::default());
                Some(self.binary(operation, zero, b))
            }
            (Some(a), Some(b)) => Some(self.binary(operation, a, b)),
            (a, b) => a.or(b),
        };
        a
    }

    pub fn multiply(&mut self, a: Whole, b: Whole) -> Whole {
        let terms = a.linear.terms.len() * b.linear.terms.len();
        let linear =
            a.rest.or(b.rest).is_none() && (a.linear.is_constant() || b.linear.is_constant());
        if !linear
            || self.extra_terms + terms > EXTRA_TERMS
            || a.linear.mass().saturating_mul(b.linear.mass()) > LINEAR_MASS
        {
            return self.operate(Operation::Multiply, a, b);
        }
        self.extra_terms += terms;
        let product = |(a, b): (&Term, &Term)| Term {
            place: a.place + b.place,
            letter: a.letter.or(b.letter),
            coefficient: a.coefficient * b.coefficient,
        };
        let terms = a.linear.terms.iter().cartesian_product(&b.linear.terms).map(product).collect();
        Form { terms }.carried(self.base).into()
    }

    pub fn power(&mut self, base: Whole, exponent: Whole) -> Whole {
        let constants = self.small(&base).zip(self.small(&exponent));
        match constants.and_then(|(a, b)| u64::try_from(a).ok()?.checked_pow(b.try_into().ok()?)) {
            Some(value) => Form::constant(BigUint::from(value).to_radix_le(self.base)).into(),
            None => self.operate(Operation::Power { cap: None }, base, exponent),
        }
    }

    /// The value of a constant that fits a machine integer.
    fn small(&self, value: &Whole) -> Option<i64> {
        value.linear.small_constant(self.base).filter(|_| value.rest.is_none())
    }

    pub fn operate(&mut self, operation: Operation, a: Whole, b: Whole) -> Whole {
        let a = self.node(a);
        let b = self.node(b);
        Whole { linear: Form::default(), rest: Some(self.binary(operation, a, b)) }
    }

    fn node(&mut self, value: Whole) -> NodeId {
        if let Some(rest) = value.rest.filter(|_| value.linear.terms.is_empty()) {
            return rest;
        }
        self.extra_terms += value.linear.terms.len();
        self.nodes.push(Node::Linear(value.linear));
        let leaf = NodeId(self.nodes.len() - 1);
        value.rest.map_or(leaf, |rest| self.binary(Operation::Add, leaf, rest))
    }

    fn binary(&mut self, operation: Operation, a: NodeId, b: NodeId) -> NodeId {
        self.operations += 1;
        self.nodes.push(Node::Binary(operation, a, b));
        NodeId(self.nodes.len() - 1)
    }
}
