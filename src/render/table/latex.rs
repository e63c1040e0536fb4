//! A table as a LaTeX `tabular`, with the unit of its times in the header.

use std::io::{self, Write};

use itertools::Itertools;

use super::grid::{Grid, Style};
use super::sheet::{Datum, Sheet};
use crate::render::tex::escape;
use crate::render::units::Unit;

/// A title of more characters is broken, so that it does not widen its column.
const TITLE_LENGTH: usize = 8;

pub fn write(out: &mut impl Write, sheet: &Sheet) -> io::Result<()> {
    let best = |text: &str| format!("\\textbf{{{text}}}");
    let grid = Grid::new(sheet, &Style { escape, best, title, unit: unit(sheet) });
    let sides: String = grid.alignments.iter().map(|it| if it.right { 'r' } else { 'l' }).collect();

    // The outer table keeps the notes with the inner one, without stretching its columns.
    writeln!(
        out,
        "\\begin{{tabular}}{{@{{}}c@{{}}}}\\footnotesize\\setlength{{\\tabcolsep}}{{3pt}}%"
    )?;
    writeln!(out, "\\begin{{tabular}}{{{sides}}}\n\\hline")?;
    writeln!(out, "{} \\\\\n\\hline", grid.header.iter().map(|it| it.trim()).join(" & "))?;
    for row in &grid.rows {
        writeln!(out, "{} \\\\", row.join(" & "))?;
    }
    writeln!(out, "\\hline\n\\end{{tabular}} \\\\")?;

    if grid.notes.is_empty() {
        // An empty row keeps the next table's rule from touching this one's.
        writeln!(out, "\\\\")?;
    } else {
        let notes = grid.notes.join("\n");
        writeln!(out, "\\parbox[t]{{0.9\\linewidth}}{{\\scriptsize\n{notes}}}")?;
    }
    writeln!(out, "\\end{{tabular}}")
}

/// The unit that suits the middle time. All columns share it, so that a row can be read across.
fn unit(sheet: &Sheet) -> Option<Unit> {
    let times = sheet.rows.iter().flatten().filter_map(Datum::seconds).sorted_by(f64::total_cmp);
    times.as_slice().get(times.len() / 2).copied().map(Unit::suiting)
}

fn title(title: &str, unit: Option<Unit>) -> String {
    let fits = |line: &str| line.trim_end().chars().count() <= TITLE_LENGTH;
    let words = title.split_inclusive([' ', ':', '–']).map(str::to_owned);
    let lines =
        words.coalesce(|a, b| if fits(&format!("{a}{b}")) { Ok(a + &b) } else { Err((a, b)) });

    let mut lines = lines.map(|line| escape(line.trim_end())).collect_vec();
    lines.extend(unit.map(|unit| format!("({})", escape(unit.name))));

    match &lines[..] {
        [only] => only.clone(),
        _ => format!("\\begin{{tabular}}[b]{{@{{}}r@{{}}}}{}\\end{{tabular}}", lines.join("\\\\")),
    }
}
