//! `report`: tables and plots from saved runs.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use alphametic::compare::{Record, Runs, Summary};
use alphametic::render::{Comparison, Figure, TableFormat};
use itertools::Itertools;

use super::failure::{CliResult, Exit, Failure};
use super::files::{self, Staged};
use super::{args, terminal};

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
    pub fn run(&self) -> CliResult<Exit> {
        let inputs = self.runs.iter().map(PathBuf::as_path).collect_vec();
        let outputs = self.cactus.iter().chain(&self.scatter).map(PathBuf::as_path).collect_vec();
        files::keep_apart(&inputs, &outputs)?;

        let records = self.records()?;
        let mut comparison = Comparison::new(&records).details(self.details);
        if let Some(limit) = self.timeout {
            comparison = comparison.only_limit(limit)?;
        }
        if let Some(label) = &self.baseline {
            comparison = comparison.baseline(label)?;
        }

        self.plot(&comparison)?;
        terminal::print(|out| comparison.write(out, self.format))?;
        Ok(verdicts(&comparison))
    }

    /// The runs of all the files. There is at least one.
    fn records(&self) -> CliResult<Vec<Record>> {
        let mut records = Vec::new();
        for path in &self.runs {
            let runs = Runs::read(files::open(path)?).map_err(Failure::in_file(path))?;
            mention_torn(path, &runs);
            records.extend(runs.records);
        }

        if records.is_empty() {
            let paths = self.runs.iter().map(|path| path.display()).join(", ");
            return Err(Failure::bad_input(format!("{paths}: no runs")));
        }
        Ok(records)
    }

    fn plot(&self, comparison: &Comparison) -> CliResult<()> {
        let longest = &comparison.summaries()[0];
        let plots =
            [(&self.cactus, Figure::cactus as fn(&Summary) -> _), (&self.scatter, Figure::scatter)];

        let mut staged = Vec::new();
        for (path, plot) in plots {
            let Some(path) = path else { continue };
            let svg = plot(longest)
                .and_then(|figure| figure.svg())
                .map_err(|error| Failure::bad_input(format!("{}: {error}", path.display())))?;

            let mut file = Staged::create(path)?;
            file.write_all(svg.as_bytes()).map_err(alphametic::Error::from)?;
            staged.push(file);
        }

        if !staged.is_empty()
            && let [limit, _, ..] = &comparison.limits()[..]
        {
            terminal::mention(&format!(
                "the plots show the runs with a limit of {limit}; --timeout picks another"
            ));
        }
        Staged::commit(staged)
    }
}

pub fn mention_torn(path: &Path, runs: &Runs) {
    for line in &runs.torn {
        terminal::mention(&format!(
            "{}:{line}: skipped a run that was cut off while it was being saved",
            path.display()
        ));
    }
}

/// Reports the puzzles on which verdicts conflict.
pub fn verdicts(comparison: &Comparison) -> Exit {
    let conflict =
        |line| Failure::new(Exit::Disagreement, format!("the verdicts disagree: {line}"));
    comparison.disagreements().iter().map(conflict).map(Failure::report).max().unwrap_or_default()
}
