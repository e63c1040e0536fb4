//! Compiles a model and an order of letters into the work to do at each level.

use itertools::Itertools;

use super::grain::Grains;
use super::recipe::{Recipe, recipes};
use super::window::{Window, windows};
use crate::digit::{Digit, DigitSet};
use crate::model::{FormId, Interval, Model, Number, Unknown, Weights};
use crate::puzzle::{Letter, Relation};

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
    /// The effect of `letter` on a form, whose `width` it takes its own part off.
    fn new(weights: &Weights<T>, letter: Letter, domain: DigitSet, width: &mut T) -> Effect<T> {
        let found = weights.letters.binary_search_by_key(&letter, |entry| entry.0);
        let weight = found.map_or(T::zero(), |at| weights.letters[at].1.clone());

        let own = Interval::scaled(&weight, domain);
        *width += -own.width();
        debug_assert!(!width.is_negative());

        Effect { weight, least: own.low, width: width.clone(), varies: !weights.letters.is_empty() }
    }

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
    /// Whether it is an equation that has the letter only in its linear part, so that division
    /// gives the letter's digits.
    pub solved: bool,
}

pub(super) struct Level<T> {
    pub letter: Letter,
    pub unknown: Unknown,
    pub windows: Vec<Window>,
    /// One for each form.
    pub effects: Vec<Effect<T>>,
    pub checks: Vec<Check<T>>,
}

pub(super) struct Plan<T> {
    pub recipes: Vec<Recipe>,
    pub levels: Vec<Level<T>>,
    /// Each form's lower end before any letter is assigned.
    pub lows: Vec<T>,
    /// Whether every constraint can hold then.
    pub possible: bool,
}

impl<T: Number> Plan<T> {
    /// `weights` are those of each form.
    pub fn new(model: &Model, weights: &[Weights<T>], order: &[Letter]) -> Plan<T> {
        let recipes = recipes(model);
        let ranges = weights
            .iter()
            .map(|weights| weights.range(|letter| model.domain(letter)))
            .collect_vec();
        let grains = Grains::new(model);

        // What the levels so far have left: of each form's range, and of each constraint's grain.
        let mut widths = ranges.iter().map(Interval::width).collect_vec();
        let mut tested_grains = vec![1; recipes.len()];
        let mut assigned = vec![false; order.len()];

        let mut levels = Vec::with_capacity(order.len());
        for (&letter, windows) in order.iter().zip(windows(model, order)) {
            let unknown = model.unknowns[letter.index()];
            assigned[letter.index()] = true;

            let effect = |(weights, width)| Effect::new(weights, letter, unknown.domain, width);
            let effects = weights.iter().zip(&mut widths).map(effect).collect_vec();

            let grains = grains.of_constraints(&assigned);
            let check =
                |(at, recipe)| Check::new(at, recipe, &effects, grains[at], &mut tested_grains[at]);
            let checks = recipes.iter().enumerate().filter_map(check).collect();

            levels.push(Level { letter, unknown, windows, effects, checks });
        }

        Plan {
            recipes,
            levels,
            possible: is_possible(model, &ranges),
            lows: ranges.into_iter().map(|range| range.low).collect(),
        }
    }
}

impl<T: Number> Check<T> {
    /// The test of a constraint at a level with these `effects`, if the level tells anything new.
    /// `tested` is the largest grain that has been tested, and is raised to this one.
    fn new(
        constraint: usize,
        recipe: &Recipe,
        effects: &[Effect<T>],
        grain: i64,
        tested: &mut i64,
    ) -> Option<Check<T>> {
        let has_letter = |form: FormId| !effects[form].weight.is_zero();
        let changed = recipe.leaves.iter().filter(|&&(_, form)| has_letter(form)).count();
        let equation = recipe.relation == Relation::Equal;

        // Linear equations leave their low digits to the windows.
        let tests_grain = equation && !recipe.steps.is_empty() && grain > *tested;
        if tests_grain {
            *tested = grain;
        }

        (changed > 0 || tests_grain).then(|| Check {
            constraint,
            grain: tests_grain.then(|| T::from(grain)),
            solved: equation && changed == 1 && has_letter(FormId::of_constraint(constraint)),
        })
    }
}

/// Whether every constraint can hold when the forms have these ranges. A constraint with no letter
/// is tested nowhere else.
fn is_possible<T: Number>(model: &Model, ranges: &[Interval<T>]) -> bool {
    let nodes = model.fold(|form, _| ranges[form].clone(), Interval::apply);

    model.constraints.iter().enumerate().all(|(at, constraint)| {
        let rest = constraint.rest.map_or(Interval::point(T::zero()), |rest| nodes[rest].clone());
        (ranges[FormId::of_constraint(at)].clone() + rest).may_be(constraint.relation)
    })
}
