//! A puzzle as the engines see it: domains for the letters, and integer constraints.
//!
//! Fractions are cleared, and everything linear is folded into columns. What is left over is a
//! small graph of operations, which [`Model::is_linear`] puzzles do not have.

mod breach;
mod build;
mod calls;
mod exponents;
mod form;
mod graph;
mod interval;
pub(crate) mod lattice;
mod lower;
mod lowering;
mod narrow;
mod number;
mod obstacle;
mod operation;
mod powers;
mod primitive;
mod problem;
mod roots;
mod size;
mod weights;

pub use form::{Form, Term};
pub use graph::{FormId, Node, NodeId, Visit};
pub use interval::Interval;
pub(crate) use narrow::share_out;
pub(crate) use number::{Number, with_number};
pub use operation::Operation;
pub use primitive::Primitive;
pub use problem::{Constraint, Model, Unknown};
pub(crate) use weights::Weights;
