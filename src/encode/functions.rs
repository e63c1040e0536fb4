//! The parts of the language's functions: by arithmetic, by a table, or not at all.

use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::columns::{Encoder, Numeral};
use super::formula::Halt;
use super::int::Int;
use super::sum::lookup;
use crate::cnf::Lit;
use crate::model::{Interval, Primitive};
use crate::puzzle::Relation;

/// The most clauses in the table of one function.
const TABLE_CLAUSES: usize = 30_000;

/// The ranges that the model gives a function's operands and its value. Those of the numerals
/// may be much wider.
pub(super) struct Ranges<'r> {
    pub operands: [&'r Interval<BigInt>; 2],
    pub value: &'r Interval<BigInt>,
}

impl Encoder<'_, '_> {
    /// The function's value. One with no small encoding is left free, and the formula is then
    /// [`relaxed`](Encoder::relaxed).
    pub fn function(
        &mut self,
        primitive: Primitive,
        a: &Numeral,
        b: &Numeral,
        ranges: Ranges,
    ) -> Result<Numeral, Halt> {
        if primitive == Primitive::Max {
            return self.larger(a, b);
        }

        let digits = [self.digits(a)?, self.digits(b)?];
        let width = ranges.value.magnitude().magnitude().to_radix_le(self.model.base).len();
        let choices = digits.iter().flatten().map(|&digit| self.formula.choices(digit));
        if choices.fold(width, usize::saturating_mul) <= TABLE_CLAUSES {
            return self.table(primitive, &digits, ranges);
        }

        match primitive {
            Primitive::Root(degree) => Ok(self.root(a, degree)?.0),
            Primitive::Excess(degree) => Ok(self.root(a, degree)?.1),
            _ => {
                self.relaxed = true;
                self.loose(ranges.value.clone())
            }
        }
    }

    fn larger(&mut self, a: &Numeral, b: &Numeral) -> Result<Numeral, Halt> {
        let is_less = self.is_negative(&a.clone().minus(b))?;
        let range = Interval {
            low: (&a.range.low).max(&b.range.low).clone(),
            high: (&a.range.high).max(&b.range.high).clone(),
        };
        Ok(Numeral { range, ..self.select(is_less, b, a)? })
    }

    /// [`Primitive::Root`] and [`Primitive::Excess`].
    fn root(&mut self, value: &Numeral, degree: u8) -> Result<(Numeral, Numeral), Halt> {
        let radicand = self.larger(value, &Numeral::zero())?;
        let of = |end| Primitive::Root(degree).apply(end, end);
        let range = Interval { low: of(&radicand.range.low), high: of(&radicand.range.high) };
        let root = self.loose(range)?;

        // (root + 1)^degree is the sum of the powers so far, with binomial coefficients.
        let mut power = self.constant(1);
        let mut step = Numeral::zero();
        for lower in 0..degree {
            let coefficient = num_integer::binomial(BigInt::from(degree), lower.into());
            step = step.plus(&self.multiply(&power, &self.constant(coefficient))?);
            power = self.multiply(&power, &root)?;
        }

        let excess = self.loose(Interval { low: BigInt::ZERO, high: step.range.high.clone() })?;
        self.require_zero(&power.plus(&excess).minus(&radicand))?;
        self.require(step.minus(&excess), Relation::Greater)?;

        if value.range.low < BigInt::ZERO {
            return Ok((root, excess.plus(value).minus(&radicand)));
        }
        Ok((root, excess))
    }

    /// Each choice of the operands' digits implies the value's digits.
    fn table(
        &mut self,
        primitive: Primitive,
        operands: &[Vec<Int>; 2],
        ranges: Ranges,
    ) -> Result<Numeral, Halt> {
        let value = self.fresh(ranges.value.clone())?;
        let results: Vec<_> = value
            .columns
            .iter()
            .map(|column| self.formula.one_hot(column.terms[0]))
            .try_collect()?;
        let firsts = self.spellings(&operands[0])?;
        let seconds = self.spellings(&operands[1])?;
        let base = BigInt::from(self.base());

        for ((a, not_a), (b, not_b)) in firsts.iter().cartesian_product(&seconds) {
            let otherwise = [&not_a[..], not_b].concat();
            if !ranges.operands[0].contains(a) || !ranges.operands[1].contains(b) {
                self.formula.clause(&otherwise)?;
                continue;
            }

            let mut rest = primitive.apply(a, b);
            for (place, choices) in results.iter().enumerate() {
                let is_top = place + 1 == results.len();
                let digit = if is_top { rest.clone() } else { rest.mod_floor(&base) };
                let holds = digit.to_i64().map_or(Lit::FALSE, |digit| lookup(choices, digit));
                self.formula.clause(&[&otherwise[..], &[holds]].concat())?;
                rest = rest.div_floor(&base);
            }
        }
        Ok(value)
    }

    /// Each number that `digits` can spell, with the clause that says that they do not.
    fn spellings(&mut self, digits: &[Int]) -> Result<Vec<(BigInt, Vec<Lit>)>, Halt> {
        let base = self.base();
        let mut spellings = vec![(BigInt::ZERO, Vec::new())];
        for &digit in digits.iter().rev() {
            let choices = self.formula.one_hot(digit)?;
            self.formula.spend(spellings.len() * choices.len())?;

            let pairs = spellings.iter().cartesian_product(&choices);
            spellings = pairs
                .map(|((number, clause), &(digit, lit))| {
                    (number * base + digit, [&clause[..], &[!lit]].concat())
                })
                .collect();
        }
        Ok(spellings)
    }
}
