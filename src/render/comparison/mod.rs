//! The tables that `compare` and `report` print.

mod by_engine;
mod by_knob;
mod by_puzzle;
mod caveats;
mod fields;
mod findings;

use std::io::{self, Write};
use std::time::Duration;

use itertools::Itertools;

use super::table::{Sheet, TableFormat};
use super::units::short_time;
use crate::compare::{Measure, Record, Summary, Sweep, check_labels};
use crate::engine::Strategy;
use crate::error::{Error, Result};

/// Runs as tables, with the notes that a reader needs. Each time limit has tables of its own.
#[derive(Clone, Debug)]
pub struct Comparison<'a> {
    /// One for each time limit, from the longest. None is empty.
    summaries: Vec<Summary<'a>>,
    disagreements: Vec<String>,
    details: bool,
    /// The knob that the summaries are split along. Some run has it.
    knob: Option<String>,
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
        Comparison { summaries, disagreements, details: false, knob: None }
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

    /// Shows only these strategies, in this order. Each name is a label, any spelling of a
    /// strategy, or a list such as `sat:sum=*`. It is an error if one has no runs.
    ///
    /// This picks the default baseline anew, so name a [baseline](Self::baseline) afterwards.
    pub fn only(mut self, names: &[impl AsRef<str>]) -> Result<Comparison<'a>> {
        let mut wanted = Vec::new();
        for name in names.iter().map(AsRef::as_ref) {
            let listed = Strategy::expand(name).ok().filter(|list| list.len() > 1);
            let members = listed
                .map_or(vec![name.to_owned()], |list| list.iter().map(Strategy::label).collect());
            if !members.iter().any(|member| self.has(member)) {
                return Err(self.no_runs_of(name));
            }
            wanted.extend(members);
        }

        let narrowed = |summary: &Summary<'a>| {
            let engines = wanted.iter().flat_map(|name| summary.find_all(name));
            let engines = engines.unique().collect_vec();
            (!engines.is_empty()).then(|| summary.only(&engines))
        };
        self.summaries = self.summaries.iter().filter_map(narrowed).collect();
        Ok(self)
    }

    /// Judges by `measure` in place of time.
    ///
    /// This picks the default baseline anew, so name a [baseline](Self::baseline) afterwards.
    pub fn measure(mut self, measure: Measure) -> Comparison<'a> {
        self.summaries = self.summaries.into_iter().map(|it| it.measured(measure)).collect();
        self
    }

    /// Gives the first of each pair, a label or a strategy, the second as its label. It is an
    /// error if one has no runs, or if two would share a label.
    pub fn rename(mut self, pairs: &[(&str, &str)]) -> Result<Comparison<'a>> {
        if let Some((old, _)) = pairs.iter().find(|(old, _)| !self.has(old)) {
            return Err(self.no_runs_of(old));
        }

        for summary in &mut self.summaries {
            // All are found first, so that a new label is never taken for an old one.
            let found = pairs.iter().map(|(old, new)| (summary.find_all(old), new)).collect_vec();
            for (engines, new) in found {
                engines.into_iter().for_each(|engine| summary.rename(engine, new));
            }

            check_labels(&summary.labels)?;
        }
        Ok(self)
    }

    /// Sets the others against the engine with this label or spelling, wherever it ran. It is an
    /// error if it ran nowhere.
    pub fn baseline(mut self, name: &str) -> Result<Comparison<'a>> {
        if !self.has(name) {
            return Err(self.no_runs_of(name));
        }

        for summary in &mut self.summaries {
            summary.baseline = summary.find(name).unwrap_or(summary.baseline);
        }
        Ok(self)
    }

    /// Shows each engine at each value of a knob, in place of its figures over all puzzles. It is
    /// an error if no run has the knob. See [`Sweep`].
    pub fn by(self, knob: &str) -> Result<Comparison<'a>> {
        Sweep::check(&self.summaries, knob)?;
        Ok(Comparison { knob: Some(knob.to_owned()), ..self })
    }

    fn has(&self, name: &str) -> bool {
        self.summaries.iter().any(|summary| summary.find(name).is_some())
    }

    fn no_runs_of(&self, name: &str) -> Error {
        let known = self.summaries.iter().flat_map(|summary| &summary.labels).unique().join(" ");
        Error::Invalid(format!("no runs of `{name}`; expected one of {known}"))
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
        let sheet = |summary| match &self.knob {
            _ if self.details => by_puzzle::sheet(summary),
            Some(knob) => by_knob::list(&Sweep::new(summary, knob)),
            None => by_engine::sheet(summary),
        };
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
            sheets.push(match &self.knob {
                Some(knob) => by_knob::grid(summary, &Sweep::new(summary, knob)),
                None => by_engine::sheet(summary),
            });
        }
        sheets
    }
}
