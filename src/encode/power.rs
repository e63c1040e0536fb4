//! Powers, by squaring and multiplying over the exponent's bits.

use num_bigint::BigInt;
use num_traits::{One, Signed};

use super::columns::{Encoder, Numeral};
use super::formula::Halt;
use crate::cnf::Lit;
use crate::model::{Interval, Operation};

impl Encoder<'_, '_> {
    /// `base ^ exponent`, with its magnitude held to `2^cap`. Another constraint keeps the
    /// exponent from being negative.
    pub fn power(
        &mut self,
        base: &Numeral,
        exponent: &Numeral,
        cap: Option<u32>,
    ) -> Result<Numeral, Halt> {
        let range = Interval::apply(Operation::Power { cap }, &base.range, &exponent.range);
        let negative = self.is_negative(base)?;
        let mut square = self.negated_if(negative, base)?;
        square.range = Interval {
            low: base.range.low.clone().max(BigInt::ZERO),
            high: base.range.magnitude(),
        };
        // Past the cap, or with a base of 0 or 1, a larger exponent gives the same magnitude.
        let enough = if square.range.high <= BigInt::one() { Some(1) } else { cap };
        let limited = self.at_most(exponent.clone(), enough.map(BigInt::from).as_ref())?;
        let limit = cap.map(|bits| BigInt::one() << bits);
        let bits = self.bits(&limited)?;
        let mut result = self.constant(1);
        for (at, &bit) in bits.iter().enumerate() {
            if at > 0 {
                square = self.multiply(&square, &square)?;
            }
            square = self.at_most(square, limit.as_ref())?;
            square = self.settled(&square)?;
            let factor = self.select(bit, &square, &self.constant(1))?;
            result = self.multiply(&result, &factor)?;
            result = self.at_most(result, limit.as_ref())?;
        }
        if negative != Lit::FALSE {
            let odd = self.bits(exponent)?.first().copied().unwrap_or(Lit::FALSE);
            let signed = self.negated_if(odd, &result)?;
            result = self.select(negative, &signed, &result)?;
        }
        Ok(Numeral { range, ..result })
    }

    fn at_most(&mut self, value: Numeral, limit: Option<&BigInt>) -> Result<Numeral, Halt> {
        let Some(limit) = limit.filter(|&limit| *limit < value.range.high) else {
            return Ok(value);
        };
        let value = self.settled(&value)?;
        let ceiling = self.constant(limit.clone());
        let over = self.is_negative(&ceiling.clone().minus(&value))?;
        let mut held = self.select(over, &ceiling, &value)?;
        held.range.high = limit.clone();
        // Written out again, the number loses the columns that only the overflow needed.
        self.written_out(&held)
    }

    /// The bits of a number that is not negative, lowest first.
    fn bits(&mut self, value: &Numeral) -> Result<Vec<Lit>, Halt> {
        let high =
            if value.range.high.is_negative() { BigInt::ZERO } else { value.range.high.clone() };
        if value.range.low == value.range.high {
            return Ok((0..high.bits()).map(|at| Lit::TRUE.signed(high.bit(at))).collect());
        }
        let bits = self.formula.fresh_many(high.bits() as usize);
        let mut rest = value.clone();
        for (at, &bit) in bits.iter().enumerate() {
            let indicator = self.formula.indicator(bit)?;
            for (place, digit) in self.constant(BigInt::one() << at).columns.iter().enumerate() {
                self.formula.spend(8)?;
                rest.column(place)
                    .terms
                    .extend((digit.constant != 0).then(|| indicator.times(-digit.constant)));
            }
        }
        self.require_zero(&rest).map(|()| bits)
    }
}
