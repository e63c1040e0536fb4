//! Compiles a model and an order of letters into the work to do at each level.

use itertools::Itertools;

use super::grain::Grains;
use super::window::{Window, windows};
use crate::model::{Interval, Node, Number, Operation, Unknown, Weights};
use crate::{Digit, Letter, Model, Relation};

/// How to evaluate one constraint. Values are numbered as the model's nodes, and its linear part
/// comes after them. Forms are numbered as [`Model::forms`].
pub(super) struct Program {
    /// Each linear value and its form.
    pub leaves: Vec<(usize, usize)>,
    /// Each operation's value and operands, in order.
    pub steps: Vec<(usize, Operation, [usize; 2])>,
    /// The one or two values that add up to the constraint's.
    pub total: (usize, Option<usize>),
    pub relation: Relation,
}

/// What a level's letter does to a form. A node keeps only the lower end of each form's range.
#[derive(Clone)]
pub(super) struct Effect<T> {
    pub weight: T,
    /// The least that the letter can add, which the lower end has counted so far.
    pub least: T,
    /// The width of the range once the letter is assigned.
    pub width: T,
    /// Whether the form has any letter.
    pub varies: bool,
}

impl<T: Number> Effect<T> {
    /// A form's lower end once the letter has `digit`.
    #[inline(always)]
    pub fn lower_end(&self, before: &T, digit: Digit) -> T {
        before.clone() - self.least.clone() + self.weight.clone() * T::from(digit.value())
    }
}

/// A constraint to test at a level.
pub(super) struct Check<T> {
    pub constraint: usize,
    /// The constraint's value must be a multiple of this.
    pub grain: Option<T>,
    /// Whether it is an equation that has the letter only in its linear part.
    pub solved: bool,
}

pub(super) struct Level<T> {
    pub letter: Letter,
    pub unknown: Unknown,
    pub windows: Vec<Window>,
    pub effects: Vec<Effect<T>>,
    pub checks: Vec<Check<T>>,
}

pub(super) struct Plan<T> {
    pub programs: Vec<Program>,
    pub levels: Vec<Level<T>>,
    /// Each form's lower end before any letter is assigned.
    pub lows: Vec<T>,
    /// Whether every constraint can hold then.
    pub possible: bool,
}

impl<T: Number> Plan<T> {
    pub fn new(model: &Model, weights: &[Weights<T>], order: &[Letter]) -> Plan<T> {
        let (programs, nodes) = (programs(model), model.node_ranges::<T>());
        let ranges = weights
            .iter()
            .map(|weights| weights.range(|letter| model.domain(letter)))
            .collect_vec();
        let possible = model.constraints.iter().zip(&ranges).all(|(constraint, linear)| {
            constraint
                .rest
                .map_or(linear.clone(), |rest| {
                    Interval::apply(Operation::Add, linear, &nodes[rest])
                })
                .may_be(constraint.relation)
        });
        let mut windows = windows(model, order).into_iter();
        let mut widths =
            ranges.iter().map(|range| range.high.clone() - range.low.clone()).collect_vec();
        let (grains, mut assigned, mut tested) =
            (Grains::new(model), vec![false; order.len()], vec![1; programs.len()]);
        let mut levels = Vec::new();
        for &letter in order {
            assigned[letter.index()] = true;
            let effects = weights.iter().zip(&mut widths).map(|(weights, width)| {
                let found = weights.letters.binary_search_by_key(&letter, |entry| entry.0);
                let weight = found.map_or(T::zero(), |at| weights.letters[at].1.clone());
                let own = Interval::scaled(&weight, model.domain(letter));
                *width += own.low.clone() - own.high;
                Effect {
                    weight,
                    least: own.low,
                    width: width.clone(),
                    varies: !weights.letters.is_empty(),
                }
            });
            let (effects, grains) = (effects.collect_vec(), grains.of_constraints(&assigned));
            let checks = programs.iter().enumerate().filter_map(|(at, program)| {
                let changed =
                    program.leaves.iter().filter(|leaf| !effects[leaf.1].weight.is_zero()).count();
                let equation = program.relation == Relation::Equal;
                // Linear equations leave their low digits to the windows.
                let grain = Some(grains[at])
                    .filter(|&grain| equation && !program.steps.is_empty() && grain > tested[at]);
                tested[at] = grain.unwrap_or(tested[at]);
                let solved = equation && changed == 1 && !effects[at].weight.is_zero();
                let due = changed > 0 || grain.is_some();
                due.then(|| Check { constraint: at, grain: grain.map(T::from), solved })
            });
            let (checks, unknown) = (checks.collect(), model.unknowns[letter.index()]);
            levels.push(Level {
                letter,
                unknown,
                windows: windows.next().unwrap_or_default(),
                effects,
                checks,
            });
        }
        Plan {
            programs,
            levels,
            lows: ranges.into_iter().map(|range| range.low).collect(),
            possible,
        }
    }
}

pub(super) fn programs(model: &Model) -> Vec<Program> {
    let mut next = model.constraints.len()..;
    let forms =
        model.nodes.iter().map(|node| node.as_linear().and_then(|_| next.next())).collect_vec();
    let program = |(at, constraint): (usize, &crate::model::Constraint)| {
        let (rest, relation, linear) = (constraint.rest, constraint.relation, model.nodes.len());
        let (total, leaves) = match rest {
            Some(rest) if constraint.linear.terms.is_empty() => ((rest, None), Vec::new()),
            _ => ((linear, rest), vec![(linear, at)]),
        };
        let mut program = Program { leaves, steps: Vec::new(), total, relation };
        // Operands come before their operations, so the largest pending node is needed by no other.
        let mut pending = std::collections::BTreeSet::from_iter(rest);
        while let Some(node) = pending.pop_last() {
            program.leaves.extend(forms[node].map(|form| (node, form)));
            if let Node::Binary(operation, a, b) = model.nodes[node] {
                program.steps.push((node, operation, [a, b]));
                pending.extend([a, b]);
            }
        }
        program.steps.reverse();
        program
    };
    model.constraints.iter().enumerate().map(program).collect()
}
