//! `report`: tables and plots from saved runs.

use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use alphametic::Error;
use alphametic::compare::{Measure, Record, Runs, Sweep};
use alphametic::render::{Comparison, Figure, PlotFormat, TableFormat};
use itertools::Itertools;

use super::failure::{CliResult, Exit, Failure};
use super::files::{self, Staged};
use super::{args, terminal};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  alphametic report runs.jsonl
  alphametic report shard-*.jsonl --format latex
  alphametic report runs.jsonl --cactus cactus.svg --scatter scatter.tex
  alphametic report runs.jsonl --by base --scaling scaling.svg --measure nodes
  alphametic report runs.jsonl --engine dfs:prune=range --engine sat --rename sat SAT")]
pub struct Args {
    /// Files from `compare --save` or `compare --format json`; - is standard input
    #[arg(value_name = "RUNS.jsonl", default_value = "-")]
    runs: Vec<PathBuf>,
    /// Show each puzzle too. In CSV and JSON, show them instead of the summary
    #[arg(long)]
    details: bool,
    /// Show each strategy at each value of base, family, or another knob of `instances`
    #[arg(long, value_name = "KNOB", conflicts_with = "details")]
    by: Option<String>,
    /// What tables, plots and statistics are of
    #[arg(long, default_value = "time")]
    measure: Measure,
    /// Show only this strategy or list; repeatable, and in the order given
    #[arg(long, value_name = "SPEC")]
    engine: Vec<String>,
    /// Show a strategy under another name; repeatable
    #[arg(long, num_args = 2, value_names = ["SPEC", "NAME"])]
    rename: Vec<String>,
    /// The strategy that the others are set against [default: the DFS]
    #[arg(long, value_name = "SPEC")]
    baseline: Option<String>,
    /// Use only the runs with this time limit [default: a table for each, and plots of the longest]
    #[arg(long, value_name = "SECONDS", value_parser = args::seconds)]
    timeout: Option<Duration>,
    /// Plot how many puzzles each strategy solves within a time
    #[arg(long, value_name = "F.svg|F.tex")]
    cactus: Option<PathBuf>,
    /// Plot each strategy's times against the baseline's
    #[arg(long, value_name = "F.svg|F.tex")]
    scatter: Option<PathBuf>,
    /// Plot each strategy's median and quartiles along the knob of --by
    #[arg(long, value_name = "F.svg|F.tex", requires = "by")]
    scaling: Option<PathBuf>,
    /// The title of the plots
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Leave the title out of the plots, as for a figure with a caption
    #[arg(long, conflicts_with = "title")]
    no_title: bool,
    /// The form of the tables
    #[arg(long, default_value = "text")]
    format: TableFormat,
}

impl Args {
    pub fn run(&self) -> CliResult<Exit> {
        let inputs = self.runs.iter().map(PathBuf::as_path).collect_vec();
        let outputs = self.plots().map(|(_, path)| path).collect_vec();
        files::keep_apart(&inputs, &outputs)?;

        // A pipe can take hours to fill, so a wrong extension is refused before it is read.
        let format = |path: &&Path| PlotFormat::of(path).map_err(Failure::in_file(path));
        let formats: Vec<_> = outputs.iter().map(format).try_collect()?;

        if self.runs == [Path::new("-")] && std::io::stdin().is_terminal() {
            return Err(Failure::bad_input("expected a runs file, or runs on standard input"));
        }
        let records = self.records()?;
        let comparison = self.comparison(&records)?;
        self.plot(&comparison, &formats)?;
        terminal::print(|out| comparison.write(out, self.format))?;
        Ok(verdicts(&comparison))
    }

    fn comparison<'a>(&self, records: &'a [Record]) -> alphametic::Result<Comparison<'a>> {
        let mut comparison = Comparison::new(records).details(self.details);
        if let Some(limit) = self.timeout {
            comparison = comparison.only_limit(limit)?;
        }
        if !self.engine.is_empty() {
            comparison = comparison.only(&self.engine)?;
        }

        let names = self.rename.iter().map(String::as_str).tuples().collect_vec();
        comparison = comparison.measure(self.measure).rename(&names)?;
        if let Some(name) = &self.baseline {
            comparison = comparison.baseline(name)?;
        }
        if let Some(knob) = &self.by {
            comparison = comparison.by(knob)?;
        }
        Ok(comparison)
    }

    /// The runs of all the files. There is at least one.
    fn records(&self) -> CliResult<Vec<Record>> {
        let mut records = Vec::new();
        for path in &self.runs {
            let runs = Runs::read(files::open(path)?).map_err(|error| with_advice(error, path));
            let runs = runs.map_err(Failure::in_file(path))?;
            mention_torn(path, &runs);
            records.extend(runs.records);
        }

        if records.is_empty() {
            let paths = self.runs.iter().map(|path| path.display()).join(", ");
            return Err(Failure::bad_input(format!("{paths}: no runs")));
        }
        Ok(records)
    }

    /// The plots that were asked for, and their files.
    fn plots(&self) -> impl Iterator<Item = (Plot, &Path)> {
        let kinds = [Plot::Cactus, Plot::Scatter, Plot::Scaling].into_iter();
        let paths = [&self.cactus, &self.scatter, &self.scaling];
        kinds.zip(paths).filter_map(|(plot, path)| Some((plot, path.as_deref()?)))
    }

    fn figure(&self, plot: Plot, comparison: &Comparison) -> alphametic::Result<Figure> {
        let longest = &comparison.summaries()[0];
        let figure = match plot {
            Plot::Cactus => Figure::cactus(longest),
            Plot::Scatter => Figure::scatter(longest),
            Plot::Scaling => {
                let knob = self.by.as_deref().expect("--scaling requires --by");
                Figure::scaling(&Sweep::new(longest, knob))
            }
        }?;

        Ok(match &self.title {
            Some(title) => figure.titled(title),
            None if self.no_title => figure.titled(""),
            None => figure,
        })
    }

    fn plot(&self, comparison: &Comparison, formats: &[PlotFormat]) -> CliResult<()> {
        let mut staged = Vec::new();
        for ((plot, path), format) in self.plots().zip(formats) {
            let drawing = self
                .figure(plot, comparison)
                .and_then(|figure| format.draw(&figure))
                .map_err(|error| Failure::bad_input(format!("{}: {error}", path.display())))?;

            let mut file = Staged::create(path)?;
            file.write_all(drawing.as_bytes()).map_err(Error::from)?;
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

#[derive(Clone, Copy)]
enum Plot {
    Cactus,
    Scatter,
    Scaling,
}

/// What comes down a pipe and is not runs is most likely the tables of `compare`.
fn with_advice(error: Error, path: &Path) -> Error {
    match error {
        Error::Invalid(message) if path == "-" => Error::Invalid(format!(
            "{message}; to pipe runs and not tables from `compare`, give it `--save -`, \
             or else name the file that `--save` wrote"
        )),
        error => error,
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
