//! The named fields of a record, from JSON or CSV, as a puzzle with its rules.
//!
//! A field that names a rule is applied, one that may name a rule is refused, and the rest, such as
//! ids, notes and earlier results, are passed over.

use std::collections::VecDeque;

use unicode_normalization::UnicodeNormalization;

use super::fault::fault;
use super::rule_values::Settings;
use crate::document::decoration::undecorate;
use crate::document::entry::Entry;
use crate::document::source::Source;
use crate::document::text::{self, Text};
use crate::error::Result;

#[derive(Default)]
struct Record {
    puzzle: Option<String>,
    words: Option<String>,
    result: Option<String>,
    settings: Settings,
    /// It names the engine that ran, as only this program's own records do.
    has_engine: bool,
}

/// Reads the record that starts on the line `number`.
pub(super) fn read<'a>(
    number: usize,
    fields: impl Iterator<Item = (&'a str, String)>,
    entries: &mut VecDeque<Entry>,
) {
    let mut record = Record::default();
    let mut filled = fields.filter(|(_, value)| !value.is_empty());
    let text =
        filled.try_for_each(|(name, value)| record.set(name, value)).and_then(|()| record.text());

    let entry = match text.map(|text| source(number, &text, entries)) {
        Ok(Ok(mut source)) => {
            source.saved = record.has_engine || record.settings.is_complete();
            source.rules = record.settings.into_rules().map(Box::new);
            Entry::Puzzle(source)
        }
        Ok(Err(error)) => Entry::Fault(error),
        Err(message) => fault(number, &message),
    };
    entries.push_back(entry);
}

impl Record {
    fn set(&mut self, name: &str, value: String) -> Result<(), String> {
        let slot = match &*name.to_lowercase() {
            "puzzle" => &mut self.puzzle,
            "words" => &mut self.words,
            "result" => &mut self.result,
            "engine" => {
                self.has_engine = value.starts_with("dfs") || value.starts_with("sat");
                return Ok(());
            }
            _ => return self.settings.field(name, &value),
        };
        match slot.replace(value) {
            None => Ok(()),
            Some(_) => {
                Err(format!("`{name}` is given twice; give each puzzle a record of its own"))
            }
        }
    }

    fn text(&self) -> Result<String, String> {
        let words =
            self.words.as_deref().and_then(|list| serde_json::from_str::<Vec<String>>(list).ok());
        match (&self.puzzle, words, &self.result) {
            (Some(puzzle), ..) => Ok(puzzle.nfc().collect()),
            (None, Some(words), Some(result)) => Ok(format!("{} = {result}", words.join(" + ")).nfc().collect()),
            _ => Err("expected a record with \"puzzle\", or with \"words\" and \"result\"; give each puzzle a line of its own".into()),
        }
    }
}

/// The one puzzle that a field holds. A label before it is added to `entries`.
fn source(number: usize, field: &str, entries: &mut VecDeque<Entry>) -> Result<Source> {
    if text::is_one_line(field) {
        let parts = undecorate(field);
        entries
            .extend(parts.label.map(|label| Entry::Skipped { line: number, text: label.into() }));
        return Ok(Source::new(parts.body, number, 1));
    }

    // In a field, the lines are one puzzle, so a `;` between them can only join equations.
    let field =
        text::lines(field).map(str::trim_end).collect::<Vec<_>>().join("\n").replace(";\n", "; ");
    let mut reader = Text::default();
    let mut found = VecDeque::new();
    for line in field.lines() {
        reader.read(number, line, &mut found);
    }
    reader.finish(&mut found);
    text::only_puzzle(found.into_iter())
}
