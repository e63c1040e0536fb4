//! The searches of the textbooks, as plain code on one thread.
//!
//! They are what other strategies are measured against, so each is exactly the algorithm that its
//! name says: no narrowing first, no rounding, and no cut shared with the tuned searches.

mod none;
mod pool;
mod range;

pub(super) use none::Exhaustive;
pub(super) use range::Baseline;
