//! Work that ends early, whether by a fault or not.

use std::io;

use crate::budget::End;
use crate::error::Error;

/// Lets `?` pass on both an [`Error`] and the end of a budget.
#[derive(Debug)]
pub(crate) enum Abort {
    Ended(End),
    Failed(Error),
}

impl Abort {
    /// How the search ended, which is an answer, or the fault.
    pub fn into_end(self) -> Result<End, Error> {
        match self {
            Abort::Ended(end) => Ok(end),
            Abort::Failed(error) => Err(error),
        }
    }
}

impl From<End> for Abort {
    fn from(end: End) -> Abort {
        Abort::Ended(end)
    }
}

impl From<Error> for Abort {
    fn from(error: Error) -> Abort {
        Abort::Failed(error)
    }
}

impl From<io::Error> for Abort {
    fn from(error: io::Error) -> Abort {
        Abort::Failed(error.into())
    }
}
