//! A pseudo-Boolean equation as a network of full and half adders (Warners, 1998).

use std::collections::VecDeque;

use crate::cnf::Lit;
use crate::encode::formula::{Formula, Halt};

/// Literals that are each worth a power of two.
#[derive(Default)]
pub(super) struct Adders {
    /// Those in `buckets[k]` are worth 2^k.
    buckets: Vec<VecDeque<Lit>>,
}

impl Adders {
    pub fn push(&mut self, place: usize, lit: Lit) {
        if self.buckets.len() <= place {
            self.buckets.resize(place + 1, VecDeque::new());
        }
        self.buckets[place].push_back(lit);
    }

    /// Requires the literals that hold to add up to the number with these bits, from the lowest.
    pub fn require(
        mut self,
        formula: &mut Formula,
        mut target: impl ExactSizeIterator<Item = bool>,
    ) -> Result<(), Halt> {
        let mut place = 0;
        while place < self.buckets.len() || target.len() > 0 {
            let mut bucket = self.buckets.get_mut(place).map(std::mem::take).unwrap_or_default();
            while bucket.len() > 1 {
                let inputs = [(); 3].map(|()| bucket.pop_front().unwrap_or(Lit::FALSE));
                let (sum, carry) = adder(formula, inputs)?;
                bucket.push_back(sum);
                self.push(place + 1, carry);
            }

            let bit = bucket.pop_front().unwrap_or(Lit::FALSE);
            formula.clause(&[bit.signed(target.next().unwrap_or(false))])?;
            place += 1;
        }
        Ok(())
    }
}

/// The sum and carry bits of three inputs.
fn adder(formula: &mut Formula, [a, b, c]: [Lit; 3]) -> Result<(Lit, Lit), Halt> {
    let sum = formula.fresh();
    let carry = formula.fresh();
    for sign in [true, false] {
        let [a, b, c, sum, carry] = [a, b, c, sum, carry].map(|lit| lit.signed(sign));
        formula.clause(&[!a, !b, !c, sum])?; // all three → sum
        for [x, y, z] in [[a, b, c], [b, c, a], [c, a, b]] {
            formula.clause(&[!x, !y, carry])?; // any two → carry
            formula.clause(&[!x, carry, sum])?; // one and no carry → sum
            formula.clause(&[!carry, !sum, z])?; // carry and sum → all three
        }
    }
    Ok((sum, carry))
}
