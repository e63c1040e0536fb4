//! Tables as text, Markdown, CSV, LaTeX or JSON. In each, a cell stays text.

use std::borrow::Cow;
use std::io::{self, Write};

use alphametic::compare::Bound;
use clap::ValueEnum;
use itertools::Itertools;
use serde_json::Value;
use unicode_width::UnicodeWidthStr;

use super::answer::json;
use super::layout::pad;
use super::terminal::{figures, printable, shortened, time};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum TableFormat {
    Text,
    #[value(alias = "md")]
    Markdown,
    Csv,
    #[value(alias = "tex")]
    Latex,
    /// One JSON object a line
    Json,
}

pub enum Cell {
    Text(String),
    /// Text that people see only at the top of its run of rows, and shortened.
    Heading(String, bool),
    Count(u64),
    Seconds(f64),
    Ratio(f64, Bound),
    /// A time that is not known, because the time limit cut it off.
    Unsolved,
    /// A value for programs, which people find in a note or in another cell.
    Hidden(Value),
    Empty,
}

/// A column's title for people, and its key for programs.
pub type Column = (Cow<'static, str>, &'static str);

pub struct Table {
    pub columns: Vec<Column>,
    pub rows: Vec<Vec<Cell>>,
    /// Sentences without which a person would misread the table.
    pub notes: Vec<String>,
}

impl Cell {
    fn shown(&self) -> String {
        match self {
            Cell::Text(text) => printable(text).into_owned(),
            Cell::Heading(text, true) => printable(&shortened(text, 44)).into_owned(),
            Cell::Count(count) => count.to_string(),
            Cell::Seconds(seconds) => time(*seconds),
            Cell::Ratio(ratio, bound) => format!("{}{}×", mark(*bound), figures(*ratio)),
            Cell::Unsolved => "unsolved".into(),
            Cell::Heading(..) | Cell::Hidden(_) | Cell::Empty => String::new(),
        }
    }

    fn value(&self) -> Value {
        match self {
            Cell::Text(text) | Cell::Heading(text, _) => text.as_str().into(),
            Cell::Count(count) => (*count).into(),
            Cell::Seconds(number) | Cell::Ratio(number, _) => (*number).into(),
            Cell::Hidden(value) => value.clone(),
            Cell::Unsolved | Cell::Empty => Value::Null,
        }
    }
}

/// What stands before a ratio to show that it is not the true one.
fn mark(bound: Bound) -> &'static str {
    match bound {
        Bound::Exact => "",
        Bound::AtMost => "<",
        Bound::AtLeast => ">",
        Bound::Neither => "~",
    }
}

/// Appends a CSV row. A cell that a spreadsheet would run as a formula gets its mark for text.
pub fn csv_line<'a>(out: &mut String, cells: impl IntoIterator<Item = &'a str>) {
    for (at, cell) in cells.into_iter().enumerate() {
        let cell = printable(cell);
        let formula = cell.trim_start().starts_with(['=', '+', '-', '@']);
        // Where the separator is a semicolon, an unquoted one would start a cell of its own.
        let quote = if cell.contains([',', ';', '"']) { "\"" } else { "" };
        let cell = if quote.is_empty() { cell } else { cell.replace('"', "\"\"").into() };
        for part in
            [if at > 0 { "," } else { "" }, quote, if formula { "'" } else { "" }, &cell, quote]
        {
            out.push_str(part);
        }
    }
    out.push('\n');
}

impl Table {
    pub fn write(&self, out: &mut impl Write, format: TableFormat) -> io::Result<()> {
        let keys = self.columns.iter().map(|column| column.1);
        match format {
            TableFormat::Json => self.rows.iter().try_for_each(|row| {
                let object: Value =
                    keys.clone().zip(row).map(|(key, cell)| (key, cell.value())).collect();
                writeln!(out, "{}", json(&object))
            }),
            TableFormat::Csv => {
                let mut text = String::new();
                csv_line(&mut text, keys);
                for row in &self.rows {
                    let raw = |value: Value| {
                        value.as_str().map_or_else(
                            || if value.is_null() { String::new() } else { value.to_string() },
                            str::to_owned,
                        )
                    };
                    csv_line(
                        &mut text,
                        row.iter()
                            .map(Cell::value)
                            .map(raw)
                            .collect_vec()
                            .iter()
                            .map(String::as_str),
                    );
                }
                out.write_all(text.as_bytes())
            }
            TableFormat::Text => {
                let (rows, rule) = self.aligned(str::to_owned, |width, _| "-".repeat(width));
                with_rule(&rows, &rule)
                    .try_for_each(|row| writeln!(out, "{}", row.join("  ").trim_end()))?;
                self.write_notes(out, str::to_owned)
            }
            TableFormat::Markdown => {
                let (rows, rule) = self.aligned(markdown, |width, right| {
                    "-".repeat(width.max(2) - 1) + if right { ":" } else { "-" }
                });
                with_rule(&rows, &rule)
                    .try_for_each(|row| writeln!(out, "| {} |", row.join(" | ")))?;
                self.write_notes(out, markdown)
            }
            TableFormat::Latex => {
                let (rows, sides) =
                    self.aligned(latex, |_, right| if right { "r" } else { "l" }.into());
                writeln!(out, "\\begin{{tabular}}{{{}}}\n\\hline", sides.concat())?;
                for (at, row) in rows.iter().enumerate() {
                    writeln!(
                        out,
                        "{} \\\\{}",
                        row.join(" & "),
                        if at == 0 { "\n\\hline" } else { "" }
                    )?;
                }
                writeln!(out, "\\hline")?;

                // Inside the table, the notes go wherever it is pasted.
                for note in &self.notes {
                    let span = format!("\\multicolumn{{{}}}{{p{{0.9\\linewidth}}}}", sides.len());
                    writeln!(out, "{span}{{\\footnotesize {}}} \\\\", latex(&printable(note)))?;
                }
                writeln!(out, "\\end{{tabular}}")
            }
        }
    }

    fn write_notes(&self, out: &mut impl Write, escape: fn(&str) -> String) -> io::Result<()> {
        if !self.notes.is_empty() {
            writeln!(out)?;
        }
        self.notes.iter().try_for_each(|note| writeln!(out, "{}", escape(&printable(note))))
    }

    /// The header and the rows, escaped and padded, and a `rule` made from each column's width and
    /// whether it holds numbers. Columns that are empty are left out.
    fn aligned(
        &self,
        escape: fn(&str) -> String,
        rule: fn(usize, bool) -> String,
    ) -> (Vec<Vec<String>>, Vec<String>) {
        let (mut rows, mut rules) = (vec![Vec::new(); self.rows.len() + 1], Vec::new());
        for (at, column) in self.columns.iter().enumerate() {
            let cells = self.rows.iter().map(|row| &row[at]);
            if cells.clone().all(|cell| matches!(cell, Cell::Hidden(_) | Cell::Empty)) {
                continue;
            }
            let right =
                !cells.clone().any(|cell| matches!(cell, Cell::Text(_) | Cell::Heading(..)));
            let texts = std::iter::once(printable(&column.0).into_owned())
                .chain(cells.map(Cell::shown))
                .map(|text| escape(&text))
                .collect_vec();
            let width = texts.iter().map(|text| text.width()).max().unwrap_or(0).min(200);
            for (row, text) in rows.iter_mut().zip(texts) {
                row.push(if right {
                    pad(&text, width) + &text
                } else {
                    format!("{text}{}", pad(&text, width))
                });
            }
            rules.push(rule(width, right));
        }
        (rows, rules)
    }
}

fn with_rule<'a>(
    rows: &'a [Vec<String>],
    rule: &'a Vec<String>,
) -> impl Iterator<Item = &'a Vec<String>> {
    rows[..1].iter().chain([rule]).chain(&rows[1..])
}

fn markdown(text: &str) -> String {
    text.chars()
        .flat_map(|c| "\\`*_[]<>|&~$^".contains(c).then_some('\\').into_iter().chain([c]))
        .collect()
}

fn latex(text: &str) -> String {
    let escape = |c: char| match c {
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
    text.chars().map(escape).collect()
}
