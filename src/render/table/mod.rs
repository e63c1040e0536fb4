//! Tables, one format a file. In each, a cell stays text.

mod csv;
mod format;
mod grid;
mod json;
mod latex;
mod markdown;
mod sheet;
mod text;

pub use format::TableFormat;
pub(super) use sheet::{Datum, Field, Sheet};
