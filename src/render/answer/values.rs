//! The values of an expression, in a sentence.

use itertools::Itertools;

use crate::budget::End;
use crate::solve::{Aim, Values};

/// What is known of the values of a puzzle that has a solution, without a full stop.
pub fn sentence(values: &Values, end: End) -> String {
    let expression = &values.question.expression;
    let list = values.list.iter().join(", ");
    let so_far = if end.is_undecided() { " so far" } else { "" };

    let known = match (values.question.aim, values.list.len()) {
        (_, 0) => format!("{expression} is undefined in every solution{so_far}"),
        (Aim::Max, _) => format!("The largest value of {expression}{so_far} is {list}"),
        (Aim::Min, _) => format!("The smallest value of {expression}{so_far} is {list}"),
        (Aim::Answer, 1) => format!("The only value of {expression}{so_far} is {list}"),
        (Aim::Answer, count) => format!("There are {count} values of {expression}{so_far}: {list}"),
    };
    match cut_short(end) {
        Some(why) => format!("Undecided: {why}. {known}"),
        None => known,
    }
}

/// Why the search is undecided, if it is.
pub fn cut_short(end: End) -> Option<&'static str> {
    match end {
        End::TimedOut => Some("the time ran out"),
        End::Cancelled => Some("interrupted"),
        End::GaveUp => Some("the solver gave up"),
        End::Exhausted | End::Stopped => None,
    }
}
