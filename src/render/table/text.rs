//! A table for a terminal.

use std::io::{self, Write};

use super::grid::{Alignment, Grid, Style};
use super::sheet::Sheet;

const STYLE: Style = Style {
    escape: str::to_owned,
    best: |text| format!("*{text}"),
    title: |title, _| title.to_owned(),
    unit: None,
};

pub fn write(out: &mut impl Write, sheet: &Sheet) -> io::Result<()> {
    let rule = |column: Alignment| "-".repeat(column.width);
    let line = |cells: &[String]| cells.join("  ").trim_end().to_owned();
    Grid::new(sheet, &STYLE).write_ruled(out, rule, line)
}
