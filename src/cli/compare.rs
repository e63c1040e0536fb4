//! `compare`: runs an experiment, and keeps each run as it ends.

use std::num::NonZeroU32;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;

use alphametic::compare::{
    CLASSICS, Entrant, Experiment, Measure, Record, RunsFile, Shard, check_labels,
};
use alphametic::render::{Comparison, TableFormat, json_line};
use alphametic::{Error, Goal, Model, Puzzle, Strategy};
use itertools::Itertools;

use super::args::{self, RuleArgs};
use super::failure::{CliResult, Exit, Failure};
use super::input::InputArgs;
use super::{files, interrupt, report, terminal};

#[derive(clap::Args)]
#[command(after_help = "\
With no puzzle, a dozen classics are used.

Examples:
  alphametic compare
  alphametic compare \"SEND + MORE = MONEY\" --engine dfs --engine 'sat:sum=*'
  alphametic compare --file puzzles.txt --repeat 5 --seed 1 --save runs.jsonl --summary")]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// A strategy, or a list such as 'sat:sum=*' or 'sat:sum=order|binary'; repeatable
    #[arg(long, value_name = "SPEC", default_values = ["dfs", "sat"])]
    engine: Vec<String>,
    /// The question that each run answers
    #[arg(long, default_value = "unique")]
    goal: Goal,
    /// Timed runs of each strategy on each puzzle
    #[arg(long, value_name = "N", default_value = "1")]
    repeat: NonZeroU32,
    /// Shuffle variables and clauses, differently in each repeat
    #[arg(long)]
    seed: Option<u64>,
    /// The time limit of each run
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = args::seconds)]
    timeout: Duration,
    /// Append each run to this file, and skip the runs that it already has; - prints the runs
    #[arg(long, value_name = "RUNS.jsonl")]
    save: Option<PathBuf>,
    /// Run only the K-th of N parts
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// The strategy that the others are set against [default: the DFS]
    #[arg(long, value_name = "SPEC")]
    baseline: Option<String>,
    /// What the tables and statistics are of
    #[arg(long, default_value = "time")]
    measure: Measure,
    /// Print only the summary
    #[arg(long)]
    summary: bool,
    /// The form of the output; json prints each run as --save keeps it
    #[arg(long, default_value = "text")]
    format: TableFormat,
    #[command(flatten)]
    rules: RuleArgs,
}

impl Args {
    pub fn run(&self) -> CliResult<Exit> {
        // This comes first, because reading the puzzles can already print notes.
        let save = self.save.as_deref().filter(|path| *path != Path::new("-"));
        files::keep_apart(self.input.path().as_slice(), save.as_slice())?;

        let strategies: Vec<Strategy> = args::strategies(&self.engine).try_collect()?;
        check_names(&strategies)?;
        let baseline = self.baseline(&strategies)?;
        let (puzzles, input_exit) = self.puzzles()?;
        let experiment = self.experiment(&strategies);

        let saves_to_output = self.save.is_some() && save.is_none();
        let lists_runs = saves_to_output || self.format == TableFormat::Json && !self.summary;
        let mut log = RunLog::new(experiment.size(&puzzles), lists_runs);
        let saved = match save {
            Some(path) => log.save_to(path)?,
            None => Vec::new(),
        };

        terminal::start_progress(Some(log.total));
        let keep = |record: &Record, fresh| log.add(record, fresh);
        let records = experiment.run(&puzzles, &saved, interrupt::budget(), keep)?;
        let run_exit = log.finish()?;

        let mut comparison = Comparison::new(&records).details(!self.summary).measure(self.measure);

        // An interrupted experiment may not have reached the baseline.
        if let Some(spec) = baseline.filter(|spec| records.iter().any(|run| run.engine == *spec)) {
            comparison = comparison.baseline(&spec)?;
        }
        if !lists_runs {
            terminal::print(|out| comparison.write(out, self.format))?;
        }
        Ok(input_exit.max(run_exit).max(report::verdicts(&comparison)))
    }

    /// The full spelling of the strategy that `--baseline` names, which must be one that runs.
    fn baseline(&self, strategies: &[Strategy]) -> CliResult<Option<String>> {
        let Some(name) = &self.baseline else { return Ok(None) };
        let spec = match strategies.iter().find(|strategy| strategy.label() == *name) {
            Some(named) => named.engine().spec(),
            None => name.parse::<Strategy>()?.engine().spec(),
        };

        let found = strategies.iter().find(|it| it.engine().spec() == spec).ok_or_else(|| {
            let known = strategies.iter().map(Strategy::label).unique().join(" ");
            Failure::bad_input(format!(
                "the baseline `{name}` would not run; add it with --engine, or pick one of {known}"
            ))
        })?;
        Ok(Some(found.engine().spec()))
    }

    fn experiment<'a>(&self, strategies: &'a [Strategy]) -> Experiment<'a> {
        let entrant = |it: &'a Strategy| Entrant { label: it.label(), engine: it.engine() };

        let mut experiment = Experiment::new(strategies.iter().map(entrant).collect());
        experiment.goal = self.goal;
        experiment.repeat = self.repeat.get();
        experiment.seed = self.seed;
        experiment.timeout = self.timeout;
        experiment.shard = self.shard;
        experiment
    }

    /// A puzzle that no engine takes, such as a root, is bad input and not a failed run.
    fn supported(&self, puzzle: Puzzle) -> CliResult<Puzzle> {
        match Model::new(&puzzle) {
            Err(error @ Error::Invalid(_)) => Err(self.input.failure(error, None)),
            _ => Ok(puzzle),
        }
    }

    /// The puzzles that can be read, and whether some could not.
    fn puzzles(&self) -> CliResult<(Vec<Puzzle>, Exit)> {
        if self.input.is_empty() {
            let rules = self.rules.rules()?;
            let classics = CLASSICS.iter().map(|text| Puzzle::parse(text, &rules)).try_collect()?;
            return Ok((classics, Exit::Success));
        }

        self.input.all_puzzles(&self.rules, |puzzle| self.supported(puzzle))
    }
}

/// A strategy that is listed twice runs once, so it can have only one name, and that must be its own.
fn check_names(strategies: &[Strategy]) -> CliResult<()> {
    let named = strategies.iter().map(|it| (it.engine().spec(), it.label())).unique().collect_vec();
    if let Some((_, label)) = named.iter().duplicates_by(|(spec, _)| spec).next() {
        return Err(Failure::bad_input(format!(
            "`{label}` is a strategy that is listed under another name too"
        )));
    }

    let labels = named.into_iter().map(|(_, label)| label).collect_vec();
    Ok(check_labels(&labels)?)
}

/// Counts, saves and lists the runs as they end.
struct RunLog<'a> {
    file: Option<(RunsFile, &'a Path)>,
    lists_runs: bool,
    total: u64,
    done: u64,
    /// Those of the runs done that were in the file already.
    resumed: u64,
    failure: Option<Failure>,
}

impl<'a> RunLog<'a> {
    fn new(total: u64, lists_runs: bool) -> RunLog<'a> {
        RunLog { file: None, lists_runs, total, done: 0, resumed: 0, failure: None }
    }

    /// Appends new runs to `path` from now on, and returns those that it has.
    fn save_to(&mut self, path: &'a Path) -> CliResult<Vec<Record>> {
        let (file, saved) = RunsFile::open(path).map_err(Failure::in_file(path))?;
        report::mention_torn(path, &saved);

        self.file = Some((file, path));
        Ok(saved.records)
    }

    fn add(&mut self, record: &Record, fresh: bool) -> ControlFlow<()> {
        self.done += 1;
        self.resumed += u64::from(!fresh);
        terminal::progress(self.done, || format!("{} of {} runs", self.done, self.total));

        // Once a run cannot be kept, more runs would be wasted.
        self.failure = self.keep(record, fresh).err();
        if self.failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn keep(&mut self, record: &Record, fresh: bool) -> CliResult<()> {
        if fresh && let Some((file, path)) = &mut self.file {
            file.append(record).map_err(Failure::in_file(path))?;
        }
        if self.lists_runs {
            terminal::show(&json_line(record))?;
        }
        Ok(())
    }

    /// Mentions the runs that were not done this time.
    fn finish(self) -> CliResult<Exit> {
        let RunLog { total, done, resumed, failure, .. } = self;
        if let Some(failure) = failure {
            return Err(failure);
        }

        terminal::end_progress();
        if resumed > 0 {
            terminal::mention(&format!(
                "{resumed} of {total} runs were already saved, and were not run again"
            ));
        }
        if done < total {
            terminal::mention(&format!("interrupted after {done} of {total} runs"));
            return Ok(Exit::Undecided);
        }
        Ok(Exit::Success)
    }
}
