//! Tests whole assignments against the constraints that a search leaves out.

use itertools::Itertools;

use crate::budget::{Budget, End};
use crate::model::{Form, Node, Number, Operation, Weights, with_number};
use crate::{Digit, Model};

type Test = Box<dyn FnMut(&[Digit]) -> bool>;

pub(crate) struct Filter {
    pub accepts: Test,
    /// The cost of one test, for the budget's meter.
    pub work: usize,
}

/// A [`Node`] that is ready to be evaluated.
enum Folded<T> {
    Linear(Weights<T>),
    Binary(Operation, usize, usize),
}

/// A filter for the constraints at the places that are `wanted`, if there are any.
#[inline]
pub(super) fn new(
    model: &Model,
    wanted: impl Fn(usize) -> bool,
    budget: Budget,
) -> Result<Option<Filter>, End> {
    let wanted = (0..model.constraints.len()).filter(|&at| wanted(at)).collect_vec();
    if wanted.is_empty() {
        return Ok(None);
    }

    let bits = model.bits();
    let work =
        (wanted.len() + model.nodes.len()) * model.unknowns.len() * bits.div_ceil(64) as usize;
    let accepts = with_number!(bits, T => test::<T>(model, &wanted, budget))?;
    Ok(Some(Filter { accepts, work }))
}

fn test<T: Number + 'static>(model: &Model, wanted: &[usize], budget: Budget) -> Result<Test, End> {
    let fold = |form: &Form| form.weights_within::<T>(model.base, budget);
    let constraint = |&at: &usize| {
        let constraint = &model.constraints[at];
        fold(&constraint.linear).map(|linear| (linear, constraint.rest, constraint.relation))
    };
    let constraints: Vec<_> = wanted.iter().map(constraint).try_collect()?;

    let node = |node: &Node| match *node {
        Node::Linear(ref form) => fold(form).map(Folded::Linear),
        Node::Binary(operation, a, b) => Ok(Folded::Binary(operation, a, b)),
    };
    let nodes: Vec<_> = model.nodes.iter().map(node).try_collect()?;

    let mut values = Vec::<T>::new();
    Ok(Box::new(move |digits| {
        values.clear();
        for node in &nodes {
            values.push(match node {
                Folded::Linear(weights) => value(weights, digits),
                Folded::Binary(operation, a, b) => operation.apply(&values[*a], &values[*b]),
            });
        }
        constraints.iter().all(|(linear, rest, relation)| {
            let total = value(linear, digits) + rest.map_or(T::zero(), |rest| values[rest].clone());
            relation.accepts(total.cmp(&T::zero()))
        })
    }))
}

fn value<T: Number>(weights: &Weights<T>, digits: &[Digit]) -> T {
    let parts = weights
        .letters
        .iter()
        .map(|(letter, weight)| weight.clone() * digits[letter.index()].value().into());
    parts.fold(weights.constant.clone(), |sum, part| sum + part)
}
