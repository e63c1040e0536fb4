//! Encodings of the product of two digits.
//!
//! To add one, write a file that defines a [`Product`], and name it in [`ALL`].

mod parts;
mod shift;
mod support;
mod table;

pub use parts::{Parts, Product};
pub use shift::SHIFT;
pub use support::SUPPORT;
pub use table::TABLE;

/// The built-in encodings.
pub const ALL: &[Product] = &[SUPPORT, TABLE, SHIFT];
