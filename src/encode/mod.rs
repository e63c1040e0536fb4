//! A [`Model`](crate::Model) as clauses.
//!
//! Each letter has one variable for each digit. Every constraint becomes linear equations over
//! small integers, one for each column, joined by carries. Three choices are pluggable: how such
//! an equation becomes clauses ([`sum`]), how at most one of some literals holds ([`distinct`]),
//! and how two digits are multiplied ([`product`]). The linear equations can also be stated along
//! their [`Lattice`].

mod arithmetic;
pub(crate) mod auto;
mod build;
mod columns;
pub mod dimacs;
pub mod distinct;
mod encoded;
mod encoding;
mod formula;
mod functions;
mod int;
mod lattice;
mod letters;
mod method;
mod part;
mod power;
pub mod product;
pub mod sum;
mod views;

pub use encoded::Encoded;
pub use encoding::Encoding;
pub use formula::{Formula, Halt};
pub use int::Int;
pub use lattice::Lattice;
pub use method::Method;
pub use part::{Part, Size};
