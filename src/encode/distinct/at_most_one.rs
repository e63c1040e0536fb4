//! What an encoding in this folder is.

use crate::cnf::Lit;
use crate::encode::formula::{Formula, Halt};
use crate::encode::method::Method;

/// Requires that at most one of the literals holds. There may be none.
pub type Distinct = Method<fn(&mut Formula, &[Lit]) -> Result<(), Halt>>;
