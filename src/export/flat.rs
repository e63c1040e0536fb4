//! A model as bounded integer variables and three kinds of fact about them.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use crate::digit::DigitSet;
use crate::error::{Error, Result};
use crate::model::Interval;
use crate::puzzle::Relation;

/// A model that any solver of integers can take. Its first variables are the letters, and each of
/// the others is a function of those, so a solution of the puzzle is exactly one solution here.
#[derive(Clone, Debug)]
pub struct Flat {
    /// Lines of comment that say what this is. None has a control character.
    pub(crate) heading: Vec<String>,
    pub(crate) base: u32,
    pub(crate) variables: Vec<Variable>,
    /// The digits of each letter.
    pub(crate) domains: Vec<DigitSet>,
    pub(crate) sharing: Sharing,
    pub(crate) facts: Vec<Fact>,
}

#[derive(Clone, Debug)]
pub(crate) struct Variable {
    /// An identifier in every format.
    pub name: String,
    /// What it stands for, where the name does not say.
    pub about: Option<String>,
    /// Never empty.
    pub range: Interval<BigInt>,
}

/// Each of `digits` is the value of at least `least` and at most `most` of `letters`.
#[derive(Clone, Debug)]
pub(crate) struct Sharing {
    pub letters: Vec<usize>,
    pub digits: DigitSet,
    pub least: usize,
    pub most: usize,
}

/// Variables are named by their places.
#[derive(Clone, Debug)]
pub(crate) enum Fact {
    /// The total compares so with zero.
    Linear(Total, Relation),
    /// The first is the product of the other two.
    Product(usize, [usize; 2]),
    /// The first is the lesser of the other two.
    Minimum(usize, [usize; 2]),
}

/// `Σ coefficient × variable + constant`, with no coefficient of zero.
#[derive(Clone, Debug, Default)]
pub(crate) struct Total {
    pub terms: BTreeMap<usize, BigInt>,
    pub constant: BigInt,
}

impl Total {
    pub fn of(variable: usize) -> Total {
        Total { terms: BTreeMap::from([(variable, 1.into())]), constant: BigInt::ZERO }
    }

    pub fn constant(value: impl Into<BigInt>) -> Total {
        Total { terms: BTreeMap::new(), constant: value.into() }
    }

    /// This plus `factor` times the other.
    pub fn plus(mut self, factor: impl Into<BigInt>, other: &Total) -> Total {
        let factor = factor.into();
        for (&variable, coefficient) in &other.terms {
            let own = self.terms.entry(variable).or_default();
            *own += &factor * coefficient;
            if own.is_zero() {
                self.terms.remove(&variable);
            }
        }

        self.constant += factor * &other.constant;
        self
    }

    pub fn times(&self, factor: impl Into<BigInt>) -> Total {
        Total::default().plus(factor, self)
    }

    /// What is added and what is subtracted, so that a person can read `total = 0` as an equation
    /// with no negative number. A term with no variable is the constant.
    pub fn sides(&self) -> [Vec<(BigInt, Option<usize>)>; 2] {
        let terms = self.terms.iter().map(|(&variable, coefficient)| (coefficient, Some(variable)));
        let parts = terms.chain([(&self.constant, None)]);

        [Signed::is_positive, Signed::is_negative].map(|belongs: fn(&BigInt) -> bool| {
            let side = parts.clone().filter(|(number, _)| belongs(number));
            side.map(|(number, variable)| (number.abs(), variable)).collect()
        })
    }
}

/// The integers of a format or a solver.
#[derive(Clone, Copy)]
pub(crate) struct Integers {
    /// Whose they are, for a message.
    pub owner: &'static str,
    /// The largest magnitude of a variable or a coefficient.
    pub largest: u64,
    /// The largest magnitude that the terms of a total may add up to.
    pub largest_total: u64,
}

impl Integers {
    /// Refuses a `value`, which is `what`, above `largest`.
    pub fn check(&self, what: &str, value: &BigInt, largest: u64) -> Result<()> {
        if value.abs() <= largest.into() {
            return Ok(());
        }
        Err(Error::Limit(format!(
            "{what} of {} bits would overflow the integers of {}, which end at {largest}",
            value.bits(),
            self.owner
        )))
    }
}

impl Flat {
    pub(crate) fn letters(&self) -> &[Variable] {
        &self.variables[..self.domains.len()]
    }

    pub(crate) fn name(&self, variable: usize) -> &str {
        &self.variables[variable].name
    }

    pub(crate) fn is_linear(&self) -> bool {
        !self.facts.iter().any(|fact| matches!(fact, Fact::Product(..)))
    }

    pub(crate) fn range(&self, total: &Total) -> Interval<BigInt> {
        let part = |(&variable, coefficient): (&usize, &BigInt)| {
            let scaled = self.variables[variable].range.clone().times(&coefficient.abs());
            if coefficient.is_negative() { -scaled } else { scaled }
        };
        total.terms.iter().map(part).sum::<Interval<BigInt>>()
            + Interval::point(total.constant.clone())
    }

    /// Refuses the program if some number in it would overflow `integers`.
    pub(crate) fn check_fits(&self, integers: Integers) -> Result<()> {
        for variable in &self.variables {
            integers.check("a value", &variable.range.magnitude(), integers.largest)?;
        }

        for fact in &self.facts {
            let Fact::Linear(total, _) = fact else { continue };
            let mut mass = total.constant.abs();
            integers.check("a constant", &mass, integers.largest)?;

            for (&variable, coefficient) in &total.terms {
                integers.check("a weight", coefficient, integers.largest)?;
                mass += coefficient.abs() * self.variables[variable].range.magnitude();
            }
            integers.check("a sum", &mass, integers.largest_total)?;
        }
        Ok(())
    }
}
