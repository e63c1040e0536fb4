//! JSON objects and arrays of puzzles, on one line or laid out over several.

use std::collections::VecDeque;

use serde_json::value::RawValue;

use super::fault::{SPOILED, fault};
use super::fields;
use super::members::{Members, as_cell};
use crate::document::entry::Entry;
use crate::document::typography::is_relation;
use crate::limits;

/// Whether a line starts an object, or an array of objects or of equations. A list of words is
/// LeetCode's.
pub(super) fn starts(line: &str) -> bool {
    let first_item = line.strip_prefix('[').map_or("", str::trim_start);
    let first_string = first_item.strip_prefix('"').and_then(|rest| rest.split('"').next());
    line.starts_with('{')
        || first_item.starts_with('{')
        || first_string.is_some_and(|it| it.contains(is_relation))
}

/// The lines of one object or array.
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
        let is_next_record = line.starts_with('{') && !self.text.starts_with('[');
        !self.laid_out && (is_next_record || line.is_empty())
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

        let text = self.text.trim_end_matches(['\n', ',']);
        if !text.starts_with('[') {
            return read_object(self.line, text, entries);
        }

        let items: Vec<&RawValue> = match serde_json::from_str(text) {
            Ok(items) => items,
            Err(error) => return entries.push_back(not_whole(self.line, "array", &error)),
        };

        // In `["A + B = C", 8]`, the number may be a rule for the puzzle beside it.
        if !items.iter().all(|item| item.get().starts_with(['"', '{'])) {
            let message = "expected only equations and objects in this JSON array; write a puzzle with its rules as {\"puzzle\": \"A + B = C\", \"base\": 8}";
            return entries.push_back(fault(self.line, message));
        }

        for item in items {
            if item.get().starts_with('"') {
                fields::read(self.line, [("puzzle", as_cell(item))].into_iter(), entries);
            } else {
                read_object(self.line, item.get(), entries);
            }
        }
    }
}

fn read_object(line: usize, text: &str, entries: &mut VecDeque<Entry>) {
    match serde_json::from_str(text) {
        Ok(Members(members)) => {
            let cells = members.iter().map(|(name, value)| (&**name, as_cell(value)));
            fields::read(line, cells, entries)
        }
        Err(error) => entries.push_back(not_whole(line, "object", &error)),
    }
}

fn not_whole(line: usize, what: &str, error: &serde_json::Error) -> Entry {
    let cause = error.to_string().replace(" at line 1 ", " at ");
    fault(line, &format!("expected one whole JSON {what}: {cause}"))
}
