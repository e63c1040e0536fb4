//! The model's operations, in terms of totals, products and minimums.
//!
//! Languages differ in how they round a quotient, and most have no power. Spelling both out here
//! leaves a format nothing to get wrong.

use num_bigint::BigInt;
use num_traits::{One, Signed};

use super::flat::{Fact, Flat, Total, Variable};
use crate::error::{Error, Result};
use crate::model::{Interval, Operation};
use crate::puzzle::Relation;

impl Flat {
    pub(super) fn apply(&mut self, operation: Operation, a: &Total, b: &Total) -> Result<Total> {
        Ok(match operation {
            Operation::Add => a.clone().plus(1, b),
            Operation::Subtract => a.clone().plus(-1, b),
            Operation::Multiply => self.product(a, b),
            Operation::Quotient => self.divide(a, b).0,
            Operation::Remainder => self.divide(a, b).1,
            Operation::Power { cap } => self.power(a, b, cap),
            Operation::Function(_) => {
                let message = "this format has no exact form of the puzzle's functions, roots or factorials; use the dfs or sat engine, or DIMACS";
                return Err(Error::Invalid(message.into()));
            }
        })
    }

    pub(super) fn require(&mut self, total: Total, relation: Relation) {
        self.facts.push(Fact::Linear(total, relation));
    }

    /// A new variable, whose name is `stem` and a number.
    pub(super) fn fresh(&mut self, stem: &str, mut range: Interval<BigInt>) -> usize {
        // The facts that define a variable with no value fail anyway, and some solvers reject it.
        range.high = range.high.max(range.low.clone());

        let name = format!("{stem}{}", self.variables.len() + 1 - self.domains.len());
        self.variables.push(Variable { name, about: None, range });
        self.variables.len() - 1
    }

    /// A variable that equals `total`.
    fn named(&mut self, total: &Total) -> usize {
        if let Some((&only, coefficient)) = total.terms.first_key_value()
            && total.terms.len() == 1
            && coefficient.is_one()
            && total.constant == BigInt::ZERO
        {
            return only;
        }

        let variable = self.fresh("value", self.range(total));
        self.require(Total::of(variable).plus(-1, total), Relation::Equal);
        variable
    }

    fn product(&mut self, a: &Total, b: &Total) -> Total {
        match (a.terms.is_empty(), b.terms.is_empty()) {
            (true, _) => return b.times(a.constant.clone()),
            (_, true) => return a.times(b.constant.clone()),
            _ => {}
        }

        let factors = [self.named(a), self.named(b)];
        let range = Interval::apply(Operation::Multiply, &self.range(a), &self.range(b));
        let product = self.fresh("product", range);
        self.facts.push(Fact::Product(product, factors));
        Total::of(product)
    }

    fn minimum(&mut self, a: &Total, b: &Total) -> Total {
        let x = self.range(a);
        let y = self.range(b);
        if x.high <= y.low {
            return a.clone();
        }
        if y.high <= x.low {
            return b.clone();
        }

        let operands = [self.named(a), self.named(b)];
        let least =
            self.fresh("least", Interval { low: x.low.min(y.low), high: x.high.min(y.high) });
        self.facts.push(Fact::Minimum(least, operands));
        Total::of(least)
    }

    /// 1 if `value` is negative, and otherwise 0.
    fn is_negative(&mut self, value: &Total) -> Total {
        let depth = self.minimum(value, &Total::default()).times(-1);
        self.minimum(&depth, &Total::constant(1))
    }

    /// `−value` if `flag` is 1, and `value` if it is 0.
    fn negated_if(&mut self, flag: &Total, value: &Total) -> Total {
        self.product(&Total::constant(1).plus(-2, flag), value)
    }

    /// The floored quotient and the remainder. Another constraint keeps the divisor from zero.
    fn divide(&mut self, dividend: &Total, divisor: &Total) -> (Total, Total) {
        let top = self.range(dividend);
        let mut bottom = self.range(divisor);
        if bottom.low == BigInt::ZERO && bottom.high.is_positive() {
            bottom.low += 1;
        }

        let range = |operation| Interval::apply(operation, &top, &bottom);
        let quotient = Total::of(self.fresh("quotient", range(Operation::Quotient)));
        let remainder = Total::of(self.fresh("remainder", range(Operation::Remainder)));
        let product = self.product(&quotient, divisor);
        self.require(product.plus(1, &remainder).plus(-1, dividend), Relation::Equal);

        // The remainder lies from zero towards the divisor, and short of it.
        let negative = self.is_negative(divisor);
        let gone = self.negated_if(&negative, &remainder);
        let room = self.negated_if(&negative, &divisor.clone().plus(-1, &remainder));
        self.require(gone, Relation::AtLeast);
        self.require(room, Relation::Greater);

        (quotient, remainder)
    }

    /// `base ^ exponent`, with its magnitude held to `2^cap`. Another constraint keeps the exponent
    /// from being negative.
    fn power(&mut self, base: &Total, exponent: &Total, cap: Option<u32>) -> Total {
        let negative = self.is_negative(base);
        let magnitude = self.negated_if(&negative, base);

        // Past the cap, or with a base of 0 or 1, a larger exponent gives the same magnitude.
        let enough =
            if self.range(&magnitude).magnitude() <= BigInt::one() { Some(1) } else { cap };
        let limited = self.at_most(exponent, enough.map(BigInt::from).as_ref());
        let limit = cap.map(|bits| BigInt::one() << bits);

        // Square and multiply. Each factor is 1 or a square, as its bit is 0 or 1.
        let one = Total::constant(1);
        let mut square = self.at_most(&magnitude, limit.as_ref());
        let mut result = one.clone();
        for (place, bit) in self.bits(&limited).iter().enumerate() {
            if place > 0 {
                square = self.product(&square, &square);
                square = self.at_most(&square, limit.as_ref());
            }
            let factor = self.product(bit, &square.clone().plus(-1, &one)).plus(1, &one);
            result = self.product(&result, &factor);
            result = self.at_most(&result, limit.as_ref());
        }

        if negative.terms.is_empty() && negative.constant == BigInt::ZERO {
            return result;
        }
        let odd = self.divide(exponent, &Total::constant(2)).1;
        let flips = self.product(&negative, &odd);
        self.negated_if(&flips, &result)
    }

    fn at_most(&mut self, value: &Total, limit: Option<&BigInt>) -> Total {
        limit.map_or(value.clone(), |limit| self.minimum(value, &Total::constant(limit.clone())))
    }

    /// The bits of a number that is not negative, from the lowest.
    fn bits(&mut self, value: &Total) -> Vec<Total> {
        let high = self.range(value).high.max(BigInt::ZERO);
        if value.terms.is_empty() {
            return (0..high.bits())
                .map(|place| Total::constant(u8::from(high.bit(place))))
                .collect();
        }

        let flag = || Interval { low: BigInt::ZERO, high: BigInt::one() };
        let bits: Vec<_> = (0..high.bits()).map(|_| Total::of(self.fresh("bit", flag()))).collect();

        let spelled = bits.iter().enumerate();
        let difference = spelled
            .fold(value.times(-1), |sum, (place, bit)| sum.plus(BigInt::one() << place, bit));
        self.require(difference, Relation::Equal);
        bits
    }
}
