//! Small integers, seen as one-hot, order or binary literals.
//!
//! An integer has no variables until an encoder asks for a view of it. The first view defines it,
//! and any later one is tied to the first. So a carry costs only what its encoding uses.

use std::rc::Rc;

use itertools::Itertools;

use super::distinct;
use super::formula::{Formula, Halt};
use super::int::{Int, Variable};
use super::part::Part;
use crate::cnf::Lit;
use crate::limits;
use crate::model::Interval;

/// Up to this many one-hot literals exclude each other pairwise, and more through an order view.
const PAIRWISE: usize = 8;

impl Formula<'_> {
    /// A new integer that takes one of `values`. With none, the formula is unsatisfiable.
    pub fn int(&mut self, values: impl IntoIterator<Item = i64>) -> Result<Int, Halt> {
        let mut values = values.into_iter().take(limits::VARIABLES + 1).collect_vec();
        // Each value is kept in memory, so it weighs more than a clause that is only counted.
        self.spend(if values.len() > limits::VARIABLES {
            usize::MAX
        } else {
            4 * values.len() + 32
        })?;
        values.sort_unstable();
        values.dedup();
        if values.is_empty() {
            self.clause(&[])?;
            values.push(0);
        }
        self.integers.push(Variable {
            values: values.into(),
            equal: None,
            at_least: None,
            bits: None,
        });
        Ok(Int { variable: self.integers.len() - 1, scale: 1, offset: 0 })
    }

    /// An integer from literals for its values, in rising order. Exactly one of them must hold.
    pub fn int_from(&mut self, choices: &[(i64, Lit)]) -> Result<Int, Halt> {
        let int = self.int(choices.iter().map(|choice| choice.0))?;
        if choices.len() > 1 {
            self.integers[int.variable].equal =
                Some(choices.iter().map(|choice| choice.1).collect());
        }
        Ok(int)
    }

    /// 1 if `lit` holds, and otherwise 0.
    pub fn indicator(&mut self, lit: Lit) -> Result<Int, Halt> {
        if lit.variable() == 0 {
            return self.int([i64::from(lit == Lit::TRUE)]);
        }
        self.int_from(&[(0, !lit), (1, lit)])
    }

    /// The values that `int` can take, in rising order.
    pub fn values(&self, int: Int) -> Vec<i64> {
        let mut values = self.integers[int.variable]
            .values
            .iter()
            .map(|value| int.scale * value + int.offset)
            .collect_vec();
        if int.scale < 0 {
            values.reverse();
        }
        values
    }

    /// How many values `int` can take.
    pub fn choices(&self, int: Int) -> usize {
        self.integers[int.variable].values.len()
    }

    /// The least and the greatest value of `int`.
    pub fn bounds(&self, int: Int) -> (i64, i64) {
        let values = &self.integers[int.variable].values;
        let [a, b] =
            [values[0], values[values.len() - 1]].map(|value| int.scale * value + int.offset);
        (a.min(b), a.max(b))
    }

    /// The range of `Σ terms + constant`, taking each term on its own.
    pub fn range(&self, terms: &[Int], constant: i64) -> Interval<i64> {
        let bounds = terms.iter().map(|&term| self.bounds(term));
        bounds.map(|(low, high)| Interval { low, high }).sum::<Interval<i64>>()
            + Interval::point(constant)
    }

    /// Each value in rising order, with the literal that says that `int` equals it.
    pub fn one_hot(&mut self, int: Int) -> Result<Vec<(i64, Lit)>, Halt> {
        let mut equal = self.equal(int.variable)?.to_vec();
        if int.scale < 0 {
            equal.reverse();
        }
        Ok(self.values(int).into_iter().zip(equal).collect())
    }

    /// Each value in rising order, with the literal that says that `int` is at least that.
    pub fn order(&mut self, int: Int) -> Result<Vec<(i64, Lit)>, Halt> {
        let at_least = self.at_least(int.variable)?;
        let values = self.values(int);
        let lit = |at: usize| {
            if int.scale > 0 { at_least[at] } else { !at_least[at_least.len() - 1 - at] }
        };
        Ok(values.into_iter().enumerate().map(|(at, value)| (value, lit(at))).collect())
    }

    /// `int` as a constant plus the weights of those literals that hold.
    pub fn binary(&mut self, int: Int) -> Result<(i64, Vec<(i64, Lit)>), Halt> {
        let bits = self.bits(int.variable)?;
        let least = int.scale * self.integers[int.variable].values[0] + int.offset;
        Ok((least, bits.iter().enumerate().map(|(at, &bit)| (int.scale << at, bit)).collect()))
    }

    /// The floored quotient and the remainder of `int` by `radix`.
    pub fn split(&mut self, int: Int, radix: i64) -> Result<(Int, Int), Halt> {
        if let Some(&parts) = self.splits.get(&(int, radix)) {
            return Ok(parts);
        }
        let choices = self.one_hot(int)?;

        let outer = self.enter(Part::Channels);
        let mut part = |of: fn(i64, i64) -> i64| {
            let mut groups =
                choices.iter().map(|&(value, lit)| (of(value, radix), lit)).collect_vec();
            groups.sort_unstable();
            let part = self.int(groups.iter().map(|entry| entry.0))?;
            let steps = self.order(part)?;
            for (at, group) in groups.chunk_by(|a, b| a.0 == b.0).enumerate() {
                let reached = steps[at].1;
                let passed = steps.get(at + 1).map_or(Lit::FALSE, |step| step.1);
                self.tie_group(&group.iter().map(|entry| entry.1).collect_vec(), reached, passed)?;
            }
            Ok(part)
        };
        let parts = (part(i64::div_euclid)?, part(i64::rem_euclid)?);
        self.enter(outer);

        self.splits.insert((int, radix), parts);
        Ok(parts)
    }

    /// One of `equal` holds exactly when a step of an order view is `reached` and not `passed`.
    fn tie_group(&mut self, equal: &[Lit], reached: Lit, passed: Lit) -> Result<(), Halt> {
        for &equal in equal {
            self.clause(&[!equal, reached])?; // x = v → x ≥ v
            self.clause(&[!equal, !passed])?; // x = v → x < v + 1
        }
        self.clause(&[&[!reached, passed], equal].concat()) // v ≤ x < v + 1 → x = v
    }

    fn equal(&mut self, at: usize) -> Result<Rc<[Lit]>, Halt> {
        let variable = &self.integers[at];
        if let Some(equal) = &variable.equal {
            return Ok(equal.clone());
        }
        let count = variable.values.len();
        let at_least = variable.at_least.clone();
        let bits = variable.bits.clone();

        let outer = self.enter_view(at_least.is_some() || bits.is_some());
        let equal: Rc<[Lit]> = match (count, &at_least, &bits) {
            (1, ..) => [Lit::TRUE].into(),
            (2, ..) => self.upper(at).map(|upper| [!upper, upper].into())?,
            _ => self.fresh_many(count).into(),
        };
        self.integers[at].equal = Some(equal.clone());
        match (at_least, bits) {
            _ if count <= 2 => {}
            (Some(at_least), _) => self.tie_order(&equal, &at_least)?,
            (None, Some(bits)) => self.tie_bits(at, &equal, &bits)?,
            (None, None) if count > PAIRWISE => drop(self.at_least(at)?),
            (None, None) => {
                self.clause(&equal)?;
                (distinct::PAIRWISE.encode)(self, &equal)?;
            }
        }
        self.enter(outer);
        Ok(equal)
    }

    /// An integer's first view belongs to the part that asks for it, and a later one is a channel.
    /// Returns the part to go back to.
    fn enter_view(&mut self, is_later: bool) -> Part {
        self.enter(if is_later { Part::Channels } else { self.part() })
    }

    /// For a variable with two values, the one literal that all its views share.
    fn upper(&mut self, at: usize) -> Result<Lit, Halt> {
        let variable = &self.integers[at];
        let known = variable.equal.as_ref().or(variable.at_least.as_ref()).map(|view| view[1]);
        let upper = known.unwrap_or_else(|| self.fresh());
        self.integers[at].equal = Some([!upper, upper].into());
        self.spend(1).map(|()| upper)
    }

    fn at_least(&mut self, at: usize) -> Result<Rc<[Lit]>, Halt> {
        let variable = &self.integers[at];
        if let Some(at_least) = &variable.at_least {
            return Ok(at_least.clone());
        }
        let count = variable.values.len();
        let viewed = variable.equal.is_some() || variable.bits.is_some();
        let equal = (viewed && count > 2).then(|| self.equal(at)).transpose()?;

        let outer = self.enter_view(equal.is_some());
        let steps = if count == 2 { vec![self.upper(at)?] } else { self.fresh_many(count - 1) };
        let at_least: Rc<[Lit]> = [&[Lit::TRUE], &steps[..], &[Lit::FALSE]].concat().into();
        for (&lower, &higher) in steps.iter().tuple_windows() {
            self.clause(&[!higher, lower])?; // x ≥ v + 1 → x ≥ v
        }
        equal.iter().try_for_each(|equal| self.tie_order(equal, &at_least))?;
        self.enter(outer);

        self.integers[at].at_least = Some(at_least.clone());
        Ok(at_least)
    }

    fn bits(&mut self, at: usize) -> Result<Rc<[Lit]>, Halt> {
        let variable = &self.integers[at];
        if let Some(bits) = &variable.bits {
            return Ok(bits.clone());
        }
        let count = variable.values.len();
        let span = variable.values[variable.values.len() - 1] - variable.values[0];
        let alone =
            variable.equal.is_none() && variable.at_least.is_none() && span + 1 == count as i64;
        let width = (i64::BITS - span.leading_zeros()) as usize;

        let outer = self.enter_view(count > 2 && !alone);
        let bits = if count == 2 {
            let upper = self.upper(at)?;
            (0..width).map(|bit| if span >> bit & 1 == 1 { upper } else { Lit::FALSE }).collect()
        } else {
            self.fresh_many(width)
        };
        self.enter(outer);

        if count > 2 && alone {
            // Not above `span`: where it has a 0, the bit is off or a higher bit is below span's.
            for zero in (0..width).filter(|bit| span >> bit & 1 == 0) {
                let ones = (zero + 1..width).filter(|bit| span >> bit & 1 == 1);
                self.clause(&ones.chain([zero]).map(|bit| !bits[bit]).collect_vec())?;
            }
        } else if count > 2 {
            let equal = self.equal(at)?;
            self.within(Part::Channels, |formula| formula.tie_bits(at, &equal, &bits))?;
        }
        Ok(self.integers[at].bits.insert(bits.into()).clone())
    }

    fn tie_order(&mut self, equal: &[Lit], at_least: &[Lit]) -> Result<(), Halt> {
        for (&equal, (&reached, &passed)) in equal.iter().zip(at_least.iter().tuple_windows()) {
            self.tie_group(&[equal], reached, passed)?;
        }
        Ok(())
    }

    fn tie_bits(&mut self, at: usize, equal: &[Lit], bits: &[Lit]) -> Result<(), Halt> {
        let values = self.integers[at].values.clone();
        for (place, &bit) in bits.iter().enumerate() {
            for sign in [false, true] {
                let agree = values
                    .iter()
                    .zip(equal)
                    .filter(|(value, _)| ((*value - values[0]) >> place & 1 == 1) == sign);
                let mut support = agree.map(|(_, &equal)| equal).collect_vec();
                support.iter().try_for_each(|&equal| self.clause(&[!equal, bit.signed(sign)]))?; // x = v → its bit
                support.push(!bit.signed(sign));
                self.clause(&support)?; // the bit → some value that has it
            }
        }
        Ok(())
    }
}
