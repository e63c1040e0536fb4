//! A Markdown table with a `puzzle` column.

use std::collections::VecDeque;

use super::fault::fault;
use super::fields;
use crate::document::entry::Entry;

/// How a cell is broken into lines. As text, `<br>` would be two comparisons and a word.
const BREAKS: [&str; 6] = ["<br>", "<br/>", "<br />", "<BR>", "<BR/>", "<BR />"];

pub(super) struct Markdown {
    header: Vec<String>,
}

impl Markdown {
    pub fn from_header(line: &str) -> Option<Markdown> {
        let name = |cell: String| cell.trim_matches('*').to_owned();
        let header: Vec<_> = is_row(line).then(|| cells(line))?.into_iter().map(name).collect();
        let has_puzzles = header.iter().any(|name| name.eq_ignore_ascii_case("puzzle"));
        has_puzzles.then_some(Markdown { header })
    }

    pub fn read(&self, number: usize, line: &str, entries: &mut VecDeque<Entry>) {
        if line.chars().all(|c| "|-: ".contains(c)) {
            return;
        }

        let cells = cells(line);
        if cells.len() > self.header.len() {
            let message = "this row has more cells than the header; write a `|` in a cell as `\\|`";
            return entries.push_back(fault(number, message));
        }
        fields::read(number, self.header.iter().map(String::as_str).zip(cells), entries);
    }
}

pub(super) fn is_row(line: &str) -> bool {
    line.starts_with('|')
}

/// The cells of a row, without the backslashes that escape punctuation.
fn cells(row: &str) -> Vec<String> {
    let mut cells = Vec::new();
    let mut cell = String::new();
    let mut chars = row.chars().skip(1).peekable();
    while let Some(c) = chars.next() {
        match c {
            '|' => cells.push(std::mem::take(&mut cell)),
            '\\' => cell.push(chars.next_if(char::is_ascii_punctuation).unwrap_or(c)),
            _ => cell.push(c),
        }
    }

    cells.extend(Some(cell).filter(|last| !last.is_empty()));
    cells.iter().map(|cell| with_line_ends(cell.trim().trim_matches('`'))).collect()
}

fn with_line_ends(cell: &str) -> String {
    BREAKS.iter().fold(cell.to_owned(), |cell, tag| cell.replace(tag, "\n"))
}
