//! Asks an engine a question about a puzzle, and checks what it answers.

mod ask;
mod best;
mod by_columns;
mod count;
mod cross_check;
mod every;
mod expression;
mod outcome;
mod question;
mod rounds;
mod solvable;
mod solver;

pub use outcome::{Goal, Outcome, Status};
pub use question::{Aim, Question, Values};
pub use solvable::is_solvable;
pub use solver::Solver;
