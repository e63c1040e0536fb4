//! Tests whole assignments against the constraints that a search leaves out.

use itertools::Itertools;

use crate::budget::{Budget, End};
use crate::digit::Digit;
use crate::model::{FormId, Model, Number, Weights, with_number};

type Test<'a> = Box<dyn FnMut(&[Digit]) -> bool + 'a>;

pub(super) struct Filter<'a> {
    test: Test<'a>,
    /// The cost of one test, for the budget's meter.
    pub work: usize,
}

impl<'a> Filter<'a> {
    /// A filter for the constraints at the places that are `wanted`, if there are any.
    #[inline]
    pub fn new(
        model: &'a Model,
        wanted: impl Fn(usize) -> bool,
        budget: Budget,
    ) -> Result<Option<Filter<'a>>, End> {
        let wanted = (0..model.constraints.len()).filter(|&at| wanted(at)).collect_vec();
        if wanted.is_empty() {
            return Ok(None);
        }

        let bits = model.bits();
        let values = wanted.len() + model.nodes.len();
        Ok(Some(Filter {
            work: values * model.unknowns.len() * bits.div_ceil(64) as usize,
            test: with_number!(bits, T => test::<T>(model, model.weights(budget)?, wanted)),
        }))
    }

    pub fn accepts(&mut self, digits: &[Digit]) -> bool {
        (self.test)(digits)
    }
}

fn test<'a, T: Number + 'a>(
    model: &'a Model,
    weights: Vec<Weights<T>>,
    wanted: Vec<usize>,
) -> Test<'a> {
    let mut values = Vec::new();

    Box::new(move |digits| {
        let linear = |form: FormId| value(&weights[form], digits);
        model.fold_into(&mut values, |form, _| linear(form), |op, a, b| op.apply(a, b));

        wanted.iter().all(|&at| {
            let constraint = &model.constraints[at];
            let rest = constraint.rest.map_or(T::zero(), |rest| values[rest].clone());
            let total = linear(FormId::of_constraint(at)) + rest;
            constraint.relation.accepts(total.cmp(&T::zero()))
        })
    })
}

fn value<T: Number>(weights: &Weights<T>, digits: &[Digit]) -> T {
    weights.letters.iter().fold(weights.constant.clone(), |sum, (letter, weight)| {
        sum + weight.clone() * digits[letter.index()].value().into()
    })
}
