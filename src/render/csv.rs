//! Rows of CSV that a spreadsheet reads as text.

use super::text::printable;

/// Appends a row. A cell that a spreadsheet would run as a formula gets its mark for text.
pub fn push_row<'a>(out: &mut String, cells: impl IntoIterator<Item = &'a str>) {
    for (at, cell) in cells.into_iter().enumerate() {
        let cell = printable(cell);
        let separator = if at > 0 { "," } else { "" };
        let mark = if cell.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };

        // Where the separator is a semicolon, an unquoted one would start a cell of its own.
        let quote = if cell.contains([',', ';', '"']) { "\"" } else { "" };
        let cell = if quote.is_empty() { cell } else { cell.replace('"', "\"\"").into() };

        out.extend([separator, quote, mark, &cell, quote]);
    }
    out.push('\n');
}
