//! Why one encoding wins: where a formula's clauses come from, and how much they propagate.
//!
//! ```
//! use alphametic::Budget;
//! use alphametic::encode::{Encoding, sum};
//! use alphametic::inspect::Inspector;
//!
//! let mut binary = Encoding::default();
//! binary.sum = Some(sum::BINARY);
//! let inspector = Inspector::new(vec![Encoding::default(), binary]);
//!
//! let puzzle = "DONALD + GERALD = ROBERT".parse()?;
//! let report = inspector.inspect(&puzzle, Budget::default())?.expect("the budget has no end");
//! let refuted = |at: usize| report.profiles[at].as_ref().unwrap().strengths[0].refuted;
//! assert!(refuted(0) > refuted(1));
//! # Ok::<(), alphametic::Error>(())
//! ```

mod draw;
mod inspector;
mod propagator;
mod report;
mod strength;
mod truth;

pub use inspector::Inspector;
pub use report::{Pooled, Profile, Report};
pub use strength::Strength;
