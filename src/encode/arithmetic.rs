//! Products, quotients and remainders, as column equations.

use std::cell::LazyCell;

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::Signed;

use super::columns::{Column, Encoder, Numeral};
use super::formula::{Formula, Halt};
use super::functions::Ranges;
use super::int::Int;
use super::part::Part;
use crate::cnf::Lit;
use crate::model::{Interval, Node, Operation, Visit};
use crate::puzzle::Relation;

impl Encoder<'_, '_> {
    /// The value of each of the model's nodes.
    pub fn nodes(&mut self) -> Result<Vec<Numeral>, Halt> {
        let model = self.model;
        let ranges = LazyCell::new(|| model.node_ranges::<BigInt>());
        let mut nodes = model.nodes.iter().enumerate();

        model.try_fold(|visit: Visit<Numeral>| {
            let (at, node) = nodes.next().expect("the fold visits each node once");
            let value = match visit {
                Visit::Leaf(_, form) => self.linear(form, true),
                Visit::Apply(Operation::Add, a, b) => a.clone().plus(b),
                Visit::Apply(Operation::Subtract, a, b) => a.clone().minus(b),
                Visit::Apply(Operation::Multiply, a, b) => self.multiply(a, b)?,
                Visit::Apply(Operation::Quotient, a, b) => self.divide(a, b)?.0,
                Visit::Apply(Operation::Remainder, a, b) => self.divide(a, b)?.1,
                Visit::Apply(Operation::Power { cap }, a, b) => self.power(a, b, cap)?,
                Visit::Apply(Operation::Function(primitive), a, b) => {
                    let Node::Binary(_, first, second) = *node else { unreachable!("it applies") };
                    let operands = [&ranges[first], &ranges[second]];
                    self.function(primitive, a, b, Ranges { operands, value: &ranges[at] })?
                }
            };

            let parts = value.columns.iter().map(|column| 1 + column.terms.len()).sum::<usize>();
            self.formula.spend(8 * parts).map(|()| value)
        })
    }

    /// `value` with one small integer in each column.
    pub fn digits(&mut self, value: &Numeral) -> Result<Vec<Int>, Halt> {
        let base = self.base();
        let is_digit = |column: &Column| {
            let (low, high) =
                column.terms.first().map_or((0, 0), |&term| self.formula.bounds(term));
            column.terms.len() <= 1
                && -base <= low + column.constant
                && high + column.constant < base
        };
        let written = if value.columns.iter().all(is_digit) {
            value.clone()
        } else {
            self.written_out(value)?
        };
        let digit = |column: &Column| match column.terms.first() {
            Some(term) => Ok(term.plus(column.constant)),
            None => self.formula.int([column.constant]),
        };
        written.columns.iter().map(digit).collect()
    }

    /// `value` as a number that several operations can share without adding it up again.
    pub fn settled(&mut self, value: &Numeral) -> Result<Numeral, Halt> {
        let columns =
            self.digits(value)?.into_iter().map(|digit| Column { terms: vec![digit], constant: 0 });
        Ok(Numeral { columns: columns.collect(), range: value.range.clone() })
    }

    /// Long multiplication: each pair of digits adds to the columns from the sum of their places.
    pub fn multiply(&mut self, a: &Numeral, b: &Numeral) -> Result<Numeral, Halt> {
        let mut product = Numeral {
            columns: Vec::new(),
            range: Interval::apply(Operation::Multiply, &a.range, &b.range),
        };
        let xs = self.digits(a)?;
        let ys = self.digits(b)?;
        let base = self.base();
        let mut known = std::collections::HashMap::new();
        for ((i, &x), (j, &y)) in xs.iter().enumerate().cartesian_product(ys.iter().enumerate()) {
            self.formula.spend(16)?;
            let fixed = |int| {
                Some(self.formula.bounds(int))
                    .filter(|(low, high)| low == high)
                    .map(|bounds| bounds.0)
            };
            let parts = match (fixed(x), fixed(y)) {
                (Some(0), _) | (_, Some(0)) => Vec::new(),
                (Some(x), _) => vec![(0, y.times(x))],
                (_, Some(y)) => vec![(0, x.times(y))],
                // Letters repeat, and so do their products.
                _ => match known.entry(
                    [x, y]
                        .map(|int| (int.variable, int.scale, int.offset))
                        .into_iter()
                        .sorted()
                        .collect_vec(),
                ) {
                    std::collections::hash_map::Entry::Occupied(parts) => Vec::clone(parts.get()),
                    entry => {
                        let encode = self.encoding.product.encode;
                        let parts =
                            self.formula.within(Part::Products, |it| encode(it, x, y, base));
                        entry.or_insert(parts?).clone()
                    }
                },
            };
            parts
                .into_iter()
                .for_each(|(shift, part)| product.column(i + j + shift).terms.push(part));
        }
        Ok(product)
    }

    /// The floored quotient and the remainder. There are none for a divisor of zero.
    pub fn divide(
        &mut self,
        dividend: &Numeral,
        divisor: &Numeral,
    ) -> Result<(Numeral, Numeral), Halt> {
        let mut nonzero = divisor.range.clone();
        if nonzero.low == BigInt::ZERO && nonzero.high.is_positive() {
            nonzero.low += 1;
        }
        let quotient =
            self.loose(Interval::apply(Operation::Quotient, &dividend.range, &nonzero))?;
        let remainder =
            self.loose(Interval::apply(Operation::Remainder, &dividend.range, &nonzero))?;
        let product = self.multiply(&quotient, divisor)?;
        self.require_zero(&product.plus(&remainder).minus(dividend))?;
        // The remainder lies from zero towards the divisor, and short of it.
        let negative = self.is_negative(divisor)?;
        let room = divisor.clone().minus(&remainder);
        for (value, relation) in [(&remainder, Relation::AtLeast), (&room, Relation::Greater)] {
            let value = self.negated_if(negative, value)?;
            self.require(value, relation)?;
        }
        Ok((quotient, remainder))
    }

    /// A fresh number that nothing defines yet, so its range is all that its digits can spell.
    pub fn loose(&mut self, range: Interval<BigInt>) -> Result<Numeral, Halt> {
        let mut number = self.fresh(range)?;
        number.range =
            number.columns.iter().rev().fold(Interval::point(BigInt::ZERO), |range, column| {
                let (low, high) = self.formula.bounds(column.terms[0]);
                range.times(&self.base().into()) + Interval { low: low.into(), high: high.into() }
            });
        Ok(number)
    }

    pub fn is_negative(&mut self, value: &Numeral) -> Result<Lit, Halt> {
        if !value.range.low.is_negative() || value.range.high.is_negative() {
            return Ok(Lit::TRUE.signed(value.range.low.is_negative()));
        }
        let digits = self.written_out(value)?;
        let top = self.formula.order(digits.columns[digits.columns.len() - 1].terms[0])?;
        Ok(!top.iter().find(|step| step.0 >= 0).map_or(Lit::FALSE, |step| step.1))
    }

    pub fn negated_if(&mut self, condition: Lit, value: &Numeral) -> Result<Numeral, Halt> {
        self.select(condition, &Numeral::zero().minus(value), value)
    }

    /// `yes` if `condition` holds, and otherwise `no`.
    pub fn select(&mut self, condition: Lit, yes: &Numeral, no: &Numeral) -> Result<Numeral, Halt> {
        if condition.variable() == 0 {
            return Ok(if condition == Lit::TRUE { yes } else { no }.clone());
        }
        let mut chosen =
            Numeral { columns: Vec::new(), range: yes.range.clone().hull(no.range.clone()) };
        let zero = self.formula.int([0])?;
        for (place, pair) in self.digits(yes)?.into_iter().zip_longest(self.digits(no)?).enumerate()
        {
            let (yes, no) = pair.or(zero, zero);
            chosen.column(place).terms.push(self.formula.choose(condition, yes, no)?);
        }
        Ok(chosen)
    }
}

impl Formula<'_> {
    /// A new integer that equals `yes` if `condition` holds, and otherwise `no`.
    pub fn choose(&mut self, condition: Lit, yes: Int, no: Int) -> Result<Int, Halt> {
        let chosen = self.int([self.values(yes), self.values(no)].concat())?;
        let choices = self.one_hot(chosen)?;
        for (condition, source) in [(condition, yes), (!condition, no)] {
            let source = self.one_hot(source)?;
            for &(value, lit) in &choices {
                let same = super::sum::lookup(&source, value);
                self.clause(&[!condition, !same, lit])?; // condition ∧ source = v → chosen = v
                self.clause(&[!condition, !lit, same])?; // condition ∧ chosen = v → source = v
            }
        }
        Ok(chosen)
    }
}
