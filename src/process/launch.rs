//! A program, and the flags that its user gives it.

use std::fmt::Display;
use std::path::Path;

use crate::abort::Abort;
use crate::error::{Error, Result};

/// How to start an outside program.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Launch {
    /// Its name on the `PATH`, or its path.
    pub program: String,
    /// Flags, split at spaces as a shell would, with quotes but with no expansion.
    pub args: String,
}

impl Launch {
    /// `program` with no flags.
    pub fn new(program: impl Into<String>) -> Launch {
        Launch { program: program.into(), args: String::new() }
    }

    pub(crate) fn flags(&self) -> Result<Vec<String>> {
        shell_words::split(&self.args)
            .map_err(|error| Error::Invalid(format!("args={}: {error}", self.args)))
    }

    /// A fault of the program on one puzzle.
    pub(crate) fn fault(&self, what: impl Display) -> Abort {
        Error::Solver(format!("solver `{}`: {what}", self.program)).into()
    }

    /// Whether the program's file name starts with `family`, as `z3-4.13` and `z3.exe` do with `z3`.
    pub(crate) fn is(&self, family: &str) -> bool {
        let name = Path::new(&self.program).file_name().unwrap_or_default();
        name.to_string_lossy().to_lowercase().starts_with(family)
    }
}
