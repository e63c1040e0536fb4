//! `encode`: a puzzle for another solver, or a file of them as a benchmark set.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use alphametic::benchmark::{BenchmarkSet, MANIFEST, Omission, Plan, Row};
use alphametic::encode::dimacs;
use alphametic::engine::Sat;
use alphametic::export::{Flat, Format, Formulation};
use alphametic::{Budget, Error, Model, Task};
use itertools::Itertools;

use super::args::{self, RuleArgs};
use super::failure::{CliResult, Exit, Failure};
use super::input::InputArgs;
use super::{interrupt, terminal};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  alphametic encode \"SEND + MORE = MONEY\" > money.cnf
  alphametic encode \"SEND + MORE = MONEY\" --engine sat:sum=binary --seed 7
  alphametic encode \"SEND + MORE = MONEY\" --to smtlib --model weights | z3 -in
  alphametic encode --file puzzles.jsonl --engine 'sat:sum=*' --out formulas")]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// The format
    #[arg(long, value_name = "FORMAT", default_value = "dimacs")]
    to: Target,
    /// How a format other than DIMACS writes a linear equation [default: columns]
    #[arg(long)]
    model: Option<Formulation>,
    /// The encoding. With --out, also a list such as 'sat:sum=*', and repeatable
    #[arg(long, value_name = "SPEC", default_value = "sat")]
    engine: Vec<String>,
    /// Shuffle the variables and clauses
    #[arg(long)]
    seed: Option<u64>,
    /// Give up on a formula after this long
    #[arg(long, value_name = "SECONDS", value_parser = args::seconds)]
    timeout: Option<Duration>,
    /// Write a formula for each puzzle and encoding, and a manifest, to this new or empty folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The DFS's time to settle a puzzle's status for the manifest [default: 1]
    #[arg(long, value_name = "SECONDS", value_parser = args::seconds, requires = "out")]
    status_timeout: Option<Duration>,
    #[command(flatten)]
    rules: RuleArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Target {
    Dimacs,
    Opb,
    Smtlib,
    Minizinc,
    Json,
}

impl Args {
    pub fn run(&self) -> CliResult<Exit> {
        match self.to {
            Target::Dimacs => self.encode(),
            Target::Opb => self.export(Format::Opb),
            Target::Smtlib => self.export(Format::SmtLib),
            Target::Minizinc => self.export(Format::MiniZinc),
            Target::Json => self.export(Format::Json),
        }
    }

    fn export(&self, format: Format) -> CliResult<Exit> {
        if self.engine != ["sat"]
            || self.seed.is_some()
            || self.out.is_some()
            || self.timeout.is_some()
        {
            return Err(Failure::bad_input(
                "--engine, --seed, --timeout and --out are for --to dimacs",
            ));
        }

        let flat = Flat::of(&self.input.puzzle(&self.rules)?, self.model.unwrap_or_default())?;
        let mut text = Vec::new();
        format.write(&flat, &mut text)?;

        terminal::print(|out| out.write_all(&text))?;
        Ok(Exit::Success)
    }

    fn encode(&self) -> CliResult<Exit> {
        if self.model.is_some() {
            return Err(Failure::bad_input(
                "--model is not for DIMACS; choose an encoding with --engine",
            ));
        }

        let strategies = args::strategies(&self.engine);
        let strategies: Vec<Sat> = strategies
            .map(|strategy| args::only_sat(&strategy?).map_err(Failure::bad_input))
            .try_collect()?;

        match (&self.out, &strategies[..]) {
            (Some(folder), _) => self.write_set(folder, self.plan(strategies)),
            (None, [sat]) => self.print(sat),
            (None, _) => Err(Failure::bad_input(
                "several strategies make several formulas; name a folder for them with --out",
            )),
        }
    }

    fn print(&self, sat: &Sat) -> CliResult<Exit> {
        let puzzle = self.input.puzzle(&self.rules)?;
        let budget = Budget::default().within(self.timeout);
        let model = Model::new(&puzzle)?;

        let mut task = Task::new(&model, budget);
        task.seed = self.seed;
        let encoded = sat.encoding.encode(task)?.map_err(|_| {
            Failure::new(Exit::Undecided, "the time ran out before the formula was built")
        })?;

        let spec = sat.spec_of(&encoded);
        terminal::print(|out| dimacs::write(out, &puzzle, &encoded, &spec, self.seed))?;
        Ok(Exit::Success)
    }

    fn plan(&self, strategies: Vec<Sat>) -> Plan {
        let mut plan = Plan::new(strategies);
        plan.seed = self.seed;
        plan.timeout = self.timeout;
        plan.status_timeout = self.status_timeout.unwrap_or(plan.status_timeout);
        plan
    }

    fn write_set(&self, folder: &Path, plan: Plan) -> CliResult<Exit> {
        // The puzzles come first, so that input without any leaves no folder behind.
        let (puzzles, mut exit) = self.input.all_puzzles(&self.rules, Ok)?;
        let budget = interrupt::budget();
        let mut set = BenchmarkSet::create(folder, plan).map_err(Failure::in_file(folder))?;

        terminal::start_progress(Some(puzzles.len() as u64));
        let mut tally = Tally::default();
        for (done, puzzle) in (1..).zip(&puzzles).take_while(|_| !interrupt::is_cancelled()) {
            match set.add(puzzle, budget) {
                Ok(rows) => rows.iter().for_each(|row| tally.count(row)),
                Err(error @ Error::Io(_)) => return Err(Failure::in_file(folder)(error)),
                Err(error) => exit = exit.max(self.input.failure(error, None).report()),
            }
            terminal::progress(done, String::new);
        }

        terminal::end_progress();
        Ok(exit.max(tally.report(folder)))
    }
}

/// What became of a set's formulas.
#[derive(Default)]
struct Tally {
    written: u64,
    too_large: u64,
    timed_out: u64,
}

impl Tally {
    fn count(&mut self, row: &Row) {
        match row.omitted {
            None => self.written += 1,
            Some(Omission::Timeout) => self.timed_out += 1,
            Some(_) => self.too_large += 1,
        }
    }

    fn report(&self, folder: &Path) -> Exit {
        let mut note = format!("formulas written: {}", self.written);
        for (count, what) in [(self.too_large, "too large"), (self.timed_out, "out of time")] {
            if count > 0 {
                note += &format!(", {what}: {count}");
            }
        }
        terminal::mention(&format!("{note}; see {}", folder.join(MANIFEST).display()));

        if interrupt::is_cancelled() {
            terminal::mention("interrupted; the manifest lists what was finished");
            return Exit::Undecided;
        }
        if self.timed_out > 0 { Exit::Undecided } else { Exit::Success }
    }
}
