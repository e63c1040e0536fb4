//! What a step relies on.

use super::subject::Subject;
use crate::puzzle::Letter;

/// Something that a step's words name, and that it reasons from. Its conclusion follows from its
/// premises alone, given only that each letter is a digit and each carry a whole number.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Premise {
    /// The subject has one of these values: by the rules, a hint, an earlier step or a case.
    Fact(Subject, Vec<i64>),
    /// The letter starts a word, and so is not 0.
    Leading(Letter),
    /// These letters have different digits.
    Differ(Vec<Letter>),
    /// This column of the sum adds up, counted from 1 at the right.
    Column(usize),
    /// The puzzle's statement at this place holds, counted from 0 as they are written.
    Statement(usize),
    /// The two sides of the statement at this place end in the same `digits` digits.
    LastDigits {
        /// As for [`Premise::Statement`].
        statement: usize,
        /// How many.
        digits: usize,
    },
}
