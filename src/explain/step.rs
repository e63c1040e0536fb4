//! The steps of an explanation.

use serde::Serialize;

use crate::puzzle::Letter;

/// Something whose value is being worked out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// A letter.
    Letter(Letter),
    /// The carry out of this column, counted from 1 at the right, in the sum that
    /// [`Puzzle::as_sum`](crate::Puzzle::as_sum) gives.
    Carry(usize),
}

/// What a step does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// Its facts hold in every solution of the cases that it is in.
    Deduction,
    /// The cases that it is in have no solution.
    Contradiction,
    /// Deduction has stalled. Its fact lists the cases that follow.
    Split,
    /// The deeper steps after it assume its fact.
    Case,
    /// Its facts are a solution.
    Solution,
    /// The rest was left to search.
    Search,
}

/// One step of an explanation.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// How many cases it is inside.
    pub depth: usize,
    /// What it does.
    pub kind: Kind,
    /// The step in words.
    pub text: String,
    /// What it says: each subject has one of these values.
    #[serde(skip)]
    pub facts: Vec<(Subject, Vec<i64>)>,
}
