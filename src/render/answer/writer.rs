//! The writer of answers, in any format.

use super::csv::CsvAnswers;
use super::json::JsonAnswers;
use super::style::AnswerStyle;
use super::text::TextAnswers;
use crate::check::Solution;
use crate::puzzle::Puzzle;
use crate::solve::{Goal, Outcome};

/// The form of answers. A [`Document`](crate::document::Document) reads JSON and CSV back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum AnswerFormat {
    /// Layouts and sentences
    #[cfg_attr(feature = "cli", value(help = None))]
    Text,
    /// One JSON object a line
    Json,
    /// A row for each puzzle, and for each solution that is listed
    #[cfg_attr(feature = "cli", value(help = None))]
    Csv,
}

/// Writes answers as `solve` does, to a buffer that can be [taken](Self::take) at any time.
///
/// ```
/// use alphametic::render::{AnswerFormat, AnswerWriter};
/// use alphametic::{Goal, Puzzle, Solver};
/// use std::ops::ControlFlow;
///
/// let puzzle: Puzzle = "TO + GO = OUT".parse()?;
/// let mut writer = AnswerWriter::new(AnswerFormat::Json, Goal::Unique);
/// writer.open();
///
/// writer.begin(&puzzle);
/// let outcome = Solver::default().goal(Goal::Unique).stream(&puzzle, |solution| {
///     writer.solution(&puzzle, solution);
///     ControlFlow::Continue(())
/// })?;
/// writer.finish(&puzzle, &outcome);
///
/// assert!(writer.take().contains(r#""solutions":[{"T":2,"O":1,"G":8,"U":0}],"status":"unique""#));
/// # Ok::<(), alphametic::Error>(())
/// ```
pub struct AnswerWriter {
    out: String,
    style: Box<dyn AnswerStyle>,
}

impl AnswerWriter {
    /// A writer for the answers of a solver that has this `goal`.
    pub fn new(format: AnswerFormat, goal: Goal) -> AnswerWriter {
        AnswerWriter::build(format, goal, false)
    }

    /// A writer for the answers of [`Solver::ask`](crate::Solver::ask).
    pub fn with_values(format: AnswerFormat) -> AnswerWriter {
        AnswerWriter::build(format, Goal::First, true)
    }

    fn build(format: AnswerFormat, goal: Goal, has_values: bool) -> AnswerWriter {
        let style: Box<dyn AnswerStyle> = match format {
            AnswerFormat::Text => Box::new(TextAnswers::new(goal)),
            AnswerFormat::Json => Box::new(JsonAnswers::default()),
            AnswerFormat::Csv => Box::new(CsvAnswers::new(goal, has_values)),
        };
        AnswerWriter { out: String::new(), style }
    }

    /// Writes what comes before the first answer of an output: in CSV, the header.
    pub fn open(&mut self) {
        self.style.open(&mut self.out);
    }

    /// Writes what comes between two answers: in text, a blank line.
    pub fn separate(&mut self) {
        self.style.separate(&mut self.out);
    }

    /// Starts an answer, which [`finish`](Self::finish) or [`fail`](Self::fail) must end.
    pub fn begin(&mut self, puzzle: &Puzzle) {
        self.style.begin(&mut self.out, puzzle);
    }

    /// Adds a solution of the puzzle that was begun.
    pub fn solution(&mut self, puzzle: &Puzzle, solution: Solution) {
        self.style.solution(&mut self.out, puzzle, solution);
    }

    /// Ends the answer to the puzzle that was begun.
    pub fn finish(&mut self, puzzle: &Puzzle, outcome: &Outcome) {
        self.style.finish(&mut self.out, puzzle, outcome);
    }

    /// Ends the answer to the puzzle `text` with an error, whether or not it was begun. The text
    /// format writes nothing, and leaves it to the caller to tell the user.
    pub fn fail(&mut self, text: &str, message: &str) {
        self.style.fail(&mut self.out, text, message);
    }

    /// The bytes that wait to be taken.
    #[inline]
    pub fn pending(&self) -> usize {
        self.out.len()
    }

    /// What has been written since the last call.
    pub fn take(&mut self) -> String {
        // A copy leaves the buffer its capacity, so that it does not have to grow again.
        let taken = self.out.clone();
        self.out.clear();
        taken
    }
}
