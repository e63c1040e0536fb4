//! Turns a puzzle's postfix program into integer constraints.

use num_bigint::BigInt;

use super::form::Form;
use super::graph::{Node, NodeId};
use super::lowering::{Lowering, Ratio, Whole};
use super::problem::Constraint;
use crate::error::Result;
use crate::function::Function;
use crate::puzzle::{Item, Operator, Puzzle, Relation, Symbol};

pub(super) struct Lowered {
    pub nodes: Vec<Node>,
    pub constraints: Vec<Constraint>,
    /// For each exponent with a division in it, the node that is zero where it is whole.
    pub exponent_remainders: Vec<NodeId>,
}

pub(super) fn lower(puzzle: &Puzzle) -> Result<Lowered> {
    let base = puzzle.rules.base;
    let mut lowering = Lowering::new(base);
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
            Item::Fraction(span) => {
                let digits = puzzle.slice(span);
                let top = Form::difference(&[digits], &[]);
                let bottom = Form::constant(digits.iter().map(|_| 0).chain([1])).merged();
                Ratio { top: top.into(), bottom: Some(bottom.into()) }
            }
            Item::Root { degree, power } => lowering.root(pop(), degree, power),
            // A denial that must hold needs no value of its own.
            Item::Call { function: Function::Not, .. } if rest.first() == Some(&Item::Assert) => {
                program = &rest[1..];
                lowering.require(pop().top, Relation::Unequal);
                lowering.within_limits()?;
                continue;
            }
            Item::Call { function, arguments } => {
                let others = stack.split_off(stack.len() + 1 - arguments as usize);
                let first = stack.pop().expect("the parser gives every function an argument");

                let mut value = lowering.call(function, first);
                for other in others {
                    value = lowering.call_with(function, value, other);
                    lowering.within_limits()?;
                }
                value
            }
            Item::Relate(relation) => {
                let right = pop();
                lowering.relate(relation, pop(), right).into()
            }
            Item::Assert => {
                lowering.require(pop().top, Relation::Equal);
                lowering.within_limits()?;
                continue;
            }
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
