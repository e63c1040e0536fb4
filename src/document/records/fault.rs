//! Records that cannot be read.

use crate::document::entry::Entry;
use crate::error::Error;

/// The fault of the record that starts on the line `number`.
pub(super) fn fault(number: usize, message: &str) -> Entry {
    Entry::Fault(Error::Invalid(format!("line {number}: {message}")))
}

/// Why a record is refused that lost a line or grew past the limit.
pub(super) const SPOILED: &str =
    "the record that starts here is too long, or has a line that cannot be read";
