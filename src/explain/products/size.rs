//! Reasoning by sizes: one side at its smallest is still above the other at its largest.

use super::statement::{Statement, side_value};
use super::view::View;
use crate::digit::DigitSet;
use crate::puzzle::{Letter, Relation};

/// Which of a letter's digits are put to the test.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    High,
    Low,
}

/// The side that is too large, if one is, when `supposed` narrows a letter.
pub(super) fn too_large(
    statement: &Statement,
    view: &View,
    supposed: Option<(Letter, DigitSet)>,
) -> Option<usize> {
    let digits = |letter| match supposed {
        Some((narrowed, digits)) if narrowed == letter => digits,
        _ => view.of(letter),
    };
    let excess = |side: usize| {
        side_value(&statement.sides[side], view.base, &|letter| digits(letter).lowest())
            - side_value(&statement.sides[1 - side], view.base, &|letter| digits(letter).highest())
    };

    // Each side that has a limit, and the least excess that breaks it.
    let limits: &[_] = match statement.relation {
        Relation::Equal => &[(0, 1), (1, 1)],
        Relation::Less => &[(0, 0)],
        Relation::AtMost => &[(0, 1)],
        Relation::Greater => &[(1, 0)],
        Relation::AtLeast => &[(1, 1)],
        Relation::Unequal => &[],
    };
    limits.iter().find(|&&(side, least)| excess(side) >= least).map(|limit| limit.0)
}

/// The longest run of digits at one end of a letter's that makes a side too large.
pub(super) fn ruled_out(statement: &Statement, view: &View, letter: Letter, end: End) -> DigitSet {
    let mut out = DigitSet::EMPTY;
    loop {
        let rest = view.of(letter) - out;
        let next = if end == End::High { rest.highest() } else { rest.lowest() };
        let more = out | DigitSet::only(next);
        if rest.len() <= 1 || too_large(statement, view, Some((letter, more))).is_none() {
            return out;
        }
        out = more;
    }
}
