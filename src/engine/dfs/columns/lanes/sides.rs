//! Equations as two sums of products of linear forms, where a model has that shape.

use itertools::Itertools;

use crate::model::{FormId, Model, Operation};
use crate::puzzle::Relation;

/// A node keeps one value for each form in registers or close by.
pub(super) const MOST_FORMS: usize = 16;
/// A set of digits shares a word with a link.
pub(super) const MOST_DIGITS: u32 = 48;
/// Values of up to this many bits are exact as floats, and so are their quotients once rounded.
const MOST_BITS: u64 = 50;

/// Forms that are multiplied. If there are several, none is ever negative.
pub(super) type Product = Vec<FormId>;

/// Two sums that are equal.
pub(in crate::engine::dfs::columns) type Sides = [Vec<Product>; 2];

/// The sides of each constraint, if all are nonlinear equations that suit the search in vectors.
pub(in crate::engine::dfs::columns) fn of(model: &Model) -> Option<Vec<Sides>> {
    let is_small = model.forms().count() <= MOST_FORMS && model.nodes.len() <= 2 * MOST_FORMS;
    if model.is_linear() || model.unknowns.is_empty() || !is_small || model.base > MOST_DIGITS {
        return None;
    }
    if !model.is_distinct() || model.lacks_digits() || model.bits() > MOST_BITS {
        return None;
    }

    let is_positive = model.forms().map(|form| model.range::<i64>(form).low >= 0).collect_vec();
    let nodes = model.fold(
        |form, _| Some([vec![vec![form]], Vec::new()]),
        |operation, a, b| combine(operation, a.as_ref()?, b.as_ref()?, &is_positive),
    );

    let constraints = model.constraints.iter().enumerate();
    constraints
        .map(|(at, constraint)| {
            let rest = constraint.rest.filter(|_| constraint.relation == Relation::Equal)?;
            let mut sides: Sides = nodes[rest].clone()?;
            if !constraint.linear.terms.is_empty() {
                sides[0].push(vec![FormId::of_constraint(at)]);
            }
            Some(sides)
        })
        .collect()
}

/// Each operand is its first side less its second.
fn combine(operation: Operation, a: &Sides, b: &Sides, is_positive: &[bool]) -> Option<Sides> {
    let join = |first: &[Product], second: &[Product]| [first, second].concat();
    let sides = match operation {
        Operation::Add => [join(&a[0], &b[0]), join(&a[1], &b[1])],
        Operation::Subtract => [join(&a[0], &b[1]), join(&a[1], &b[0])],
        Operation::Multiply => {
            let ([[a], []], [[b], []]) = (as_slices(a), as_slices(b)) else { return None };
            let product = [&a[..], b].concat();
            product.iter().all(|&form| is_positive[form]).then(|| [vec![product], Vec::new()])?
        }
        _ => return None,
    };

    // A node that is used twice could otherwise double the size at each step.
    (sides.iter().flatten().flatten().count() <= 2 * MOST_FORMS).then_some(sides)
}

fn as_slices(sides: &Sides) -> [&[Product]; 2] {
    sides.each_ref().map(Vec::as_slice)
}
