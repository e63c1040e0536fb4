//! A table as a LaTeX `tabular`.

use std::io::{self, Write};

use super::grid::Grid;
use super::sheet::Sheet;

pub fn write(out: &mut impl Write, sheet: &Sheet) -> io::Result<()> {
    let grid = Grid::new(sheet, escape);
    let sides: String = grid.alignments.iter().map(|it| if it.right { 'r' } else { 'l' }).collect();

    writeln!(out, "\\begin{{tabular}}{{{sides}}}\n\\hline")?;
    writeln!(out, "{} \\\\\n\\hline", grid.header.join(" & "))?;
    for row in &grid.rows {
        writeln!(out, "{} \\\\", row.join(" & "))?;
    }
    writeln!(out, "\\hline")?;

    // Inside the table, the notes go wherever it is pasted.
    let span = format!("\\multicolumn{{{}}}{{p{{0.9\\linewidth}}}}", sides.len());
    for note in &grid.notes {
        writeln!(out, "{span}{{\\footnotesize {note}}} \\\\")?;
    }
    writeln!(out, "\\end{{tabular}}")
}

fn escape(text: &str) -> String {
    let escaped = |c: char| match c {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{c}"),
        // In braces, these cannot be read as an argument of the line break before them.
        '[' | '*' => format!("{{{c}}}"),
        '<' | '>' | '|' => format!("${c}$"),
        '\\' => "\\textbackslash{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '~' => "\\textasciitilde{}".into(),
        'µ' => "$\\mu$".into(),
        '×' => "$\\times$".into(),
        '…' => "\\ldots{}".into(),
        c => c.into(),
    };
    text.chars().map(escaped).collect()
}
