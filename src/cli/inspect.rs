//! `inspect`: where a formula's clauses come from, and how much they propagate.

use std::num::NonZeroUsize;
use std::time::Duration;

use alphametic::Strategy;
use alphametic::encode::Encoding;
use alphametic::engine::Backend;
use alphametic::inspect::{Inspector, Report};
use alphametic::render::{Inspection, InspectionTable, TableFormat};
use itertools::Itertools;

use super::args::{self, RuleArgs};
use super::failure::{CliResult, Exit, Failure};
use super::input::InputArgs;
use super::{interrupt, terminal};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  alphametic inspect \"DONALD + GERALD = ROBERT\" --engine 'sat:sum=*'
  alphametic inspect --file puzzles.txt --engine 'sat:sum=totalizer|binary' --letters 2,3,4")]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// A SAT strategy, or a list such as 'sat:sum=*'; repeatable
    #[arg(long, value_name = "SPEC", default_value = "sat")]
    engine: Vec<String>,
    /// How many letters a sample assigns; a list such as 2,3,4 gives rows for each
    #[arg(long, value_name = "K", default_value = "3", value_delimiter = ',')]
    letters: Vec<usize>,
    /// Samples for each puzzle and number of letters
    #[arg(long, value_name = "N", default_value = "200")]
    samples: NonZeroUsize,
    /// The seed of the samples
    #[arg(long, default_value = "0")]
    seed: u64,
    /// The time limit for building each formula, and for each run of batsat
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = args::seconds)]
    timeout: Duration,
    /// Leave out a sample that the DFS cannot settle in this time
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = args::seconds)]
    sample_timeout: Duration,
    /// Give each puzzle rows of its own
    #[arg(long)]
    per_puzzle: bool,
    /// Print only this table [default: both, or strength in CSV]
    #[arg(long)]
    table: Option<InspectionTable>,
    /// The form of the output
    #[arg(long, default_value = "text")]
    format: TableFormat,
    #[command(flatten)]
    rules: RuleArgs,
}

impl Args {
    pub fn run(&self) -> CliResult<Exit> {
        let (labels, encodings): (Vec<_>, Vec<_>) = self.encodings()?.into_iter().unzip();
        let (reports, exit) = self.reports(&self.inspector(encodings))?;
        terminal::end_progress();

        let inspection =
            Inspection::new(&labels, &reports).per_puzzle(self.per_puzzle).only(self.table);
        terminal::print(|out| inspection.write(out, self.format))?;

        let omissions = inspection.omissions();
        omissions.iter().for_each(|omission| terminal::mention(omission));
        Ok(if omissions.is_empty() { exit } else { exit.max(Exit::Undecided) })
    }

    /// Each different encoding, with its label.
    fn encodings(&self) -> CliResult<Vec<(String, Encoding)>> {
        let mut encodings = Vec::new();
        for strategy in args::strategies(&self.engine) {
            let strategy = strategy?;
            let mut sat = args::only_sat(&strategy).map_err(Failure::bad_input)?;

            // Conflicts are always batsat's, so a label must not name another solver.
            sat.backend = Backend::default();
            sat.args.clear();
            let encoding = sat.encoding;
            let is_named = matches!(strategy, Strategy::Named { .. });
            encodings
                .push((if is_named { strategy } else { Strategy::Sat(sat) }.label(), encoding));
        }
        Ok(encodings.into_iter().unique_by(|entry| entry.0.clone()).collect())
    }

    fn inspector(&self, encodings: Vec<Encoding>) -> Inspector {
        let mut inspector = Inspector::new(encodings);
        inspector.letters = match self.table {
            Some(InspectionTable::Parts) => Vec::new(),
            _ => self.letters.iter().copied().unique().collect(),
        };
        inspector.samples = self.samples.get();
        inspector.seed = self.seed;
        inspector.timeout = self.timeout;
        inspector.sample_timeout = self.sample_timeout;
        inspector
    }

    /// The reports of the puzzles that have one. A bad puzzle is reported, and the rest go on.
    fn reports(&self, inspector: &Inspector) -> CliResult<(Vec<Report>, Exit)> {
        let budget = interrupt::budget();
        let mut reports = Vec::new();
        let mut exit = Exit::Success;
        self.input.start_progress();

        for puzzle in self.input.puzzles(&self.rules)? {
            let inspected = puzzle.and_then(|puzzle| {
                inspector.inspect(&puzzle, budget).map_err(|error| self.input.failure(error, None))
            });
            match inspected {
                Ok(Ok(report)) => reports.push(report),
                Ok(Err(_)) => {
                    terminal::mention(&format!("interrupted after {} puzzles", reports.len()));
                    return Ok((reports, exit.max(Exit::Undecided)));
                }
                Err(failure) => exit = exit.max(failure.report()),
            }
            terminal::progress(reports.len() as u64, || format!("{} puzzles", reports.len()));
        }

        if reports.is_empty() && exit == Exit::Success {
            return Err(self.input.no_puzzle());
        }
        Ok((reports, exit))
    }
}
