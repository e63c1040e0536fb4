//! `compare`: runs an experiment, and keeps each run as it ends.

use std::io::Write;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

use alphametic::compare::{CLASSICS, Entrant, Experiment, Runs, RunsFile, Shard, Summary};
use alphametic::{Error, Goal, Model, Puzzle, Strategy};
use itertools::Itertools;

use super::answer::json;
use super::args::{self, RuleArgs};
use super::failure::{Exit, Failure, Result};
use super::input::InputArgs;
use super::table::TableFormat;
use super::{comparison, files, interrupt, report, terminal};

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
    /// Append each run to this file, and skip the runs that it already has
    #[arg(long, value_name = "RUNS.jsonl")]
    save: Option<PathBuf>,
    /// Run only the K-th of N parts
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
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
    pub fn run(&self) -> Result<Exit> {
        // This comes first, because reading the puzzles can already print notes.
        files::keep_apart(self.input.path().as_slice(), self.save.as_deref().as_slice())?;

        let strategies: Vec<Strategy> =
            self.engine.iter().map(|list| Strategy::expand(list)).flatten_ok().try_collect()?;
        let (puzzles, exit) = self.puzzles()?;
        let mut experiment = Experiment::new(
            strategies.iter().map(|s| Entrant { label: s.label(), engine: s.engine() }).collect(),
        );
        (experiment.goal, experiment.repeat, experiment.seed) =
            (self.goal, self.repeat.get(), self.seed);
        (experiment.timeout, experiment.shard) = (self.timeout, self.shard);
        let (mut file, mut saved) = (None, Runs::default());
        if let Some(path) = &self.save {
            let opened = RunsFile::open(path).map_err(Failure::in_file(path))?;
            (file, saved) = (Some(opened.0), opened.1);
            report::mention_torn(path, &saved);
        }
        let (total, mut done, mut resumed, mut failure) = (experiment.size(&puzzles), 0, 0, None);
        terminal::start_progress(Some(total));
        let lists_runs = self.format == TableFormat::Json && !self.summary;
        let records =
            experiment.run(&puzzles, &saved.records, interrupt::budget(), |record, fresh| {
                (done, resumed) = (done + 1, resumed + u64::from(!fresh));
                terminal::progress(done, || format!("{done} of {total} runs"));
                let mut keep = || {
                    if let Some((file, path)) =
                        file.as_mut().zip(self.save.as_ref()).filter(|_| fresh)
                    {
                        file.append(record).map_err(Failure::in_file(path))?;
                    }
                    if lists_runs {
                        terminal::Stdout.write_all((json(record) + "\n").as_bytes())?;
                    }
                    Ok(())
                };
                failure = keep().err();
                if failure.is_some() {
                    std::ops::ControlFlow::Break(())
                } else {
                    std::ops::ControlFlow::Continue(())
                }
            })?;
        failure.map_or(Ok(()), Err::<(), Failure>)?;
        terminal::end_progress();
        if resumed > 0 {
            terminal::say(&terminal::note(&format!(
                "{resumed} of {total} runs were already saved, and were not run again"
            )));
        }
        if done < total {
            terminal::say(&terminal::note(&format!("interrupted after {done} of {total} runs")));
        }
        let summary = Summary::new(&records);
        if !lists_runs && !records.is_empty() {
            let agree = summary.disagreements.is_empty();
            comparison::print(std::slice::from_ref(&summary), self.format, !self.summary, agree)?;
        }
        Ok(exit.max(report::verdicts(&summary)).max(if done < total {
            Exit::Undecided
        } else {
            Exit::Success
        }))
    }

    /// A puzzle that no engine takes, such as a root, is bad input and not a failed run.
    fn supported(&self, puzzle: Puzzle) -> Result<Puzzle> {
        match Model::new(&puzzle) {
            Err(error @ Error::Invalid(_)) => Err(self.input.failure(error, None)),
            _ => Ok(puzzle),
        }
    }

    /// The puzzles that can be read, and whether some could not.
    fn puzzles(&self) -> Result<(Vec<Puzzle>, Exit)> {
        if self.input.is_empty() {
            let rules = self.rules.rules()?;
            return Ok((
                CLASSICS.iter().map(|text| Puzzle::parse(text, &rules)).try_collect()?,
                Exit::Success,
            ));
        }
        let mut exit = Exit::Success;
        let puzzles = self
            .input
            .puzzles(&self.rules)?
            .map(|puzzle| puzzle.and_then(|puzzle| self.supported(puzzle)))
            .filter_map(|puzzle| puzzle.map_err(|failure| exit = failure.report()).ok())
            .collect_vec();
        match (puzzles.is_empty(), exit) {
            (true, Exit::Success) => Err(self.input.no_puzzle()),
            (true, _) => Err(Failure::new(exit, "")),
            _ => Ok((puzzles, exit)),
        }
    }
}
