//! SAT solvers: varisat in this process, or a DIMACS program.

mod answer;
pub(crate) mod builtin;
pub(crate) mod program;
pub(crate) mod session;

pub use answer::Answer;
