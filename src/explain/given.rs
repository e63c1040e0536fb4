//! Statements such as `D = 5` beside a sum, which are hints just as those in the rules are.

use std::borrow::Cow;

use itertools::{Either, Itertools};

use crate::digit::Digit;
use crate::puzzle::{Letter, Puzzle};
use crate::rules::Given;

/// A sum with hints beside it, as that sum alone with the hints in its rules. Its text and letters
/// stay the same. Any other puzzle is returned as it is.
pub(crate) fn with_hints_as_rules(puzzle: &Puzzle) -> Cow<'_, Puzzle> {
    // In a statement the letter is a word of its own, which some rules forbid to be 0.
    let as_rule = |(letter, digit): (Letter, Digit)| {
        let is_allowed = digit.0 != 0 || puzzle.rules().leading_zero.allows(1);
        is_allowed.then(|| Given { name: puzzle.names()[letter.index()], digit })
    };
    let statements = puzzle.statements().zip(puzzle.stated_digits());
    let (hints, others): (Vec<_>, Vec<_>) = statements.partition_map(|(statement, stated)| {
        stated.and_then(as_rule).map_or(Either::Right(statement), Either::Left)
    });
    if hints.is_empty() || others.len() != 1 {
        return Cow::Borrowed(puzzle);
    }

    let mut sum = Puzzle { program: others[0].to_vec(), ..puzzle.clone() };
    sum.rules.assign.extend(hints);
    if sum.as_sum().is_some() { Cow::Owned(sum) } else { Cow::Borrowed(puzzle) }
}
