//! `encode`: a puzzle as DIMACS.

use std::time::Duration;

use alphametic::encode::dimacs;
use alphametic::engine::Sat;
use alphametic::{Budget, Engine, Model, Task};

use super::args::{self, RuleArgs};
use super::failure::{CliResult, Exit, Failure};
use super::input::InputArgs;
use super::terminal;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  alphametic encode \"SEND + MORE = MONEY\" > money.cnf
  alphametic encode \"SEND + MORE = MONEY\" --engine sat:sum=binary --seed 7")]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// The encoding
    #[arg(long, value_name = "SPEC", default_value = "sat", value_parser = args::sat)]
    engine: Sat,
    /// Shuffle the variables and clauses
    #[arg(long)]
    seed: Option<u64>,
    /// Give up after this long
    #[arg(long, value_name = "SECONDS", value_parser = args::seconds)]
    timeout: Option<Duration>,
    #[command(flatten)]
    rules: RuleArgs,
}

impl Args {
    pub fn run(&self) -> CliResult<Exit> {
        let puzzle = self.input.puzzle(&self.rules)?;
        let budget = Budget::default().within(self.timeout);
        let model = Model::new(&puzzle)?;

        // The file names the encoding that was used, so each `auto` is settled first.
        let sat = self.engine.resolved(&model);
        let mut task = Task::new(&model, budget);
        task.seed = self.seed;
        let encoded = sat.encoding.encode(task)?.map_err(|_| {
            Failure::new(Exit::Undecided, "the time ran out before the formula was built")
        })?;

        terminal::print(|out| dimacs::write(out, &puzzle, &encoded, &sat.spec(), self.seed))?;
        Ok(Exit::Success)
    }
}
