//! Everything that can go wrong.

use std::io;

/// The result of a fallible call in this crate.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a puzzle could not be read or answered. "No solution" is an answer, not an error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a puzzle.
    #[error("{0}")]
    Syntax(Box<SyntaxError>),
    /// A rule, strategy, answer or stored file is malformed or contradicts itself.
    #[error("{0}")]
    Invalid(String),
    /// The input is past one of the [`limits`](crate::limits).
    #[error("{0}")]
    Limit(String),
    /// A SAT solver crashed, or gave a model that does not satisfy the formula.
    #[error("{0}")]
    Solver(String),
    /// Two engines, or an engine and the checker, gave different answers.
    #[error("{0}")]
    Disagreement(String),
    /// Reading, writing or starting another program failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// A place in a puzzle's text, and what was expected there.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
pub struct SyntaxError {
    /// What is wrong.
    pub message: String,
    /// The line in the document, from 1.
    pub line: usize,
    /// The column in that line, in characters from 1.
    pub column: usize,
    /// The text that was being read.
    pub text: String,
    /// The byte in `text` where the fault is.
    pub offset: usize,
}

impl Error {
    pub(crate) fn syntax(text: &str, offset: usize, message: impl Into<String>) -> Error {
        let column = text[..offset].chars().count() + 1;
        let message = message.into();
        let text = text.to_owned();
        Error::Syntax(Box::new(SyntaxError { message, line: 1, column, text, offset }))
    }
}
