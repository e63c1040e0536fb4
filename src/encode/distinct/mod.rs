//! Encodings of "at most one of these literals holds".
//!
//! To add one, write a file that defines a [`Distinct`], and name it in [`ALL`].

mod at_most_one;
mod bimander;
mod binary;
mod commander;
mod pairwise;
mod product;
mod sequential;

pub use at_most_one::Distinct;
pub use bimander::BIMANDER;
pub use binary::BINARY;
pub use commander::COMMANDER;
pub use pairwise::PAIRWISE;
pub use product::PRODUCT;
pub use sequential::SEQUENTIAL;

/// The built-in encodings.
pub const ALL: &[Distinct] = &[PAIRWISE, SEQUENTIAL, COMMANDER, PRODUCT, BIMANDER, BINARY];
