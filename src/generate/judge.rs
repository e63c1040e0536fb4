//! Whether a candidate is a puzzle, decided by parsing and solving it like any other.

use std::ops::ControlFlow;

use super::generator::Generator;
use crate::abort::Abort;
use crate::budget::Budget;
use crate::digit::DigitSet;
use crate::error::{Error, Result};
use crate::parse::parse;
use crate::solve::{Solver, Status};

/// Takes a puzzle's text, or the error that ends the search.
pub(super) type Found<'a> = dyn FnMut(Result<&str>) -> ControlFlow<()> + 'a;

/// Whether `text` has exactly one solution, of the kind that is wanted.
pub(super) fn is_unique(generator: &Generator, text: &str, budget: Budget) -> Result<bool, Abort> {
    let puzzle = match parse(text, generator.rules) {
        // The candidate lacks a letter that the rules give a digit.
        Err(Error::Invalid(_)) => return Ok(false),
        puzzle => puzzle?,
    };

    // The same goes for a letter that a statement gives a digit.
    if !puzzle.stray_letters().is_empty() {
        return Ok(false);
    }

    let mut used = DigitSet::EMPTY;
    let outcome = Solver::default().budget(budget).stream(&puzzle, |solution| {
        used = solution.digits().iter().copied().collect();
        ControlFlow::Continue(())
    });
    let outcome = match outcome {
        // `solve` would refuse these words, as in a huge power or a negative one, but others may do.
        Err(Error::Invalid(_) | Error::Limit(_)) => return Ok(false),
        outcome => outcome?,
    };

    let wanted = outcome.status() == Status::Unique
        && (!generator.every_digit || (generator.rules.letter_digits() - used).is_empty());
    if outcome.end.is_undecided() { Err(outcome.end.into()) } else { Ok(wanted) }
}

/// The answer, or else the end of the walk, of which `found` is told if it is an error.
pub(super) fn settled<T>(answer: Result<T, Abort>, found: &mut Found) -> ControlFlow<(), T> {
    match answer {
        Ok(answer) => return ControlFlow::Continue(answer),
        Err(Abort::Ended(_)) => {}
        Err(Abort::Failed(error)) => _ = found(Err(error)),
    }
    ControlFlow::Break(())
}
