//! A table in Markdown.

use std::io::{self, Write};

use super::grid::{Alignment, Grid, Style};
use super::sheet::Sheet;

/// What Markdown, or a common extension of it, would take for markup.
const SPECIAL: &str = "\\`*_[]<>|&~$^";

const STYLE: Style = Style {
    escape,
    best: |text| format!("**{text}**"),
    title: |title, _| escape(title),
    unit: None,
};

pub fn write(out: &mut impl Write, sheet: &Sheet) -> io::Result<()> {
    let line = |cells: &[String]| format!("| {} |", cells.join(" | "));
    Grid::new(sheet, &STYLE).write_ruled(out, rule, line)
}

fn rule(column: Alignment) -> String {
    // A colon alone is no rule, so there is always a dash.
    let dashes = column.width.saturating_sub(1).max(1);
    "-".repeat(dashes) + if column.right { ":" } else { "-" }
}

fn escape(text: &str) -> String {
    text.chars().flat_map(|c| SPECIAL.contains(c).then_some('\\').into_iter().chain([c])).collect()
}
