//! Statements such as `D = 5` beside a sum, which are hints just as those in the rules are.

use std::borrow::Cow;

use itertools::{Either, Itertools};

use crate::puzzle::{Item, Puzzle, Relation, Symbol};
use crate::rules::Given;

/// The program of each statement.
pub(super) fn statements(puzzle: &Puzzle) -> impl Iterator<Item = &[Item]> {
    let ends = |item: &Item| matches!(item, Item::Assert | Item::Compare { chained: false, .. });
    puzzle.program.split_inclusive(ends)
}

/// A sum with hints beside it, as that sum alone with the hints in its rules. Its text and letters
/// stay the same. Any other puzzle is returned as it is.
pub(crate) fn with_hints_as_rules(puzzle: &Puzzle) -> Cow<'_, Puzzle> {
    let (hints, others): (Vec<_>, Vec<_>) = statements(puzzle)
        .partition_map(|it| as_hint(puzzle, it).map_or(Either::Right(it), Either::Left));
    if hints.is_empty() || others.len() != 1 {
        return Cow::Borrowed(puzzle);
    }

    let mut sum = Puzzle { program: others[0].to_vec(), ..puzzle.clone() };
    sum.rules.assign.extend(hints);
    if sum.as_sum().is_some() { Cow::Owned(sum) } else { Cow::Borrowed(puzzle) }
}

fn as_hint(puzzle: &Puzzle, statement: &[Item]) -> Option<Given> {
    let [Item::Word(a), Item::Word(b), Item::Compare { relation: Relation::Equal, .. }] = statement
    else {
        return None;
    };
    let (([Symbol::Letter(letter)], [Symbol::Digit(digit)])
    | ([Symbol::Digit(digit)], [Symbol::Letter(letter)])) = (puzzle.slice(*a), puzzle.slice(*b))
    else {
        return None;
    };

    // Here the letter is a word of its own, which some rules forbid to be 0.
    let is_allowed = digit.0 != 0 || puzzle.rules().leading_zero.allows(1);
    is_allowed.then(|| Given { name: puzzle.names()[letter.index()], digit: *digit })
}
