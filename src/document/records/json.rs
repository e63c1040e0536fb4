//! JSON objects, on one line or laid out over several.

use std::collections::VecDeque;

use super::fault::{SPOILED, fault};
use super::fields;
use super::members::{Members, as_cell};
use crate::document::entry::Entry;
use crate::limits;

/// The lines of one object.
pub(super) struct Object {
    line: usize,
    text: String,
    /// Brackets that are still open.
    depth: usize,
    /// Its first line is only the opening brace.
    laid_out: bool,
    spoiled: bool,
}

impl Object {
    pub fn new(line: usize) -> Object {
        Object { line, text: String::new(), depth: 0, laid_out: false, spoiled: false }
    }

    /// Takes a line, and says whether the object ends with it.
    pub fn push(&mut self, line: &str) -> bool {
        let first = self.depth == 0;
        self.laid_out |= first && line == "{";
        self.count_brackets(line);

        self.spoiled |= self.text.len() + line.len() > limits::PUZZLE_BYTES;
        if !self.spoiled {
            self.text.extend([line, "\n"]);
        }

        // A line that stops anywhere else was cut short, and the next is a record of its own.
        self.depth == 0 || (first && !line.ends_with(['{', '[', ',']))
    }

    /// Whether `line` starts the next record of a file of JSON lines, or follows its end.
    pub fn is_cut_off_by(&self, line: &str) -> bool {
        !self.laid_out && (line.starts_with('{') || line.is_empty())
    }

    pub fn spoil(&mut self) {
        self.spoiled = true;
    }

    /// No string of JSON spans lines, so each line starts outside one.
    fn count_brackets(&mut self, line: &str) {
        let mut in_string = false;
        let mut bytes = line.bytes();
        while let Some(byte) = bytes.next() {
            match byte {
                b'"' => in_string = !in_string,
                b'\\' => _ = bytes.next(),
                b'{' | b'[' if !in_string => self.depth += 1,
                b'}' | b']' if !in_string => self.depth = self.depth.saturating_sub(1),
                _ => {}
            }
        }
    }

    pub fn read(self, entries: &mut VecDeque<Entry>) {
        if self.spoiled {
            return entries.push_back(fault(self.line, SPOILED));
        }

        match serde_json::from_str(self.text.trim_end_matches(['\n', ','])) {
            Ok(Members(members)) => {
                let cells = members.iter().map(|(name, value)| (&**name, as_cell(value)));
                fields::read(self.line, cells, entries)
            }
            Err(error) => {
                let cause = error.to_string().replace(" at line 1 ", " at ");
                entries.push_back(fault(
                    self.line,
                    &format!("expected one whole JSON object: {cause}"),
                ))
            }
        }
    }
}
