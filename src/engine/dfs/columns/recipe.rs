//! The part of the model's graph that each constraint needs, in the order of evaluation.

use std::collections::BTreeSet;

use crate::model::{Constraint, FormId, Model, Node, NodeId, Operation};
use crate::puzzle::Relation;

/// How to evaluate one constraint. Each node of the model has the slot of its own number, and the
/// constraint's linear part has the slot after them.
pub(super) struct Recipe {
    /// Each linear value's slot and form.
    pub leaves: Vec<(usize, FormId)>,
    /// Each operation's slot and its operands', in order.
    pub steps: Vec<(usize, Operation, [usize; 2])>,
    /// The one or two slots that add up to the constraint's value.
    pub total: (usize, Option<usize>),
    pub relation: Relation,
}

/// The recipe of each constraint.
pub(super) fn recipes(model: &Model) -> Vec<Recipe> {
    let forms = model.fold(|form, _| Some(form), |_, _, _| None);

    let recipe = |(at, constraint): (usize, &Constraint)| {
        let mut recipe = Recipe::of_total(model, at, constraint);

        // Operands come before their operations, so the largest pending node is needed by no other.
        let mut pending = BTreeSet::from_iter(constraint.rest);
        while let Some(node) = pending.pop_last() {
            recipe.leaves.extend(forms[node].map(|form| (node.index(), form)));
            if let Node::Binary(operation, a, b) = model.nodes[node] {
                recipe.steps.push((node.index(), operation, [a.index(), b.index()]));
                pending.extend([a, b]);
            }
        }

        recipe.steps.reverse();
        recipe
    };
    model.constraints.iter().enumerate().map(recipe).collect()
}

impl Recipe {
    /// The recipe of the constraint at `at`, without the nodes that it needs.
    fn of_total(model: &Model, at: usize, constraint: &Constraint) -> Recipe {
        let linear = model.nodes.len();
        let rest = constraint.rest.map(NodeId::index);

        let (total, leaves) = match rest {
            Some(rest) if constraint.linear.terms.is_empty() => ((rest, None), Vec::new()),
            _ => ((linear, rest), vec![(linear, FormId::of_constraint(at))]),
        };
        Recipe { leaves, steps: Vec::new(), total, relation: constraint.relation }
    }
}
