//! One-hot digits for the letters, and the rules on how letters share digits.

use itertools::Itertools;

use super::distinct::Distinct;
use super::formula::{Formula, Halt};
use super::int::Int;
use super::part::Part;
use super::sum::Sum;
use crate::cnf::Lit;
use crate::digit::{Digit, DigitSet};
use crate::model::Model;

pub(super) type Choices = Vec<Vec<(Digit, Lit)>>;

/// Returns each letter's variables, and its digit as an integer. The integers are missing if some
/// letter has no digit, when the formula is already unsatisfiable.
pub(super) fn encode(
    formula: &mut Formula,
    model: &Model,
    distinct: Distinct,
    cover: bool,
    sum: Sum,
) -> Result<(Choices, Vec<Int>), Halt> {
    formula.enter(Part::Digits);
    let all = DigitSet::below(model.base);
    let choices: Choices = model
        .letters()
        .map(|_| all.iter().map(|digit| (digit, formula.fresh())).collect())
        .collect();
    let mut ints = Vec::new();
    for (choices, unknown) in choices.iter().zip(&model.unknowns) {
        let (open, closed): (Vec<_>, Vec<_>) =
            choices.iter().partition(|choice| unknown.domain.contains(choice.0));
        closed.iter().try_for_each(|&&(_, lit)| formula.clause(&[!lit]))?; // a leading zero, for one
        let literals = open.iter().map(|choice| choice.1).collect_vec();
        formula.clause(&literals)?;
        (distinct.encode)(formula, &literals)?;
        if !open.is_empty() {
            ints.push(
                formula.int_from(
                    &open.iter().map(|(digit, lit)| (digit.value(), *lit)).collect_vec(),
                )?,
            );
        }
    }

    formula.enter(Part::AllDifferent);
    for digit in model.digits.iter() {
        let takers = choices
            .iter()
            .zip(&model.unknowns)
            .filter(|(_, u)| u.exclusive && u.domain.contains(digit));
        let takers = takers.map(|(choices, _)| choices[usize::from(digit.0)].1).collect_vec();
        if model.is_distinct() {
            (distinct.encode)(formula, &takers)?;
        } else {
            let mut terms: Vec<_> =
                takers.iter().map(|&lit| formula.indicator(lit)).try_collect()?;
            terms.push(formula.int(model.uses.0 as i64..=model.uses.1 as i64)?.times(-1));
            sum.equation(formula, &terms, 0)?;
        }
        if cover && (model.fills_digits() || model.uses.0 > 0) {
            formula.within(Part::Redundant, |formula| formula.clause(&takers))?;
        }
    }
    Ok((choices, ints))
}
