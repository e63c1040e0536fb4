//! Other programs, run without a shell and never for longer than the budget.

mod advice;
mod guard;
mod launch;
mod running;
mod scratch;

pub use launch::Launch;
pub(crate) use running::Process;
pub(crate) use scratch::Scratch;
