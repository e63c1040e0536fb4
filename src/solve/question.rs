//! A question about the values of an expression, and its answer.

use crate::check::value::Fraction;

/// Which values of an expression are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Aim {
    /// The largest.
    Max,
    /// The smallest.
    Min,
    /// Every one.
    Answer,
}

impl Aim {
    /// The aim as JSON writes it.
    pub fn name(self) -> &'static str {
        match self {
            Aim::Max => "max",
            Aim::Min => "min",
            Aim::Answer => "answer",
        }
    }
}

/// What an expression comes to over the solutions of a puzzle.
///
/// The expression never changes which assignments are solutions. Its words may start with zero,
/// and a solution under which it is undefined gives no value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Question {
    /// Which values are wanted.
    pub aim: Aim,
    /// One side of an equation, in the letters of the puzzle.
    pub expression: String,
}

impl Question {
    /// Asks for the values of `expression` that `aim` names.
    pub fn new(aim: Aim, expression: impl Into<String>) -> Question {
        Question { aim, expression: expression.into() }
    }
}

/// The answer to a [`Question`]. If the search was undecided, it is what was found until then.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Values {
    /// The question, with its expression as it was understood.
    pub question: Question,
    /// The values in ascending order. A largest or smallest is alone.
    pub list: Vec<Fraction>,
}
