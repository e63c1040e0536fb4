//! The tables of `inspect`.

mod line;
mod parts;
mod strength;
mod writer;

pub use writer::{Inspection, InspectionTable};
