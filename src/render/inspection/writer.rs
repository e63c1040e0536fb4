//! Which tables and rows of an inspection are written.

use std::io::{self, Write};

use itertools::Itertools;

use super::line::Line;
use super::{parts, strength};
use crate::inspect::{Pooled, Report};
use crate::render::table::TableFormat;
use crate::render::text::shortened;

/// Characters of a puzzle that a message shows.
const PUZZLE_LENGTH: usize = 60;

/// One of the tables of an [`Inspection`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum InspectionTable {
    /// Variables and clauses by part
    Parts,
    /// What unit propagation finds, and batsat's conflicts
    Strength,
}

/// The tables that `inspect` prints.
pub struct Inspection<'a> {
    labels: &'a [String],
    reports: &'a [Report],
    per_puzzle: bool,
    only: Option<InspectionTable>,
}

impl<'a> Inspection<'a> {
    /// Both tables, pooled over the `reports` of one inspector, whose encodings have these `labels`.
    pub fn new(labels: &'a [String], reports: &'a [Report]) -> Inspection<'a> {
        Inspection { labels, reports, per_puzzle: false, only: None }
    }

    /// Gives each puzzle rows of its own.
    pub fn per_puzzle(self, per_puzzle: bool) -> Self {
        Inspection { per_puzzle, ..self }
    }

    /// Writes only this table. CSV holds only one, which is otherwise that of strength.
    pub fn only(self, only: impl Into<Option<InspectionTable>>) -> Self {
        Inspection { only: only.into(), ..self }
    }

    /// Writes the tables, or nothing if no formula counts.
    pub fn write(&self, out: &mut impl Write, format: TableFormat) -> io::Result<()> {
        let lines = self.lines();
        let for_programs = format.is_for_programs();
        let only = self.only.or((format == TableFormat::Csv).then_some(InspectionTable::Strength));

        let mut sheets = Vec::new();
        if only != Some(InspectionTable::Strength) {
            sheets.push(match for_programs {
                true => parts::for_programs(&lines),
                false => parts::for_people(&lines, self.per_puzzle),
            });
        }
        if only != Some(InspectionTable::Parts) {
            sheets.push(strength::sheet(&lines, self.per_puzzle, for_programs));
        }
        sheets.retain(|sheet| !sheet.rows.is_empty());

        if let Some(last) = sheets.last_mut()
            && let Some(line) = lines.iter().find(|line| line.puzzle.is_none())
        {
            let counted = line.profile.puzzles;
            last.notes
                .push(format!("Counts are sums over {counted} of {} puzzles.", self.reports.len()));
        }

        for (at, sheet) in sheets.iter().enumerate() {
            if at > 0 && !for_programs {
                writeln!(out)?;
            }
            format.write(out, sheet)?;
        }
        Ok(())
    }

    /// What the tables lack, and why: a sentence for each missing formula, and for its effect.
    pub fn omissions(&self) -> Vec<String> {
        let mut omissions = Vec::new();
        for report in self.reports {
            let puzzle = shortened(&report.puzzle, PUZZLE_LENGTH);
            for (label, profile) in self.labels.iter().zip(&report.profiles) {
                if let Err(reason) = profile {
                    omissions.push(format!("{label} on {puzzle}: {reason}"));
                }
            }
        }

        let left_out = Pooled::new(self.reports).left_out;
        if left_out > 0 && !self.per_puzzle {
            omissions.push(format!(
                "{left_out} of {} puzzles are left out for every strategy, since one lacks their formula",
                self.reports.len()
            ));
        }
        omissions
    }

    fn lines(&self) -> Vec<Line<'a>> {
        if self.per_puzzle || self.reports.len() == 1 {
            return self.reports.iter().flat_map(|report| self.lines_of(report)).collect_vec();
        }

        let pooled = self.labels.iter().zip(Pooled::new(self.reports).profiles);
        pooled.filter_map(|(label, it)| Some(Line { puzzle: None, label, profile: it? })).collect()
    }

    fn lines_of(&self, report: &'a Report) -> impl Iterator<Item = Line<'a>> {
        self.labels.iter().zip(&report.profiles).filter_map(|(label, profile)| {
            Some(Line { puzzle: Some(&report.puzzle), label, profile: profile.clone().ok()? })
        })
    }
}
