//! Estimates how much the tests cut once some of the letters are assigned.

use itertools::Itertools;

use super::grain::Grains;
use super::recipe::recipes;
use super::spread::{Leaf, Spread};
use crate::model::{Constraint, Form, FormId, Interval, Model, Term};
use crate::puzzle::{Letter, Relation};

/// The letters in a column of a linear equation, and log₂ of the number of carries into it.
struct ColumnLetters {
    letters: Vec<Letter>,
    carry_bits: f64,
}

pub(super) struct Estimator<'a> {
    pub model: &'a Model,
    grains: &'a Grains<'a>,
    /// One for each form.
    leaves: Vec<Leaf>,
    /// For each constraint: its columns if it is a linear equation, the forms in it, and log₂ of
    /// its range with no letter assigned.
    columns: Vec<Vec<ColumnLetters>>,
    forms: Vec<Vec<FormId>>,
    widths: Vec<f64>,
}

impl<'a> Estimator<'a> {
    /// `None` if the numbers are too large for an `f64`.
    pub fn new(model: &'a Model, grains: &'a Grains<'a>) -> Option<Estimator<'a>> {
        let columns_of = |constraint: &Constraint| {
            constraint.as_equation().map_or_else(Vec::new, |form| column_letters(model, form))
        };
        let forms = recipes(model)
            .into_iter()
            .map(|recipe| recipe.leaves.iter().map(|&(_, form)| form).collect());

        let mut estimator = Estimator {
            model,
            grains,
            leaves: model.forms().map(|form| Leaf::new(model, form)).collect(),
            columns: model.constraints.iter().map(columns_of).collect(),
            forms: forms.collect(),
            widths: Vec::new(),
        };
        estimator.widths = estimator.widths(&vec![false; model.unknowns.len()]);
        estimator.widths.iter().all(|width| width.is_finite()).then_some(estimator)
    }

    /// log₂ of each constraint's range.
    fn widths(&self, assigned: &[bool]) -> Vec<f64> {
        let spread = |form: FormId| self.leaves[form].spread(assigned);
        let nodes = self.model.fold(|form, _| spread(form), Spread::apply);

        let width = |(at, constraint): (usize, &Constraint)| {
            let rest = constraint.rest.map_or(0.0, |rest| nodes[rest].radius);
            (2.0 * (spread(FormId::of_constraint(at)).radius + rest) + 1.0).log2()
        };
        self.model.constraints.iter().enumerate().map(width).collect()
    }

    /// −log₂ of the share of assignments to the `assigned` letters that pass every test.
    pub fn cut(&self, assigned: &[bool]) -> f64 {
        let widths = self.widths(assigned);
        let grains =
            if self.model.is_linear() { Vec::new() } else { self.grains.of_constraints(assigned) };

        let cut = |(at, constraint): (usize, &Constraint)| {
            let width = widths[at];
            let narrowed = self.widths[at] - width;

            let low_digits = match (constraint.relation, constraint.rest) {
                (Relation::Equal, Some(_)) => (grains[at].max(1) as f64).log2(),
                (Relation::Equal, None) => self.cut_by_windows(&self.columns[at], width, assigned),
                (Relation::Unequal, _) => return 0.0,
                // An inequality rules out half in the end, which is one bit.
                _ => return 1.0 - (-narrowed).exp2(),
            };
            narrowed + low_digits.min(width)
        };
        self.model.constraints.iter().enumerate().map(cut).sum()
    }

    /// The bits that complete columns cut, where the range that is left has `width` bits.
    fn cut_by_windows(&self, columns: &[ColumnLetters], width: f64, assigned: &[bool]) -> f64 {
        let digit_bits = f64::from(self.model.base).log2();
        let mut bits = 0.0;
        let mut carry_known = true;

        // Columns above the open range are already counted by the range.
        for column in columns.iter().take((width / digit_bits) as usize) {
            let complete = column.letters.iter().all(|letter| assigned[letter.index()]);
            if complete && !column.letters.is_empty() {
                let unknown_carry = if carry_known { 0.0 } else { column.carry_bits };
                bits += (digit_bits - unknown_carry).max(0.0);
            }
            carry_known = complete;
        }
        bits
    }

    /// The groups of open letters that would each complete a test.
    pub fn groups(&self, assigned: &[bool]) -> Vec<Vec<Letter>> {
        let open = |letter: &Letter| !assigned[letter.index()];
        let mut groups = self.model.letters().filter(open).map(|letter| vec![letter]).collect_vec();

        // In each constraint: a column, the next low digit of all its words, and the whole.
        for (columns, forms) in self.columns.iter().zip(&self.forms) {
            for column in columns {
                groups.push(column.letters.iter().copied().filter(open).collect());
            }

            let placed = forms.iter().flat_map(|&form| &self.grains.lowest[form]);
            let placed = placed.filter(|(_, letter)| open(letter));
            let lowest = placed.clone().min_set_by_key(|(place, _)| place);
            groups.push(lowest.into_iter().map(|&(_, letter)| letter).collect());
            groups.push(placed.map(|&(_, letter)| letter).collect());
        }

        for group in &mut groups {
            group.sort_unstable();
            group.dedup();
        }
        groups.into_iter().filter(|group| !group.is_empty()).sorted_unstable().dedup().collect()
    }
}

fn column_letters(model: &Model, equation: &Form) -> Vec<ColumnLetters> {
    let columns = equation.columns();
    let column = |(terms, carry): (&Vec<Term>, Interval<i64>)| ColumnLetters {
        letters: terms.iter().filter_map(|term| term.letter).collect(),
        carry_bits: ((carry.width().max(0) + 1) as f64).log2(),
    };
    columns.iter().zip(model.carries(&columns)).map(column).collect()
}
