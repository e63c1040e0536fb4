//! Puzzles' answers, one format a file. Solutions are written as they come.
//!
//! Saved answers are read back as puzzles by `document/records`, so what is written here must stay
//! readable there.

mod csv;
mod json;
mod saved;
mod style;
mod text;
mod values;
mod writer;

pub(super) use text::conclusion;
pub use writer::{AnswerFormat, AnswerWriter};
