//! The bound-pruned depth-first search.
//!
//! [`Prune::Auto`] is a portfolio of searches that take turns, as [`choose`] decides:
//!
//! - [`weights`] tries letters heaviest first. It starts at once, and suits short sums.
//! - [`lattice`] searches along short vectors that keep every linear equation true. It suits many
//!   addends, long words, large bases and systems.
//! - [`columns`] tests low digits, whole columns and ranges. It takes any puzzle.
//! - [`tables`] takes an equation whose addends have one letter each.
//! - [`domains`] propagates, learns and restarts. It suits many solutions, and long divisions.
//! - [`rows`] takes a skeleton multiplication.
//!
//! The searches in [`textbook`] are what those are measured against.

mod backtrack;
mod choose;
mod columns;
mod cost;
mod domains;
mod engines;
mod filter;
mod first_try;
mod harvest;
mod lattice;
mod ordering;
mod outlet;
mod portfolio;
mod prune;
mod rows;
mod run;
mod search;
mod share;
mod tables;
#[cfg(test)]
mod tests;
mod textbook;
mod turns;
mod vector;
mod weights;

pub use engines::{Dfs, Textbook};
pub use ordering::{DigitOrder, LetterOrder};
pub use prune::Prune;
pub(crate) use weights::UniqueSums;
