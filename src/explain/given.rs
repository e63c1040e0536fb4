//! Statements such as `D = 5`, which are hints just as those in the rules are.

use std::borrow::Cow;

use itertools::Itertools;

use crate::digit::Digit;
use crate::error::Result;
use crate::puzzle::Puzzle;
use crate::rules::Given;

/// The same puzzle with such hints in its rules too. If the rest is one sum, that is all its program
/// keeps. Fails, with the reason, if the rules or another hint forbid one.
pub(crate) fn with_hints_as_rules(puzzle: &Puzzle) -> Result<Cow<'_, Puzzle>> {
    let hints = puzzle.stated_digits().flatten().unique().collect_vec();
    if hints.is_empty() {
        return Ok(Cow::Borrowed(puzzle));
    }

    let mut hinted = puzzle.clone();
    for &(letter, digit) in &hints {
        hinted.rules.assign.push(Given { name: puzzle.names()[letter.index()], digit });
    }
    hinted.rules.validate()?;

    // In its statement a letter is a word of its own, which some rules forbid to be 0.
    let gives_zero = hints.iter().any(|hint| hint.1 == Digit(0));
    let are_needed = gives_zero && !puzzle.rules().leading_zero.allows(1);

    let others = puzzle.statements().zip(puzzle.stated_digits()).filter(|it| it.1.is_none());
    if let (false, Ok((program, _))) = (are_needed, others.exactly_one()) {
        let alone = Puzzle { program: program.to_vec(), ..hinted.clone() };
        if alone.as_sum().is_some() {
            return Ok(Cow::Owned(alone));
        }
    }
    Ok(Cow::Owned(hinted))
}
