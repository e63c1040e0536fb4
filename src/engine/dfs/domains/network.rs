//! A model as small equations, one for each column, over variables that each fit a set of digits.

use std::ops::Range;

use super::polynomial::{Monomial, Polynomial};
use crate::digit::DigitSet;
use crate::model::{Form, Interval, Model, Operation};
use crate::puzzle::Relation;

/// A letter by its index, or after the letters a helper: a carry less its least value, or a digit
/// of the difference in an inequality.
pub(super) type Variable = usize;

/// `coefficient × variable`, or that times a second variable.
#[derive(Clone, Copy)]
pub(super) struct Addend {
    pub coefficient: i64,
    pub variable: Variable,
    pub factor: Option<Variable>,
}

/// Some addends and a constant, which add up to zero.
struct Column {
    addends: Range<usize>,
    constant: i64,
}

pub(super) struct Network {
    pub letters: usize,
    /// The letters that must differ.
    pub exclusive: Vec<Variable>,
    /// What each variable may be at first.
    pub domains: Vec<DigitSet>,
    /// For each of the model's constraints, whether it is here.
    pub enforced: Vec<bool>,
    columns: Vec<Column>,
    addends: Vec<Addend>,
    /// The columns of each variable, which start at its place in `watch_starts`.
    watchers: Vec<usize>,
    watch_starts: Vec<usize>,
}

impl Network {
    pub fn new(model: &Model) -> Network {
        let letters = model.unknowns.len();
        let mut network = Network {
            letters,
            exclusive: (0..letters).filter(|&letter| model.unknowns[letter].exclusive).collect(),
            domains: model.unknowns.iter().map(|unknown| unknown.domain).collect(),
            enforced: Vec::new(),
            columns: Vec::new(),
            addends: Vec::new(),
            watchers: Vec::new(),
            watch_starts: Vec::new(),
        };

        for (value, constraint) in Polynomial::of_constraints(model).zip(&model.constraints) {
            let added = value.and_then(|value| network.add(value, constraint.relation, model.base));
            network.enforced.push(added.is_some());
        }
        network.watch();
        network
    }

    pub fn columns(&self) -> usize {
        self.columns.len()
    }

    pub fn terms(&self) -> usize {
        self.addends.len()
    }

    /// A column's addends and its constant.
    #[inline]
    pub fn column(&self, at: usize) -> (&[Addend], i64) {
        let column = &self.columns[at];
        (&self.addends[column.addends.clone()], column.constant)
    }

    #[inline]
    pub fn columns_of(&self, variable: Variable) -> &[usize] {
        &self.watchers[self.watch_starts[variable]..self.watch_starts[variable + 1]]
    }

    /// Adds the columns of `value` in `relation` to zero. `None`, with nothing added, if a carry
    /// has too many values or the relation is "unequal".
    fn add(&mut self, value: Polynomial, relation: Relation, base: u32) -> Option<()> {
        // An inequality says that some value, less 0 or 1, can be written in digits.
        let (mut value, least) = match relation {
            Relation::Equal | Relation::AtLeast => (value, 0),
            Relation::Greater => (value, 1),
            Relation::AtMost => (value.negated(), 0),
            Relation::Less => (value.negated(), 1),
            Relation::Unequal => return None,
        };
        value.0.push(Monomial { place: 0, letters: [None; 2], coefficient: -least });
        let value = value.merged();
        let is_equation = relation == Relation::Equal;
        let difference = DigitSet::below(if is_equation { 1 } else { base });

        let width = value.0.last().map_or(0, |term| term.place as usize + 1);
        let mut totals = vec![Interval::scaled(&-1, difference); width];
        for term in &value.0 {
            let total = &mut totals[term.place as usize];
            *total = *total + self.range(term);
        }

        let mut carries = Form::carries(totals.into_iter(), base);
        let last = Interval { low: 0, high: if is_equation { 0 } else { i64::MAX } };
        carries[width] = carries[width].within(last);
        if carries.iter().any(|carry| carry.width() >= u64::BITS.into()) {
            return None;
        }

        let base = i64::from(base);
        let mut terms = value.0.iter().peekable();
        let mut carry_in = None;
        for place in 0..width {
            let start = self.addends.len();
            let mut constant = carries[place].low - base * carries[place + 1].low;

            while let Some(term) = terms.next_if(|term| term.place as usize == place) {
                let [variable, factor] = term.letters.map(|letter| letter.map(|it| it.index()));
                let coefficient = term.coefficient;
                match variable {
                    Some(variable) => self.addends.push(Addend { coefficient, variable, factor }),
                    None => constant += coefficient,
                }
            }

            let digit = self.helper(difference);
            let carry_out = self.helper(DigitSet::between(0, carries[place + 1].width()));
            for (variable, coefficient) in [(digit, -1), (carry_in, 1), (carry_out, -base)] {
                let addend = |variable| Addend { coefficient, variable, factor: None };
                self.addends.extend(variable.map(addend));
            }

            self.columns.push(Column { addends: start..self.addends.len(), constant });
            carry_in = carry_out;
        }
        Some(())
    }

    /// A new variable, unless it could only be zero.
    fn helper(&mut self, domain: DigitSet) -> Option<Variable> {
        (domain != DigitSet::ZERO).then(|| {
            self.domains.push(domain);
            self.domains.len() - 1
        })
    }

    fn range(&self, term: &Monomial) -> Interval<i64> {
        term.letters.into_iter().flatten().fold(
            Interval::point(term.coefficient),
            |range, letter| {
                let digits = Interval::scaled(&1, self.domains[letter.index()]);
                Interval::apply(Operation::Multiply, &range, &digits)
            },
        )
    }

    /// Lists the columns of each variable, by a counting sort.
    fn watch(&mut self) {
        let variables = |addend: &Addend| [addend.variable].into_iter().chain(addend.factor);

        let mut starts = vec![0; self.domains.len() + 1];
        self.addends.iter().flat_map(variables).for_each(|variable| starts[variable] += 1);
        (1..starts.len()).for_each(|at| starts[at] += starts[at - 1]);

        let mut watchers = vec![0; starts[self.domains.len()]];
        for column in 0..self.columns() {
            for variable in self.column(column).0.iter().flat_map(variables) {
                starts[variable] -= 1;
                watchers[starts[variable]] = column;
            }
        }

        self.watchers = watchers;
        self.watch_starts = starts;
    }
}
