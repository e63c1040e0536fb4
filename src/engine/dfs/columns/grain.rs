//! What the assigned letters say about a value's low digits.
//!
//! A value has grain `g` if the unassigned letters can only change it by multiples of `g`. A value
//! that they cannot change has grain 0.

use itertools::Itertools;
use num_integer::gcd;

use crate::model::{Form, FormId, Model, Operation};
use crate::puzzle::Letter;

pub(super) struct Grains<'a> {
    model: &'a Model,
    /// For each form, its letters by their lowest column.
    pub lowest: Vec<Vec<(u32, Letter)>>,
    /// For each form, its value if it is a small constant.
    constants: Vec<Option<i64>>,
    /// The powers of the base that fit.
    powers: Vec<i64>,
}

/// A node's grain, and its value if it is a small constant.
struct Grained {
    grain: i64,
    constant: Option<i64>,
}

impl<'a> Grains<'a> {
    pub fn new(model: &'a Model) -> Grains<'a> {
        let lowest = |form: &Form| {
            let terms = form.merged().terms.into_iter();
            let letters = terms.filter_map(|term| Some((term.place, term.letter?)));
            letters.unique_by(|&(_, letter)| letter).collect()
        };
        let next_power = |power: &i64| power.checked_mul(model.base.into());

        Grains {
            model,
            lowest: model.forms().map(lowest).collect(),
            constants: model.forms().map(|form| form.small_constant(model.base)).collect(),
            powers: std::iter::successors(Some(1), next_power).collect(),
        }
    }

    pub fn of_constraints(&self, assigned: &[bool]) -> Vec<i64> {
        let leaf = |form: FormId, _: &Form| Grained {
            grain: self.of_form(form, assigned),
            constant: self.constants[form],
        };
        let nodes = self.model.fold(leaf, Grained::apply);

        let constraints = self.model.constraints.iter().enumerate();
        constraints
            .map(|(at, constraint)| {
                let rest = constraint.rest.map_or(0, |rest| nodes[rest].grain);
                gcd(self.of_form(FormId::of_constraint(at), assigned), rest)
            })
            .collect()
    }

    /// The place value of the lowest column with an open letter, or the largest that fits.
    fn of_form(&self, form: FormId, assigned: &[bool]) -> i64 {
        let open = self.lowest[form].iter().find(|(_, letter)| !assigned[letter.index()]);
        open.map_or(0, |&(place, _)| self.powers[(place as usize).min(self.powers.len() - 1)])
    }
}

impl Grained {
    fn apply(operation: Operation, a: &Grained, b: &Grained) -> Grained {
        let grain = match (operation, a.grain, b.grain) {
            (_, 0, 0) => 0,
            (Operation::Add | Operation::Subtract | Operation::Multiply, x, y) => gcd(x, y),
            (Operation::Remainder, x, 0) => b.constant.map_or(1, |divisor| gcd(x, divisor)),
            // A cap would replace the power's low digits.
            (Operation::Power { cap: None }, x, 0) => x,
            _ => 1,
        };
        Grained { grain, constant: None }
    }
}
