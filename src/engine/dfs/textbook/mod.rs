//! The searches of the textbooks, as plain recursive code on one thread.
//!
//! They are what other strategies are measured against, so each is exactly the algorithm that its
//! name says: no narrowing first, no rounding, and nothing shared with the tuned searches.

pub(super) mod none;
mod pool;
pub(super) mod range;
