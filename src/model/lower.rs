//! Turns a puzzle's rational expressions into integer constraints.
//!
//! Each value is a numerator over a denominator. Conditions such as "the divisor is not zero"
//! become constraints of their own, so that the engines need no notion of an undefined value.

use itertools::Itertools;
use num_bigint::{BigInt, BigUint};

use super::form::{Form, Term};
use super::graph::{Node, NodeId};
use super::operation::Operation;
use super::problem::Constraint;
use crate::error::{Error, Result};
use crate::limits;
use crate::puzzle::{Item, Operator, Puzzle, Relation, Symbol};

/// A constant multiple stays linear while its coefficients add up to no more than this.
const LINEAR_MASS: u64 = 1 << 26;
/// Terms that constant multiples may add to a puzzle.
const EXTRA_TERMS: usize = 2 * limits::PUZZLE_BYTES;

/// `linear + rest`.
#[derive(Clone, Default)]
struct Whole {
    linear: Form,
    rest: Option<NodeId>,
}

#[derive(Clone)]
struct Ratio {
    top: Whole,
    /// `None` stands for 1.
    bottom: Option<Whole>,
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

pub(super) struct Lowered {
    pub nodes: Vec<Node>,
    pub constraints: Vec<Constraint>,
    /// For each exponent with a division in it, the node that is zero where it is whole.
    pub exponent_remainders: Vec<NodeId>,
}

pub(super) fn lower(puzzle: &Puzzle) -> Result<Lowered> {
    let base = puzzle.rules.base;
    let mut lowering = Lowering {
        base,
        nodes: Vec::new(),
        constraints: Vec::new(),
        exponent_remainders: Vec::new(),
        operations: 0,
        extra_terms: 0,
    };
    let mut stack: Vec<Ratio> = Vec::new();
    let mut program = &puzzle.program[..];
    while let Some((item, rest)) = program.split_first() {
        program = rest;
        let mut pop = || stack.pop().expect("the parser gives every operator its operands");
        let value = match *item {
            Item::Word(span) => {
                // The first form has room for the whole puzzle, and takes a run of addends in
                // place, so that a plain sum allocates next to nothing.
                let room = if span.start == 0 { puzzle.symbols.len() } else { 0 };
                let mut form = Form { terms: Vec::with_capacity(room) };
                form.add_word(puzzle.slice(span), 1);
                while let [
                    Item::Word(span),
                    Item::Apply(sign @ (Operator::Add | Operator::Subtract)),
                    rest @ ..,
                ] = program
                {
                    form.add_word(puzzle.slice(*span), if *sign == Operator::Add { 1 } else { -1 });
                    program = rest;
                }
                Whole::from(form).into()
            }
            Item::Constant(span) => Whole::from(decimal(puzzle.slice(span), base)).into(),
            Item::Negate => {
                let value = pop();
                Ratio { top: lowering.negate(value.top), bottom: value.bottom }
            }
            Item::Apply(operator) => {
                let right = pop();
                lowering.apply(operator, pop(), right)
            }
            Item::Compare { relation, chained } => {
                let right = pop();
                let left = pop();
                stack.extend(chained.then(|| right.clone()));
                lowering.compare(relation, left, right);
                lowering.within_limits()?;
                continue;
            }
        };
        stack.push(value);
        lowering.within_limits()?;
    }

    let Lowering { nodes, constraints, exponent_remainders, .. } = lowering;
    Ok(Lowered { nodes, constraints, exponent_remainders })
}

/// A decimal constant, written in `base`.
fn decimal(symbols: &[Symbol], base: u32) -> Form {
    let digit = |symbol: &Symbol| if let Symbol::Digit(digit) = symbol { digit.0 } else { 0 };
    let zeros = symbols[..symbols.len() - 1].iter().take_while(|symbol| digit(symbol) == 0).count();
    let written = Form::constant(symbols[zeros..].iter().rev().map(digit));
    if base == 10 {
        return written;
    }

    let value: BigInt = written.weights(10).constant;
    Form::constant(value.magnitude().to_radix_le(base))
}

struct Lowering {
    base: u32,
    nodes: Vec<Node>,
    constraints: Vec<Constraint>,
    exponent_remainders: Vec<NodeId>,
    operations: usize,
    extra_terms: usize,
}

impl Lowering {
    #[inline]
    fn within_limits(&self) -> Result<()> {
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

    fn compare(&mut self, relation: Relation, left: Ratio, right: Ratio) {
        let Ratio { mut top, bottom } = self.apply(Operator::Subtract, left, right);
        // A fraction has the sign of its numerator times its denominator.
        if let Some(bottom) =
            bottom.filter(|_| !matches!(relation, Relation::Equal | Relation::Unequal))
        {
            let never_negative =
                bottom.rest.is_none() && bottom.linear.terms.iter().all(|t| t.coefficient >= 0);
            if !never_negative {
                top = self.multiply(top, bottom);
            }
        }
        self.require(top, relation);
    }

    fn require(&mut self, value: Whole, relation: Relation) {
        if self.small(&value).is_none_or(|value| !relation.accepts(value.cmp(&0))) {
            self.constraints.push(Constraint { linear: value.linear, rest: value.rest, relation });
        }
    }

    fn apply(&mut self, operator: Operator, a: Ratio, b: Ratio) -> Ratio {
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
    fn integer(&mut self, value: Ratio) -> (Whole, Option<NodeId>) {
        let Some(bottom) = value.bottom else { return (value.top, None) };
        let remainder = self.operate(Operation::Remainder, value.top.clone(), bottom.clone());
        let node = remainder.rest;
        self.require(remainder, Relation::Equal);
        (self.operate(Operation::Quotient, value.top, bottom), node)
    }

    fn common(&mut self, a: Option<Whole>, b: Option<Whole>) -> Option<Whole> {
        match (a, b) {
            (Some(a), Some(b)) => Some(self.multiply(a, b)),
            (a, b) => a.or(b),
        }
    }

    fn scale(&mut self, value: Whole, factor: &Option<Whole>) -> Whole {
        match factor {
            Some(factor) => self.multiply(value, factor.clone()),
            None => value,
        }
    }

    fn negate(&mut self, value: Whole) -> Whole {
        self.add(Whole::default(), value, true)
    }

    fn add(&mut self, mut a: Whole, mut b: Whole, subtract: bool) -> Whole {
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

    fn multiply(&mut self, a: Whole, b: Whole) -> Whole {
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

    fn power(&mut self, base: Whole, exponent: Whole) -> Whole {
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

    fn operate(&mut self, operation: Operation, a: Whole, b: Whole) -> Whole {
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
