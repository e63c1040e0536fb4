//! Puzzles that come as data: JSON, CSV and Markdown tables with a `puzzle` column, and LeetCode's lists.

mod fault;
mod fields;
mod json;
mod leetcode;
mod markdown;
mod members;
mod origin_fields;
mod rule_names;
mod rule_values;
mod table;

use std::collections::VecDeque;

use json::Object;
use leetcode::LeetCode;
use markdown::Markdown;
use table::Table;

use super::entry::Entry;
use super::typography::trim;

#[derive(Default)]
pub(super) struct Records {
    /// A JSON object that has not ended yet.
    object: Option<Object>,
    table: Option<Box<Table>>,
    markdown: Option<Markdown>,
    leetcode: LeetCode,
}

impl Records {
    /// Whether the next line is data only if it looks like data.
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.object.is_none()
            && self.table.is_none()
            && self.markdown.is_none()
            && self.leetcode.is_idle()
    }

    /// Reads a line if it is data, and says whether it was.
    pub fn read(&mut self, number: usize, line: &str, entries: &mut VecDeque<Entry>) -> bool {
        let text = trim(line);
        if self.object.as_ref().is_some_and(|object| object.is_cut_off_by(line)) {
            self.finish_object(entries);
        }
        if self.table.as_ref().is_some_and(|table| table.is_over_at(text)) {
            self.finish_table(entries);
        }

        let in_cell = self.table.as_ref().is_some_and(|table| table.is_in_cell());
        if !in_cell && self.object.is_none() && self.read_markdown(number, text, entries) {
            return true;
        }
        // Between these, an array is read item by item, so it may be of any length.
        if self.is_idle() && matches!(text, "[" | "]") {
            return true;
        }
        if !in_cell && (self.object.is_some() || json::starts(text)) {
            self.leetcode.finish(entries);
            if self.object.get_or_insert_with(|| Object::new(number)).push(text) {
                self.finish_object(entries);
            }
            return true;
        }

        if !in_cell && table::names_separator(text) {
            return true;
        }
        if !in_cell && let Some(table) = Table::from_header(text) {
            self.leetcode.finish(entries);
            self.table = Some(Box::new(table));
            return true;
        }
        if self.is_idle()
            && let Some(table) = Table::from_open_quote(text)
        {
            self.table = Some(Box::new(table));
        }

        match &mut self.table {
            Some(table) => {
                table.read(number, line, entries);
                true
            }
            None => self.leetcode.read(number, text, entries),
        }
    }

    /// Reads a line if it starts a Markdown table or goes on with one.
    fn read_markdown(&mut self, number: usize, text: &str, entries: &mut VecDeque<Entry>) -> bool {
        match self.markdown.as_ref().filter(|_| markdown::is_row(text)) {
            Some(table) => table.read(number, text, entries),
            None => self.markdown = Markdown::from_header(text),
        }
        self.markdown.is_some()
    }

    /// Notes that a line was lost, so that the record which it was in is not read without it.
    pub fn spoil(&mut self) {
        self.object.iter_mut().for_each(Object::spoil);
        self.table.iter_mut().for_each(|table| table.spoil());
        self.leetcode = LeetCode::default();
    }

    pub fn finish(&mut self, entries: &mut VecDeque<Entry>) {
        self.finish_object(entries);
        self.finish_table(entries);
        self.leetcode.finish(entries);
    }

    fn finish_object(&mut self, entries: &mut VecDeque<Entry>) {
        self.object.take().into_iter().for_each(|object| object.read(entries));
    }

    fn finish_table(&mut self, entries: &mut VecDeque<Entry>) {
        entries.extend(self.table.take().and_then(|table| table.unclosed()));
    }
}
