//! Numbers as columns of small integers, and the carry constraints that make them add up.

use std::collections::BTreeMap;

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::encoding::Encoding;
use super::formula::{Formula, Halt};
use super::int::Int;
use super::lattice::Lattice;
use super::part::Part;
use super::sum::{PB, Sum, congruence, whole_equation};
use crate::digit::Digit;
use crate::model::{Form, Interval, Model, Operation};
use crate::puzzle::Relation;

/// The terms of one column.
#[derive(Clone, Default)]
pub(super) struct Column {
    pub terms: Vec<Int>,
    pub constant: i64,
}

/// `Σ column × base^place`, and a range that holds its value in every solution.
#[derive(Clone)]
pub(super) struct Numeral {
    pub columns: Vec<Column>,
    pub range: Interval<BigInt>,
}

impl Numeral {
    pub fn column(&mut self, place: usize) -> &mut Column {
        if self.columns.len() <= place {
            self.columns.resize(place + 1, Column::default());
        }
        &mut self.columns[place]
    }

    pub fn zero() -> Numeral {
        Numeral { columns: Vec::new(), range: Interval::point(BigInt::ZERO) }
    }

    pub fn plus(self, other: &Numeral) -> Numeral {
        self.combine(Operation::Add, 1, other)
    }

    pub fn minus(self, other: &Numeral) -> Numeral {
        self.combine(Operation::Subtract, -1, other)
    }

    fn combine(mut self, operation: Operation, sign: i64, other: &Numeral) -> Numeral {
        for (place, added) in other.columns.iter().enumerate() {
            let column = self.column(place);
            column.terms.extend(added.terms.iter().map(|term| term.times(sign)));
            column.constant += sign * added.constant;
        }
        Numeral { range: Interval::apply(operation, &self.range, &other.range), ..self }
    }
}

pub(super) struct Encoder<'e, 'a> {
    pub formula: &'e mut Formula<'a>,
    pub model: &'e Model,
    pub encoding: &'e Encoding,
    pub sum: Sum,
    pub letters: Vec<Int>,
    /// Whether some function's value is left free, so that a model may be no solution.
    pub relaxed: bool,
}

impl Encoder<'_, '_> {
    pub fn base(&self) -> i64 {
        self.model.base.into()
    }

    pub fn constraints(&mut self) -> Result<(), Halt> {
        self.formula.enter(Part::Arithmetic);
        let nodes = self.nodes()?;

        for constraint in &self.model.constraints {
            let is_equation = constraint.relation == Relation::Equal;
            self.formula.enter(if is_equation { Part::Equation } else { Part::Arithmetic });

            let mut value = self.linear(&constraint.linear, !is_equation);
            if let Some(rest) = constraint.rest {
                value = value.plus(&nodes[rest]);
            }

            if self.encoding.lattice == Lattice::Only && constraint.as_equation().is_some() {
                self.cast_out_nines(&self.simplified(&value))?;
            } else {
                self.require(value, constraint.relation)?;
            }
        }
        Ok(())
    }

    /// The range costs a multiplication of long numbers, and an equation does without it.
    pub fn linear(&self, form: &Form, ranged: bool) -> Numeral {
        let mut number = Numeral::zero();
        for term in form.terms.iter().filter(|term| term.coefficient != 0) {
            let column = number.column(term.place as usize);
            match term.letter {
                Some(letter) => {
                    column.terms.push(self.letters[letter.index()].times(term.coefficient))
                }
                None => column.constant += term.coefficient,
            }
        }
        if ranged {
            number.range = self.model.range(form);
        }
        number
    }

    pub fn constant(&self, value: impl Into<BigInt>) -> Numeral {
        let value = value.into();
        let sign = if value.is_negative() { -1 } else { 1 };
        let digits = value.magnitude().to_radix_le(self.model.base);
        let columns = digits
            .into_iter()
            .map(|digit| Column { terms: Vec::new(), constant: sign * i64::from(digit) });
        Numeral { columns: columns.collect(), range: Interval::point(value) }
    }

    /// A new number with one digit in each column. It can take every value in `range`, and a few
    /// more. Only its top digit can be negative, so that digit tells the sign.
    pub fn fresh(&mut self, range: Interval<BigInt>) -> Result<Numeral, Halt> {
        let width = range.magnitude().magnitude().to_radix_le(self.model.base).len();
        let unit = num_traits::pow(BigInt::from(self.base()), width - 1);
        let top = |end: &BigInt| {
            i64::try_from(num_integer::Integer::div_floor(end, &unit)).expect("one digit is left")
        };
        let mut number = Numeral { columns: Vec::new(), range: range.clone() };
        for place in 0..width {
            let values = if place + 1 == width {
                top(&range.low)..=top(&range.high)
            } else {
                0..=self.base() - 1
            };
            number.column(place).terms.push(self.formula.int(values)?);
        }
        Ok(number)
    }

    /// A [`fresh`](Self::fresh) number that equals `value`.
    pub fn written_out(&mut self, value: &Numeral) -> Result<Numeral, Halt> {
        let digits = self.fresh(value.range.clone())?;
        self.require_zero(&digits.clone().minus(value))?;
        Ok(digits)
    }

    pub fn require(&mut self, value: Numeral, relation: Relation) -> Result<(), Halt> {
        let surplus = match relation {
            Relation::Equal => return self.require_zero(&value),
            Relation::Unequal => {
                let mut nonzero = Vec::new();
                for column in self.written_out(&value)?.columns {
                    let choices = self.formula.one_hot(column.terms[0])?;
                    nonzero.extend(
                        choices.into_iter().filter(|choice| choice.0 != 0).map(|choice| choice.1),
                    );
                }
                return self.formula.clause(&nonzero);
            }
            Relation::AtLeast => value,
            Relation::Greater => value.minus(&self.constant(1)),
            Relation::AtMost => Numeral::zero().minus(&value),
            Relation::Less => self.constant(-1).minus(&value),
        };
        if !surplus.range.low.is_negative() {
            return Ok(());
        }
        let range =
            Interval { low: BigInt::zero(), high: surplus.range.high.clone().max(BigInt::zero()) };
        self.written_out(&Numeral { range, ..surplus }).map(drop)
    }

    pub fn require_zero(&mut self, value: &Numeral) -> Result<(), Halt> {
        let columns = self.simplified(value);

        // This is the one encoding that takes an equation whole, and not column by column.
        if self.sum.name == PB.name {
            let columns = columns.iter().map(|column| (&column.terms[..], column.constant));
            whole_equation(self.formula, columns)?;
        } else if !self.carry(&columns)? {
            return Ok(());
        }
        self.cast_out_nines(&columns)
    }

    fn simplified(&self, value: &Numeral) -> Vec<Column> {
        value.columns.iter().map(|column| self.lightened(self.merged(column))).collect()
    }

    fn cast_out_nines(&mut self, columns: &[Column]) -> Result<(), Halt> {
        let base = self.base();
        if self.encoding.nines && base > 2 {
            // Every place value is 1 modulo the base less one.
            let terms = columns.iter().flat_map(|column| column.terms.iter().copied()).collect();
            let all = merge(&Column {
                terms,
                constant: columns.iter().map(|column| column.constant).sum(),
            });
            self.formula.within(Part::Redundant, |formula| {
                congruence(formula, &all.terms, all.constant, base - 1)
            })?;
        }
        Ok(())
    }

    /// Each column, with the carry into it, is the base times the carry out of it. Says whether
    /// bounds leave that possible.
    fn carry(&mut self, columns: &[Column]) -> Result<bool, Halt> {
        let base = self.base();
        let range = |column: &Column| self.formula.range(&column.terms, column.constant);
        let totals = columns.iter().map(range).collect_vec();

        let mut carries = Form::carries(totals.iter().copied(), self.model.base);
        carries[columns.len()] = Interval::point(0);
        if self.encoding.narrow {
            // Going back from the top, a carry in is also what its column's carry out leaves.
            for (place, &total) in totals.iter().enumerate().skip(1).rev() {
                carries[place] = carries[place].within(carries[place + 1].times(&base) + -total);
                if carries[place].is_empty() {
                    return self.formula.clause(&[]).map(|()| false);
                }
            }
        }

        // The columns of a helper number belong to the arithmetic that needs it.
        let outer = self.formula.part();
        let part = |place| if outer == Part::Equation { Part::Column(place) } else { outer };

        let mut carry_in = self.formula.int([0])?;
        for (place, column) in columns.iter().enumerate() {
            let Interval { low, high } = carries[place + 1];
            let carry_out = self.formula.int(low..=high)?;
            let terms = [&[carry_in], &column.terms[..], &[carry_out.times(-base)]].concat();
            self.formula.within(part(place), |formula| {
                self.sum.equation(formula, &terms, column.constant)
            })?;
            carry_in = carry_out;
        }
        Ok(true)
    }

    /// When every digit is used, the letters add up to a known number. So one number can be taken
    /// off every letter's coefficient, and the median leaves the fewest and smallest terms.
    fn lightened(&self, mut column: Column) -> Column {
        let Encoding { merge, narrow, cover, .. } = *self.encoding;
        if !(merge && narrow && cover && self.model.fills_digits()) {
            return column;
        }
        let letters = self
            .letters
            .iter()
            .zip(&self.model.unknowns)
            .filter(|entry| entry.1.exclusive)
            .map(|entry| *entry.0);
        let scale = |letter: Int| {
            column
                .terms
                .iter()
                .find(|term| term.variable == letter.variable)
                .map_or(0, |term| term.scale)
        };
        let scales = letters
            .clone()
            .filter(|&letter| self.formula.choices(letter) > 1)
            .map(scale)
            .sorted_unstable()
            .collect_vec();
        let middle = [scales.len().saturating_sub(1) / 2, scales.len() / 2]
            .map(|at| scales.get(at).copied().unwrap_or(0));
        let median = 0.clamp(middle[0], middle[1]);
        if median == 0 {
            return column;
        }
        column.terms.extend(letters.map(|letter| letter.times(-median)));
        column.constant += median * self.model.digits.iter().map(Digit::value).sum::<i64>();
        self.merged(&column)
    }

    fn merged(&self, column: &Column) -> Column {
        if self.encoding.merge { merge(column) } else { column.clone() }
    }
}

/// The same column with one term for each variable.
fn merge(column: &Column) -> Column {
    let mut scales = BTreeMap::<usize, i64>::new();
    column.terms.iter().for_each(|term| *scales.entry(term.variable).or_default() += term.scale);
    let terms = scales.into_iter().filter(|entry| entry.1 != 0).map(|(variable, scale)| Int {
        variable,
        scale,
        offset: 0,
    });
    Column {
        terms: terms.collect(),
        constant: column.constant + column.terms.iter().map(|term| term.offset).sum::<i64>(),
    }
}
