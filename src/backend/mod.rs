//! SAT solvers: varisat, batsat or CaDiCaL in this process, or a DIMACS program.

mod answer;
mod batsat;
#[cfg(feature = "cadical")]
mod cadical;
pub(crate) mod choice;
pub(crate) mod counters;
mod program;
pub(crate) mod session;
pub(crate) mod varisat;

pub use answer::Answer;
