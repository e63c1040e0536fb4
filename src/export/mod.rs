//! A model in the languages of other solvers, one format a file.
//!
//! Every format is written from one [`Flat`] program, so they all mean the same.
//!
//! ```
//! use alphametic::export::{Flat, Format, Formulation};
//!
//! let puzzle = "A + A = B".parse()?;
//! let mut text = Vec::new();
//! Format::SmtLib.write(&Flat::of(&puzzle, Formulation::Weights)?, &mut text)?;
//! assert!(String::from_utf8_lossy(&text).contains("(assert (= (* 2 A) B))"));
//! # Ok::<(), alphametic::Error>(())
//! ```

mod arithmetic;
mod flat;
mod flatten;
mod format;
pub(crate) mod json;
pub(crate) mod minizinc;
pub(crate) mod opb;
pub(crate) mod smtlib;

pub use flat::Flat;
pub(crate) use flat::Integers;
pub use flatten::Formulation;
pub use format::Format;
