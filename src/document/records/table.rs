//! CSV. Lines are fed to the parser of the `csv` crate one by one, so that a row from a pipe is
//! answered as soon as it is whole.

use std::collections::VecDeque;

use csv_core::{ReadRecordResult, ReaderBuilder};
use itertools::Itertools;

use super::fault::{SPOILED, fault};
use super::fields;
use crate::document::comment::is_comment;
use crate::document::entry::Entry;
use crate::document::typography::{is_relation, trim};
use crate::limits;

const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];
/// The longest line that is tried as a header.
const HEADER_BYTES: usize = 10_000;

pub(super) struct Table {
    parser: csv_core::Reader,
    delimiter: char,
    header: Vec<String>,
    /// There is no header: the table is one quoted cell of several lines, amid text.
    one_cell: bool,
    row: Row,
}

/// The row being read.
#[derive(Default)]
struct Row {
    /// Its first line, once it has begun.
    line: Option<usize>,
    /// Its cells one after the other, and where each ends.
    bytes: Vec<u8>,
    ends: Vec<usize>,
    size: usize,
    quotes: usize,
    spoiled: bool,
}

/// Whether the line is Excel's `sep=;`.
pub(super) fn names_separator(text: &str) -> bool {
    matches!(text.strip_prefix("sep="), Some("," | ";" | "|" | ""))
}

impl Table {
    fn new(delimiter: u8, header: Vec<String>) -> Table {
        let parser = ReaderBuilder::new().delimiter(delimiter).build();
        Table { parser, delimiter: delimiter.into(), header, one_cell: false, row: Row::default() }
    }

    pub fn from_header(line: &str) -> Option<Table> {
        if line.len() > HEADER_BYTES
            || line.contains('=')
            || !line.to_lowercase().contains("puzzle")
        {
            return None;
        }

        DELIMITERS.into_iter().find_map(|delimiter| {
            let mut table = Table::new(delimiter, Vec::new());
            table.feed(line).then_some(())?;
            table.header = std::mem::take(&mut table.row).cells();

            let named = table.header.iter().filter(|name| !name.is_empty()).count();
            (named > 1 && table.puzzle_column().is_some()).then_some(table)
        })
    }

    /// A table for the cell that `line` opens and does not close.
    pub fn from_open_quote(line: &str) -> Option<Table> {
        let opens = line.starts_with('"') && line.matches('"').count() == 1;
        opens.then(|| Table { one_cell: true, ..Table::new(b',', vec!["puzzle".into()]) })
    }

    pub fn is_in_cell(&self) -> bool {
        self.row.line.is_some()
    }

    /// Whether the table has ended before this line.
    pub fn is_over_at(&self, text: &str) -> bool {
        self.one_cell && (!self.is_in_cell() || text.is_empty())
    }

    pub fn spoil(&mut self) {
        self.row.spoiled = self.is_in_cell();
    }

    /// The fault of a row that never ended.
    pub fn unclosed(&self) -> Option<Entry> {
        self.row.line.map(|line| fault(line, "a quote opens in this row and is never closed"))
    }

    pub fn read(&mut self, number: usize, line: &str, entries: &mut VecDeque<Entry>) {
        if !self.is_in_cell() && self.is_blank_or_comment(trim(line)) {
            return;
        }
        let start = *self.row.line.get_or_insert(number);
        if !self.feed(if self.one_cell && start == number { line.trim_start() } else { line }) {
            return;
        }

        let row = std::mem::take(&mut self.row);
        if row.spoiled {
            entries.push_back(fault(start, SPOILED));
        } else if start < number && row.quotes % 2 == 1 {
            let message = format!(
                "a stray quote runs this row into line {number}; write a quote inside a cell twice"
            );
            entries.push_back(fault(start, &message));
        } else {
            self.read_row(start, row.cells(), entries);
        }
    }

    /// An id such as `#1` starts as a comment does, so a comment with a separator must read as prose:
    /// a space before the separator and after it, and no equation.
    fn is_blank_or_comment(&self, text: &str) -> bool {
        let is_prose = |(first, later): (&str, &str)| {
            first.contains(' ')
                && later.starts_with(' ')
                && !later.contains(|c| is_relation(c) || "\"+".contains(c))
        };
        let comment = is_comment(text) && text.split_once(self.delimiter).is_none_or(is_prose);
        text.is_empty() || comment || text.starts_with("```")
    }

    fn puzzle_column(&self) -> Option<usize> {
        self.header.iter().position(|name| name.eq_ignore_ascii_case("puzzle"))
    }

    fn read_row(&self, number: usize, cells: Vec<String>, entries: &mut VecDeque<Entry>) {
        let cell = |name: &str| {
            let at = self.header.iter().position(|column| column == name)?;
            cells.get(at).map(String::as_str)
        };
        // `solve --all` repeats the puzzle on the row of each solution.
        let repeated = cell("status") == Some("solution") && cell("rules") == Some("");
        let commented = self.puzzle_column() == Some(0) && is_comment(&cells[0]);
        if repeated || commented || cells.iter().all(String::is_empty) {
            return;
        }

        // Columns without a name at the end are a spreadsheet's padding.
        let columns = self.header.iter().rposition(|name| !name.is_empty()).map_or(0, |at| at + 1);
        if cells.iter().skip(columns).any(|cell| !cell.is_empty()) {
            let message = format!(
                "this row has more cells than the {columns} that the header names; put double quotes around a cell that holds the separator"
            );
            return entries.push_back(fault(number, &message));
        }
        fields::read(number, self.header.iter().map(String::as_str).zip(cells), entries);
    }

    /// Parses a line, and says whether it ends a row.
    fn feed(&mut self, line: &str) -> bool {
        let row = &mut self.row;
        row.size += line.len() + 1;
        row.quotes += line.matches('"').count();
        row.spoiled |= row.size > limits::PUZZLE_BYTES + 1;

        let mut output = [0; 1024];
        let mut ends = [0; 32];
        for mut input in [line.as_bytes(), b"\n"] {
            while !input.is_empty() {
                let (result, read, written, ended) =
                    self.parser.read_record(input, &mut output, &mut ends);
                input = &input[read..];
                if !row.spoiled {
                    row.bytes.extend(&output[..written]);
                    row.ends.extend(&ends[..ended]);
                }
                if result == ReadRecordResult::Record {
                    return true;
                }
            }
        }
        false
    }
}

impl Row {
    /// The cells, without spaces around those of one line. In a layout, spaces matter.
    fn cells(&self) -> Vec<String> {
        let bounds = [0].iter().chain(&self.ends).tuple_windows();
        let cell = |(&start, &end): (&usize, &usize)| {
            let text = String::from_utf8_lossy(&self.bytes[start..end]);
            if text.contains('\n') { text.into_owned() } else { trim(&text).to_owned() }
        };
        bounds.map(cell).collect()
    }
}
