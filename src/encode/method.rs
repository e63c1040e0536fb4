//! A named way to encode something.

use std::fmt;

/// One way to encode something, as a row in a table of options.
#[derive(Clone, Copy)]
pub struct Method<F> {
    /// The value that selects it in a strategy.
    pub name: &'static str,
    /// One line on how it works.
    pub about: &'static str,
    /// The encoder.
    pub encode: F,
}

impl<F> fmt::Debug for Method<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
