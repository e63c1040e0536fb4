//! A table for a terminal.

use std::io::{self, Write};

use super::grid::{Alignment, Grid};
use super::sheet::Sheet;

pub fn write(out: &mut impl Write, sheet: &Sheet) -> io::Result<()> {
    let rule = |column: Alignment| "-".repeat(column.width);
    let line = |cells: &[String]| cells.join("  ").trim_end().to_owned();
    Grid::new(sheet, str::to_owned).write_ruled(out, rule, line)
}
