//! The steps of an explanation.

use serde::Serialize;

use super::premise::Premise;
use super::subject::Subject;
use crate::digit::Digit;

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
    /// What it relies on.
    #[serde(skip)]
    pub premises: Vec<Premise>,
}

impl Step {
    /// Each letter's digit, if this step reaches a solution.
    pub(super) fn solution(&self) -> Option<Vec<Digit>> {
        let digits = self.facts.iter().map(|fact| Digit(fact.1[0] as u8));
        (self.kind == Kind::Solution).then(|| digits.collect())
    }
}
