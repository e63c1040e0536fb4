//! `report`: tables and plots from saved runs.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use alphametic::compare::{Record, Runs, Summary};
use itertools::Itertools;

use super::failure::{Exit, Failure, Result};
use super::files::{self, Staged};
use super::table::TableFormat;
use super::{args, comparison, plot, terminal};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  alphametic report runs.jsonl
  alphametic report shard-*.jsonl --format latex
  alphametic report runs.jsonl --cactus cactus.svg --scatter scatter.svg")]
pub struct Args {
    /// Files from `compare --save`; - is standard input
    #[arg(value_name = "RUNS.jsonl", required = true)]
    runs: Vec<PathBuf>,
    /// Show each puzzle too. In CSV and JSON, show them instead of the summary
    #[arg(long)]
    details: bool,
    /// The strategy that the others are set against [default: the DFS]
    #[arg(long, value_name = "LABEL")]
    baseline: Option<String>,
    /// Use only the runs with this time limit [default: a table for each, and plots of the longest]
    #[arg(long, value_name = "SECONDS", value_parser = args::seconds)]
    timeout: Option<Duration>,
    /// Plot how many puzzles each strategy solves within a time
    #[arg(long, value_name = "F.svg")]
    cactus: Option<PathBuf>,
    /// Plot each strategy's times against the baseline's
    #[arg(long, value_name = "F.svg")]
    scatter: Option<PathBuf>,
    /// The form of the tables
    #[arg(long, default_value = "text")]
    format: TableFormat,
}

impl Args {
    pub fn run(&self) -> Result<Exit> {
        let outputs = self.cactus.iter().chain(&self.scatter).map(PathBuf::as_path).collect_vec();
        files::keep_apart(&self.runs.iter().map(PathBuf::as_path).collect_vec(), &outputs)?;
        let mut records = Vec::new();
        for path in &self.runs {
            let runs = Runs::read(files::open(path)?).map_err(Failure::in_file(path))?;
            mention_torn(path, &runs);
            records.extend(runs.records);
        }
        if records.is_empty() {
            return Err(Failure::bad_input(format!(
                "{}: no runs",
                self.runs.iter().map(|path| path.display()).join(", ")
            )));
        }

        let summaries = self.summaries(&records)?;
        self.plot(&summaries)?;

        // A pilot and its rerun have separate tables, but must still agree.
        let whole = Summary::new(&records);
        comparison::print(&summaries, self.format, self.details, whole.disagreements.is_empty())?;
        Ok(verdicts(&whole))
    }

    /// A summary for each time limit that is wanted, from the longest.
    fn summaries<'a>(&self, records: &'a [Record]) -> Result<Vec<Summary<'a>>> {
        let mut summaries = Summary::by_limit(records);

        if let Some(wanted) = self.timeout {
            let limits = summaries.iter().map(comparison::limit).join(", ");
            summaries.retain(|summary| summary.firsts[0].has_limit(wanted));
            if summaries.is_empty() {
                let message = format!("no runs have that time limit; expected one of {limits}");
                return Err(Failure::bad_input(message));
            }
        }

        if let Some(label) = &self.baseline {
            if summaries.iter().all(|summary| summary.find(label).is_none()) {
                let known = summaries.iter().flat_map(|summary| &summary.labels).unique().join(" ");
                let message = format!("no runs of `{label}`; expected one of {known}");
                return Err(Failure::bad_input(message));
            }
            for summary in &mut summaries {
                summary.baseline = summary.find(label).unwrap_or(summary.baseline);
            }
        }
        Ok(summaries)
    }

    fn plot(&self, summaries: &[Summary]) -> Result<()> {
        let plots =
            [(&self.cactus, plot::cactus as fn(&Summary) -> _), (&self.scatter, plot::scatter)];

        let mut staged = Vec::new();
        for (path, draw) in plots {
            let Some(path) = path else { continue };
            let svg = draw(&summaries[0])
                .map_err(|error| Failure::bad_input(format!("{}: {error}", path.display())))?;

            let mut file = Staged::create(path)?;
            file.write_all(svg.as_bytes()).map_err(alphametic::Error::from)?;
            staged.push(file);
        }

        if summaries.len() > 1 && !staged.is_empty() {
            let limit = comparison::limit(&summaries[0]);
            terminal::say(&terminal::note(&format!(
                "the plots show the runs with a limit of {limit}; --timeout picks another"
            )));
        }
        Staged::commit(staged)
    }
}

pub fn mention_torn(path: &Path, runs: &Runs) {
    for line in &runs.torn {
        terminal::say(&terminal::note(&format!(
            "{}:{line}: skipped a run that was cut off while it was being saved",
            path.display()
        )));
    }
}

/// Reports the puzzles on which verdicts conflict.
pub fn verdicts(summary: &Summary) -> Exit {
    let conflicts = summary
        .disagreements
        .iter()
        .map(|line| Failure::new(Exit::Disagreement, format!("the verdicts disagree: {line}")));
    conflicts.map(Failure::report).max().unwrap_or_default()
}
