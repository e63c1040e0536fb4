//! Encodings of one column: small integers that add up to zero.
//!
//! To add one, write a file that defines a [`Sum`], and name it in [`ALL`]. One from outside
//! the crate has the same tools: [`Folder`], the views and ranges of a [`Formula`](super::Formula),
//! and its base.

mod adders;
mod binary;
mod direct;
mod equation;
mod fold;
mod mdd;
mod network;
mod order;
mod pb;
mod radix;
mod residue;
mod support;
mod totalizer;

pub use binary::BINARY;
pub use direct::{DIRECT, implies_third};
pub use equation::{Sum, lookup};
pub use fold::{Folder, Triple};
pub use mdd::MDD;
pub use network::NETWORK;
pub use order::{ORDER, bounds_third};
pub use pb::PB;
pub(super) use pb::whole_equation;
pub use radix::RADIX;
pub use residue::{RESIDUE, congruence};
pub use support::SUPPORT;
pub use totalizer::TOTALIZER;

/// The built-in encodings.
pub const ALL: &[Sum] =
    &[DIRECT, SUPPORT, ORDER, TOTALIZER, RADIX, BINARY, RESIDUE, MDD, NETWORK, PB];
