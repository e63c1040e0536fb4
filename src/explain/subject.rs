//! What steps speak of.

use crate::puzzle::Letter;

/// Something whose value is being worked out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// A letter.
    Letter(Letter),
    /// The carry out of this column, counted from 1 at the right, in the sum that
    /// [`Puzzle::as_sum`](crate::Puzzle::as_sum) gives.
    Carry(usize),
}
