//! Linear pseudo-Boolean constraints, in the strict format of the PB competitions.
//!
//! A letter has one variable for each of its digits, and any other integer is in binary.

use std::io::{self, Write};

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::{One, Signed};

use super::flat::{Fact, Flat, Integers, Sharing, Total};
use crate::digit::Digit;
use crate::error::{Error, Result};
use crate::puzzle::Relation;

/// The format sets no limit, but few solvers go further.
pub const INTEGERS: Integers =
    Integers { owner: "most PB solvers", largest: i64::MAX as u64, largest_total: i64::MAX as u64 };

/// Totals here are over Boolean variables, which are numbered from 1.
pub struct Opb {
    comments: Vec<String>,
    variables: usize,
    /// Each is at least zero.
    constraints: Vec<Total>,
    /// For each letter, the variable of each of its digits.
    pub letters: Vec<Vec<(Digit, usize)>>,
}

impl Opb {
    /// Refuses a program that is not linear, or whose numbers would overflow `integers`.
    pub fn new(flat: &Flat, integers: Integers) -> Result<Opb> {
        let mut opb = Opb {
            comments: flat.heading.clone(),
            variables: 0,
            constraints: Vec::new(),
            letters: Vec::new(),
        };
        let values = (0..flat.variables.len()).map(|at| opb.integer(flat, at)).collect_vec();
        opb.share(&flat.sharing);

        for fact in &flat.facts {
            let Fact::Linear(total, relation) = fact else {
                return Err(Error::Limit(
                    "OPB takes only what is linear, and this puzzle multiplies, divides or raises unknowns; smtlib and minizinc take it".into(),
                ));
            };

            let constant = Total::constant(total.constant.clone());
            let spelled = total.terms.iter();
            let spelled =
                spelled.fold(constant, |sum, (&at, by)| sum.plus(by.clone(), &values[at]));
            opb.require(spelled, *relation, &flat.range(total).magnitude());
        }

        for total in &opb.constraints {
            let mass = total.terms.values().fold(total.constant.abs(), |sum, by| sum + by.abs());
            integers.check("a sum of weights", &mass, integers.largest_total)?;
        }
        Ok(opb)
    }

    fn fresh(&mut self) -> usize {
        self.variables += 1;
        self.variables
    }

    /// The variable of `flat` at this place, as a total of new Boolean ones.
    fn integer(&mut self, flat: &Flat, at: usize) -> Total {
        let variable = &flat.variables[at];
        let name = variable.about.as_ref().unwrap_or(&variable.name);

        if let Some(domain) = flat.domains.get(at) {
            let choices = domain.iter().map(|digit| (digit, self.fresh())).collect_vec();
            let shown = choices.iter().map(|(digit, x)| format!("x{x}={digit}")).join(" ");
            self.comments.push(format!("{name} is: {shown}"));
            self.equal_zero(count(choices.iter().map(|&(_, x)| x), -1));

            let add = |sum: Total, &(digit, x): &(Digit, usize)| sum.plus(digit.0, &Total::of(x));
            let value = choices.iter().fold(Total::default(), add);
            self.letters.push(choices);
            return value;
        }

        let mut value = Total::constant(variable.range.low.clone());
        let first = self.variables + 1;
        for place in 0..variable.range.width().bits() {
            value = value.plus(BigInt::one() << place, &Total::of(self.fresh()));
        }
        if first <= self.variables {
            let low = &variable.range.low;
            let last = self.variables;
            self.comments
                .push(format!("{name} is {low} plus x{first} to x{last} in binary, lowest first"));
            self.at_least_zero(Total::constant(variable.range.high.clone()).plus(-1, &value));
        }
        value
    }

    fn share(&mut self, Sharing { letters, digits, least, most }: &Sharing) {
        for digit in digits.iter() {
            let choices = letters.iter().flat_map(|&letter| &self.letters[letter]);
            let takers = choices.filter(|choice| choice.0 == digit).map(|&(_, x)| x).collect_vec();

            if takers.len() > *most {
                self.at_least_zero(count(takers.iter().copied(), -(*most as i64)).times(-1));
            }
            if *least > 0 {
                self.at_least_zero(count(takers.iter().copied(), -(*least as i64)));
            }
        }
    }

    /// `total` never has more than this `magnitude`.
    fn require(&mut self, total: Total, relation: Relation, magnitude: &BigInt) {
        let one = Total::constant(1);
        match relation {
            Relation::Equal => self.equal_zero(total),
            Relation::AtLeast => self.at_least_zero(total),
            Relation::AtMost => self.at_least_zero(total.times(-1)),
            Relation::Greater => self.at_least_zero(total.plus(-1, &one)),
            Relation::Less => self.at_least_zero(total.times(-1).plus(-1, &one)),
            Relation::Unequal => {
                // A new variable says which side of zero it is on, and switches the other side off.
                let below = Total::of(self.fresh());
                let above = one.plus(-1, &below);
                let slack: BigInt = magnitude + 1;
                self.require(
                    total.clone().plus(slack.clone(), &below),
                    Relation::Greater,
                    magnitude,
                );
                self.require(total.plus(-slack, &above), Relation::Less, magnitude);
            }
        }
    }

    /// As two inequalities, since clasp 3.3 takes even `+2 x1 = 1` for satisfiable.
    fn equal_zero(&mut self, total: Total) {
        self.at_least_zero(total.times(-1));
        self.at_least_zero(total);
    }

    fn at_least_zero(&mut self, total: Total) {
        if !total.terms.is_empty() {
            return self.constraints.push(total);
        }

        // The format has no constraint without a variable, so a false one gets one.
        if total.constant.is_negative() {
            let never = count([self.fresh()], -2);
            self.constraints.push(never);
        }
    }

    /// Rules out one assignment of the letters.
    pub fn exclude(&mut self, digits: &[Digit]) {
        let pairs = self.letters.iter().zip(digits);
        let chosen = pairs.filter_map(|(choices, digit)| choices.iter().find(|it| it.0 == *digit));
        let too_many = 1 - digits.len() as i64;
        self.at_least_zero(count(chosen.map(|&(_, x)| x), too_many).times(-1));
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        // Nor has it a file without a constraint, so such a file fixes a variable of its own.
        let filler = self.constraints.is_empty().then(|| count([self.variables + 1], -1));
        let extra = usize::from(filler.is_some());

        let variables = self.variables + extra;
        writeln!(out, "* #variable= {variables} #constraint= {}", self.constraints.len() + extra)?;
        self.comments.iter().try_for_each(|line| writeln!(out, "* {line}"))?;

        for total in self.constraints.iter().chain(&filler) {
            total.terms.iter().try_for_each(|(x, weight)| write!(out, "{weight:+} x{x} "))?;
            writeln!(out, ">= {} ;", -&total.constant)?;
        }
        Ok(())
    }
}

/// How many of `variables` hold, plus a constant.
fn count(variables: impl IntoIterator<Item = usize>, constant: i64) -> Total {
    let terms = variables.into_iter().map(|variable| (variable, BigInt::one()));
    Total { terms: terms.collect(), constant: constant.into() }
}
