//! The tables that `compare` and `report` print.

mod by_engine;
mod by_puzzle;
mod caveats;
mod fields;

use std::io::{self, Write};
use std::time::Duration;

use itertools::Itertools;

use super::table::{Sheet, TableFormat};
use super::units::short_time;
use crate::compare::{Record, Summary};
use crate::error::{Error, Result};

/// Runs as tables, with the notes that a reader needs. Each time limit has tables of its own.
#[derive(Clone, Debug)]
pub struct Comparison<'a> {
    /// One for each time limit, from the longest. None is empty.
    summaries: Vec<Summary<'a>>,
    disagreements: Vec<String>,
    details: bool,
}

impl<'a> Comparison<'a> {
    /// A row for each engine in `records`.
    pub fn new(records: &'a [Record]) -> Comparison<'a> {
        let summaries = Summary::by_limit(records);

        // A pilot and its rerun have separate tables, but must still agree.
        let disagreements = match &summaries[..] {
            [only] => only.disagreements.clone(),
            _ => Summary::new(records).disagreements,
        };
        Comparison { summaries, disagreements, details: false }
    }

    /// Whether to show each puzzle too. CSV and JSON show them in place of the engines.
    pub fn details(self, details: bool) -> Comparison<'a> {
        Comparison { details, ..self }
    }

    /// Shows only the runs with this time limit. It is an error if there are none.
    pub fn only_limit(mut self, limit: Duration) -> Result<Comparison<'a>> {
        let known = self.limits().join(", ");

        self.summaries.retain(|summary| summary.firsts[0].has_limit(limit));
        if self.summaries.is_empty() {
            let message = format!("no runs have that time limit; expected one of {known}");
            return Err(Error::Invalid(message));
        }
        Ok(self)
    }

    /// Sets the others against the engine with this label, wherever it ran. It is an error if it
    /// ran nowhere.
    pub fn baseline(mut self, label: &str) -> Result<Comparison<'a>> {
        if self.summaries.iter().all(|summary| summary.find(label).is_none()) {
            let labels = self.summaries.iter().flat_map(|summary| &summary.labels);
            let known = labels.unique().join(" ");
            return Err(Error::Invalid(format!("no runs of `{label}`; expected one of {known}")));
        }

        for summary in &mut self.summaries {
            summary.baseline = summary.find(label).unwrap_or(summary.baseline);
        }
        Ok(self)
    }

    /// A summary for each time limit that is shown, from the longest. Plots are made from these.
    pub fn summaries(&self) -> &[Summary<'a>] {
        &self.summaries
    }

    /// The time limit of each summary in words, such as `10 s`.
    pub fn limits(&self) -> Vec<String> {
        self.summaries.iter().map(|summary| short_time(summary.firsts[0].timeout)).collect()
    }

    /// A line for each puzzle on which verdicts conflict, under any time limits. These are not in
    /// the tables, so tell the user.
    pub fn disagreements(&self) -> &[String] {
        &self.disagreements
    }

    /// Writes the tables and their notes. With no runs, it writes nothing.
    pub fn write(&self, out: &mut impl Write, format: TableFormat) -> io::Result<()> {
        let sheets = if format.is_for_programs() { self.joined() } else { self.separate() };
        for (at, sheet) in sheets.iter().enumerate() {
            if at > 0 {
                writeln!(out)?;
            }
            format.write(out, sheet)?;
        }

        if format == TableFormat::Text && !sheets.is_empty() && self.disagreements.is_empty() {
            writeln!(out, "All verdicts agree.")?;
        }
        Ok(())
    }

    /// A program expects one header, and tells the rows apart by their `timeout`.
    fn joined(&self) -> Vec<Sheet> {
        let sheet = if self.details { by_puzzle::sheet } else { by_engine::sheet };
        let whole = self.summaries.iter().map(sheet).reduce(|mut whole, part| {
            whole.rows.extend(part.rows);
            whole
        });
        Vec::from_iter(whole)
    }

    fn separate(&self) -> Vec<Sheet> {
        let mut sheets = Vec::new();
        for summary in &self.summaries {
            sheets.extend(self.details.then(|| by_puzzle::sheet(summary)));
            sheets.push(by_engine::sheet(summary));
        }
        sheets
    }
}
