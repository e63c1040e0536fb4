//! What a format of answers must be able to write.

use crate::check::Solution;
use crate::puzzle::Puzzle;
use crate::solve::Outcome;

/// Each method appends to `out` what the method of `AnswerWriter` with its name promises.
pub trait AnswerStyle: Send {
    fn open(&self, _out: &mut String) {}

    fn separate(&self, _out: &mut String) {}

    fn begin(&mut self, out: &mut String, puzzle: &Puzzle);

    fn solution(&mut self, out: &mut String, puzzle: &Puzzle, solution: Solution);

    fn finish(&mut self, out: &mut String, puzzle: &Puzzle, outcome: &Outcome);

    fn fail(&mut self, out: &mut String, text: &str, message: &str);
}
