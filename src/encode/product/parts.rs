//! What an encoding in this folder is.

use crate::encode::formula::{Formula, Halt};
use crate::encode::int::Int;
use crate::encode::method::Method;

/// Integers, each with how many columns up it goes, that add up to a product.
pub type Parts = Vec<(usize, Int)>;

/// Multiplies two small integers, which may be negative or the same variable, in a base.
pub type Product = Method<fn(&mut Formula, Int, Int, i64) -> Result<Parts, Halt>>;
