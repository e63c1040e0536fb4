//! The integer solutions of a model's linear equations, as a reduced lattice basis.
//!
//! Those solutions, digits or not, are an origin plus any whole combination of some basis vectors
//! (Aardal, Hurkens and Lenstra, 2000). Distinct digits all lie in one [`Sphere`], and the basis is
//! made short and nearly orthogonal under that sphere's distance.
//!
//! Vectors are integers, held exactly in `f64`, so every point of the lattice satisfies the
//! equations. Rounded arithmetic only steers the reduction and sets bounds, with a wide margin.
//! For [`Bounded`], which the encoder uses, it only steers: every bound is proved in integers.

mod balance;
mod basis;
mod bounded;
mod certificate;
mod dual;
mod gram_schmidt;
mod impose;
mod reduce;
mod sphere;
mod tighten;
mod vector;
mod width;

pub(crate) use basis::{Basis, EXTRA_LANES, MARGIN};
pub(crate) use bounded::Bounded;
pub(crate) use reduce::Strength;
pub(crate) use sphere::Sphere;
pub(crate) use tighten::Direction;
pub(crate) use width::{MOST_LANES, with_lanes};
