//! The formats of tables.

use std::io::{self, Write};

use super::sheet::Sheet;
use super::{csv, json, latex, markdown, text};

/// The form of a table. Those for people have notes; CSV and JSON have unrounded values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum TableFormat {
    /// Aligned columns for a terminal
    #[cfg_attr(feature = "cli", value(help = None))]
    Text,
    /// A table with pipes
    #[cfg_attr(feature = "cli", value(help = None, alias = "md"))]
    Markdown,
    /// A header of keys, and the rows
    #[cfg_attr(feature = "cli", value(help = None))]
    Csv,
    /// A `tabular` that needs no package
    #[cfg_attr(feature = "cli", value(help = None, alias = "tex"))]
    Latex,
    /// One JSON object a line
    Json,
}

impl TableFormat {
    pub(crate) fn is_for_programs(self) -> bool {
        matches!(self, TableFormat::Csv | TableFormat::Json)
    }

    pub(crate) fn write(self, out: &mut impl Write, sheet: &Sheet) -> io::Result<()> {
        match self {
            TableFormat::Text => text::write(out, sheet),
            TableFormat::Markdown => markdown::write(out, sheet),
            TableFormat::Csv => csv::write(out, sheet),
            TableFormat::Latex => latex::write(out, sheet),
            TableFormat::Json => json::write(out, sheet),
        }
    }
}
