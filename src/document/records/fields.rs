//! The named fields of a record, from JSON or CSV, as a puzzle with its rules.
//!
//! A field that names a rule is applied, one that may name a rule is refused, and the puzzle's
//! origin is kept. The rest, such as ids, notes and earlier results, are passed over.

use std::collections::VecDeque;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::fault::fault;
use super::origin_fields;
use super::rule_values::Settings;
use crate::document::decoration::undecorate;
use crate::document::entry::Entry;
use crate::document::source::Source;
use crate::document::text::{self, Text};
use crate::error::Result;
use crate::origin::Origin;

/// Each operator that may stand between `words`, with its other names.
const OPERATORS: [(&str, &str); 4] = [
    ("+", "+ add addition plus sum"),
    ("-", "- − sub subtract subtraction minus difference"),
    ("*", "* × x mul multiply multiplication times product"),
    ("/", "/ ÷ div divide division quotient"),
];

#[derive(Default)]
struct Record {
    puzzle: Option<String>,
    words: Option<String>,
    result: Option<String>,
    settings: Settings,
    origin: Origin,
    /// What it says stands between its `words`.
    operators: Vec<String>,
    /// It reports an error, so its text is what someone typed and not what was understood.
    failed: bool,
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
        Ok(Ok(source)) => {
            record.with_rules(source).map_or_else(|message| fault(number, &message), Entry::Puzzle)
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
            "operator" | "operators" | "operation" | "op" => {
                self.operators.push(value);
                return Ok(());
            }
            "type" | "kind" | "sign" if operator(&value).is_some() => {
                self.operators.push(value);
                return Ok(());
            }
            "status" => {
                self.failed |= value == "error";
                return Ok(());
            }
            known if origin_fields::take(&mut self.origin, known, &value)? => return Ok(()),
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
        if self.failed && self.settings.is_empty() {
            return Err("this record reports an error, and does not say under which rules; give the puzzle without its `status`, or with its `rules`".into());
        }

        let words =
            self.words.as_deref().and_then(|list| serde_json::from_str::<Vec<String>>(list).ok());
        match (&self.puzzle, words, &self.result) {
            (Some(puzzle), ..) => Ok(puzzle.nfc().collect()),
            (None, Some(words), Some(result)) => Ok(format!("{} = {result}", words.join(&format!(" {} ", self.operator()?))).nfc().collect()),
            _ => Err("expected a record with \"puzzle\", or with \"words\" and \"result\"; give each puzzle a line of its own".into()),
        }
    }

    fn operator(&self) -> Result<&'static str, String> {
        let named = self.operators.iter().map(|name| operator(name)).dedup().at_most_one();
        named.ok().and_then(|named| named.unwrap_or(Some("+"))).ok_or_else(|| {
            "cannot read the operator; expected one of + - * /, or the whole equation in \"puzzle\"".into()
        })
    }

    /// `source` under the record's rules, and in the base that its label may have named.
    fn with_rules(mut self, mut source: Source) -> Result<Source, String> {
        if let Some(labelled) = source.saved_rules() {
            self.settings.field("base", &labelled.base.to_string())?;
        }

        source.saved = self.settings.is_complete() && !self.failed;
        source.has_own_base = self.settings.gives_base();
        source.rules = self.settings.into_rules().map(Box::new);
        source.origin = (self.origin != Origin::default()).then(|| Box::new(self.origin));
        Ok(source)
    }
}

fn operator(name: &str) -> Option<&'static str> {
    let name = name.trim().to_lowercase();
    OPERATORS.iter().find(|row| row.1.split(' ').contains(&&*name)).map(|row| row.0)
}

/// The one puzzle that a field holds. A label before it is added to `entries`.
fn source(number: usize, field: &str, entries: &mut VecDeque<Entry>) -> Result<Source> {
    if text::is_one_line(field) {
        let parts = undecorate(field);
        let mut source = Source::new(parts.body, number, 1);
        source.take_base_from(parts.label.unwrap_or_default());

        let unused = parts.label.filter(|_| !source.has_own_base);
        entries.extend(unused.map(|label| Entry::Skipped { line: number, text: label.into() }));
        return Ok(source);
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
