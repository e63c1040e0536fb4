//! Builds a model's formula, within the limits on its size.

use super::auto;
use super::columns::Encoder;
use super::encoded::Encoded;
use super::encoding::Encoding;
use super::formula::{Formula, Halt};
use super::lattice::{self, Lattice};
use super::letters::{self, Choices};
use crate::abort::Abort;
use crate::budget::{Budget, End};
use crate::error::{Error, Result};
use crate::limits;
use crate::model::Model;
use crate::model::lattice::Bounded;
use crate::task::Task;

/// A formula of up to this many clauses is built at the first try. A larger one is only counted,
/// and built once it is known to be within the limit.
const BUILT_AT_ONCE: usize = 250_000;

impl Encoding {
    /// Builds the formula, or says how the budget ran out. One past the limits is an error, and so
    /// is a function with no small encoding.
    pub fn encode(&self, task: Task) -> Result<Result<Encoded, End>> {
        self.try_encode(task).map(Ok).or_else(|abort| abort.into_end().map(Err))
    }

    pub(crate) fn try_encode(&self, task: Task) -> Result<Encoded, Abort> {
        let encoded = self.encode_relaxed(task)?;
        if encoded.relaxed {
            let message = "the formula would not be exact: a function can take too many values to list; `solve` can still answer the puzzle";
            return Err(Error::Limit(message.into()).into());
        }
        Ok(encoded)
    }

    /// A formula that every solution satisfies. If it is `relaxed`, other assignments may too.
    pub(crate) fn encode_relaxed(&self, task: Task) -> Result<Encoded, Abort> {
        let narrowed = self.narrow.then(|| task.model.narrowed(task.budget));
        let model = narrowed.as_ref().unwrap_or(task.model);
        let (encoding, lattice) = self.resolved(task.model).with_lattice(model, task.budget)?;
        let (model, lattice) = lattice.as_ref().map_or((model, None), |it| (&it.0, Some(&it.1)));

        let mut room = BUILT_AT_ONCE;
        loop {
            let mut formula = Formula::with_room(model.base, task.budget, room);
            let built = encoding.build(model, lattice, &mut formula);
            let (variables, clauses) = formula.size();
            let within_limits = clauses <= limits::CLAUSES && variables <= limits::VARIABLES;

            match built {
                Err(Halt::Budget(end)) => return Err(end.into()),
                Err(Halt::TooLarge) if within_limits => return Err(too_many_values().into()),
                Err(Halt::TooLarge) => {
                    return Err(too_large("more than ", variables, clauses).into());
                }
                Ok(_) if !within_limits => return Err(too_large("", variables, clauses).into()),
                Ok(_) if clauses > room => room = clauses,
                Ok((letters, relaxed)) => {
                    let (cnf, parts) = formula.into_parts();
                    let encoded = Encoded { cnf, letters, parts, encoding, relaxed };
                    return Ok(encoded.shuffled(task.seed));
                }
            }
        }
    }

    /// The lattice that goes into the formula, if any, with the model as it has narrowed it. Also
    /// this encoding, saying so.
    fn with_lattice(
        self,
        model: &Model,
        budget: Budget,
    ) -> Result<(Encoding, Option<(Model, Bounded)>), End> {
        if self.lattice == Lattice::Off {
            return Ok((self, None));
        }

        let mut model = model.clone();
        let Some(bounded) = Bounded::of(&mut model, self.narrow, budget) else {
            // The formula must not depend on how much time was left.
            budget.check()?;
            return Ok((Encoding { lattice: Lattice::Off, ..self }, None));
        };

        let lattice = match self.lattice {
            Lattice::Auto => auto::lattice(&model, &bounded),
            asked => asked,
        };
        Ok((Encoding { lattice, ..self }, Some((model, bounded))))
    }

    /// The letters' variables, and whether the formula is relaxed.
    fn build(
        &self,
        model: &Model,
        lattice: Option<&Bounded>,
        formula: &mut Formula,
    ) -> Result<(Choices, bool), Halt> {
        let (sum, distinct) = self.choices(model);
        let (choices, letters) = letters::encode(formula, model, distinct, self.cover, sum)?;

        // If some letter has no digit, the formula is already unsatisfiable.
        if letters.len() != choices.len() {
            return Ok((choices, false));
        }

        let mut encoder = Encoder { formula, model, encoding: self, sum, letters, relaxed: false };
        encoder.constraints()?;
        // Bounds that leave no point have no digits to narrow to, so that is stated all the same.
        let is_stated = |it: &&Bounded| self.lattice != Lattice::Bounds || it.is_empty();
        if let Some(lattice) = lattice.filter(is_stated) {
            lattice::encode(encoder.formula, lattice, &encoder.letters, sum)?;
        }
        Ok((choices, encoder.relaxed))
    }
}

fn too_many_values() -> Error {
    let message = "the formula is too large: its partial sums have more values than the limits on clauses and variables allow";
    Error::Limit(message.into())
}

fn too_large(bound: &str, variables: usize, clauses: usize) -> Error {
    Error::Limit(format!(
        "the formula is too large: {bound}{clauses} clauses on {variables} variables (the limits are {} and {})",
        limits::CLAUSES,
        limits::VARIABLES
    ))
}
