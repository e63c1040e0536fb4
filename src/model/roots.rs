//! Refuses a root that could be irrational in a true statement.
//!
//! The engines rule out every assignment under which a root is not rational. That is right for
//! `sqrt(AB) = C`, and would answer another puzzle for `sqrt(AB) < C` or `sqrt(A) * sqrt(B) = C`.

use crate::digit::Digit;
use crate::error::{Error, Result};
use crate::function::Function;
use crate::puzzle::{Item, Operator, Puzzle, Relation, Symbol};

/// What is known of a value from the text alone.
#[derive(Clone, Copy, PartialEq)]
enum Value {
    /// A word or a constant that is never zero.
    Positive,
    /// One that may be.
    Natural,
    /// Any other value with no root in it.
    Rational,
    /// Irrational if any root in it is. For a condition: false if so.
    Surd(Signs),
}

/// The signs with which the roots in a value are added. Real roots of one sign cannot cancel:
/// their sum is rational only if each is.
#[derive(Clone, Copy, PartialEq)]
enum Signs {
    Plus,
    Minus,
    Unknown,
}

use Value::{Natural, Positive, Rational, Surd};

pub(super) fn check(puzzle: &Puzzle) -> Result<()> {
    follow(puzzle).ok_or_else(|| {
        Error::Invalid(
            "a root must come out exact, and here an inexact one could make the puzzle true; give the root a word of its own, as in `sqrt(AB) = C; C < D`, or raise both sides to a power".into(),
        )
    })
}

/// `None` if the irrational part of some value may be lost.
fn follow(puzzle: &Puzzle) -> Option<()> {
    let mut stack = Vec::new();
    for item in &puzzle.program {
        let value = match *item {
            Item::Word(span) | Item::Constant(span) => word(puzzle, puzzle.slice(span)),
            Item::Fraction(_) => Natural,
            Item::Negate => stack.pop().map(negated)?,
            Item::Apply(operator) => {
                let right = stack.pop()?;
                apply(operator, stack.pop()?, right)?
            }
            Item::Root { degree, .. } => root(stack.pop()?, degree),
            Item::Call { function, arguments } => {
                call(function, &stack.split_off(stack.len() - arguments as usize))?
            }
            Item::Relate(relation) => {
                let right = stack.pop()?;
                compare(relation, stack.pop()?, right)?
            }
            Item::Compare { relation, chained } => {
                let right = stack.pop()?;
                compare(relation, stack.pop()?, right)?;
                stack.extend(chained.then_some(right));
                continue;
            }
            Item::Assert => {
                stack.pop();
                continue;
            }
        };
        stack.push(value);
    }
    Some(())
}

fn word(puzzle: &Puzzle, symbols: &[Symbol]) -> Value {
    let leads =
        matches!(symbols[0], Symbol::Letter(_)) && !puzzle.rules.leading_zero.allows(symbols.len());
    let has_digit = symbols.iter().any(|symbol| matches!(symbol, Symbol::Digit(Digit(1..))));
    if leads || has_digit { Positive } else { Natural }
}

fn negated(value: Value) -> Value {
    match value {
        Surd(Signs::Plus) => Surd(Signs::Minus),
        Surd(Signs::Minus) => Surd(Signs::Plus),
        Surd(Signs::Unknown) => value,
        _ => Rational,
    }
}

fn root(radicand: Value, degree: u8) -> Value {
    match radicand {
        Surd(_) => Surd(Signs::Unknown),
        Rational if degree % 2 == 1 => Surd(Signs::Unknown),
        _ => Surd(Signs::Plus),
    }
}

fn apply(operator: Operator, a: Value, b: Value) -> Option<Value> {
    match (operator, a, b) {
        (Operator::Subtract, ..) => apply(Operator::Add, a, negated(b)),
        (Operator::Add, Surd(x), Surd(y)) => (x == y && x != Signs::Unknown).then_some(a),
        (_, Surd(_), Surd(_)) => None,
        (Operator::Add, Surd(signs), _)
        | (Operator::Add, _, Surd(signs))
        | (Operator::Multiply, Surd(signs), Positive)
        | (Operator::Multiply, Positive, Surd(signs))
        | (Operator::Divide, Surd(signs), Positive | Natural) => Some(Surd(signs)),
        (Operator::Divide, Surd(_), _) | (Operator::Divide, Positive, Surd(_)) => {
            Some(Surd(Signs::Unknown))
        }
        (_, Surd(_), _) | (_, _, Surd(_)) => None,
        _ => Some(Rational),
    }
}

fn compare(relation: Relation, a: Value, b: Value) -> Option<Value> {
    let difference = apply(Operator::Subtract, a, b)?;
    (relation == Relation::Equal || difference == Rational).then_some(difference)
}

fn call(function: Function, arguments: &[Value]) -> Option<Value> {
    let has_root = arguments.iter().any(|value| matches!(value, Surd(_)));
    match function {
        Function::Sqrt => Some(root(arguments[0], 2)),
        _ if !has_root => Some(Rational),
        // These have no value unless their arguments are whole.
        Function::Factorial | Function::Gcd | Function::Lcm | Function::DigitSum => Some(Rational),
        Function::Test(_) | Function::Abs => Some(Surd(Signs::Unknown)),
        Function::Not | Function::Count | Function::Min | Function::Max => None,
    }
}
