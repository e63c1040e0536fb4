//! Encodings of the product of two digits.
//!
//! To add one, write a file that defines a [`Product`], and name it in [`ALL`].

mod parts;
mod shift;
mod table;

pub use parts::{Parts, Product};
pub use shift::SHIFT;
pub use table::TABLE;

/// The built-in encodings.
pub const ALL: &[Product] = &[TABLE, SHIFT];
