//! From a [`Model`] to a [`Flat`] program.

use num_bigint::BigInt;

use super::flat::{Flat, Sharing, Total, Variable};
use crate::abort::Abort;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::limits;
use crate::model::{Form, Interval, Model, Term, Visit};
use crate::name::Name;
use crate::puzzle::{Letter, Puzzle, Relation};

/// How a linear equation is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Formulation {
    /// An equation for each column, joined by carries
    #[default]
    Columns,
    /// One equation, with a weight for each letter
    Weights,
}

impl Flat {
    /// The program of a puzzle, with its letters' own names where they are identifiers.
    pub fn of(puzzle: &Puzzle, formulation: Formulation) -> Result<Flat> {
        let flat = Flat::of_model(&Model::new(puzzle)?, formulation, Budget::default());
        let mut flat = flat.map_err(|abort| abort.into_end().expect_err("there is no budget"))?;

        flat.heading = vec![puzzle.to_string(), format!("Rules: {}.", puzzle.rules())];
        for (variable, &name) in flat.variables.iter_mut().zip(puzzle.names()) {
            match name {
                Name::Letter(letter) if letter.is_ascii_alphabetic() => {
                    variable.name = letter.into()
                }
                _ => variable.about = Some(name.to_string()),
            }
        }
        Ok(flat)
    }

    /// The program of a model, whose letters are `x1`, `x2` and so on.
    pub(crate) fn of_model(
        model: &Model,
        formulation: Formulation,
        budget: Budget,
    ) -> Result<Flat, Abort> {
        let mut flat = Flat::of_letters(model);
        let mut bits = 0;
        let mut weighed = |form: &Form| {
            bits += form.terms.len().min(model.unknowns.len() + 1) as u64 * form.bits(model.base);
            if bits > limits::EXPORT_BITS {
                return Err(too_large().into());
            }
            let weights = form.weights_within::<BigInt>(model.base, budget)?;
            let terms =
                weights.letters.into_iter().map(|(letter, weight)| (letter.index(), weight));
            Ok::<_, Abort>(Total { terms: terms.collect(), constant: weights.constant })
        };

        let nodes = model.try_fold(|visit| match visit {
            Visit::Leaf(_, form) => weighed(form),
            Visit::Apply(operation, a, b) => {
                budget.check()?;
                Ok(flat.apply(operation, a, b)?)
            }
        })?;

        for constraint in &model.constraints {
            budget.check()?;
            match (constraint.as_equation(), formulation) {
                (Some(equation), Formulation::Columns) => flat.add_columns(model, equation),
                _ => {
                    let rest =
                        constraint.rest.map_or(&Total::default(), |rest| &nodes[rest]).clone();
                    flat.require(weighed(&constraint.linear)?.plus(1, &rest), constraint.relation);
                }
            }
        }
        Ok(flat)
    }

    fn of_letters(model: &Model) -> Flat {
        let variable = |letter: Letter| Variable {
            name: format!("x{}", letter.index() + 1),
            about: None,
            range: Interval::scaled(&BigInt::from(1), model.domain(letter)),
        };
        let exclusive = (0..model.unknowns.len()).filter(|&at| model.unknowns[at].exclusive);
        let (least, most) = model.uses;

        Flat {
            heading: Vec::new(),
            base: model.base,
            variables: model.letters().map(variable).collect(),
            domains: model.letters().map(|letter| model.domain(letter)).collect(),
            sharing: Sharing { letters: exclusive.collect(), digits: model.digits, least, most },
            facts: Vec::new(),
        }
    }

    /// `carry in + terms = base × carry out` for each column. Nothing is carried out of the last.
    fn add_columns(&mut self, model: &Model, equation: &Form) {
        let columns = equation.columns();
        let carries = model.carries(&columns);
        let add = |total: Total, term: &Term| {
            let unit = term.letter.map_or(Total::constant(1), |letter| Total::of(letter.index()));
            total.plus(term.coefficient, &unit)
        };

        let mut carry = Total::default();
        for (place, column) in columns.iter().enumerate() {
            let total = column.iter().fold(carry, add);

            let Interval { low, high } = carries[place + 1];
            carry = match place + 1 == columns.len() {
                true => Total::default(),
                false => {
                    Total::of(self.fresh("carry", Interval { low: low.into(), high: high.into() }))
                }
            };
            self.require(total.plus(-i64::from(model.base), &carry), Relation::Equal);
        }
    }
}

fn too_large() -> Error {
    let limit = limits::EXPORT_BITS;
    Error::Limit(format!("the letters' weights would take more than the limit of {limit} bits"))
}
