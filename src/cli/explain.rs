//! `explain`: the reasoning, step by step.

use std::time::Duration;

use alphametic::explain::{Explanation, explain};
use alphametic::render::explanation::{USUAL_WIDTH, text_within};
use alphametic::{Puzzle, render};

use super::args::{self, RuleArgs, TextOrJson};
use super::failure::{CliResult, Exit};
use super::input::InputArgs;
use super::{interrupt, terminal};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  alphametic explain \"SEND + MORE = MONEY\"
  alphametic explain \"DONALD + GERALD = ROBERT\" --assign D=5 --hint 2")]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// Show at most the first N steps, and never the answer
    #[arg(long, value_name = "N")]
    hint: Option<usize>,
    /// Give up on each puzzle after this long
    #[arg(long, value_name = "SECONDS", value_parser = args::seconds)]
    timeout: Option<Duration>,
    /// The form of the output
    #[arg(long, default_value = "text")]
    format: TextOrJson,
    #[command(flatten)]
    rules: RuleArgs,
}

impl Args {
    pub fn run(&self) -> CliResult<Exit> {
        let puzzles = self.input.puzzles(&self.rules)?;
        let budget = interrupt::budget();
        self.input.start_progress();

        // There is no status until there has been a puzzle or a fault.
        let mut exit = None;
        for puzzle in puzzles {
            let explained =
                puzzle.and_then(|it| Ok((explain(&it, budget.within(self.timeout))?, it)));
            let ended = match explained {
                Ok((explanation, puzzle)) => {
                    terminal::show(&self.shown(&puzzle, &explanation, exit.is_none()))?;
                    Exit::of(&explanation.outcome)
                }
                Err(failure) => failure.report(),
            };

            exit = exit.max(Some(ended));
            if interrupt::is_cancelled() {
                return Ok(Exit::Undecided);
            }
        }
        exit.ok_or_else(|| self.input.no_puzzle())
    }

    fn shown(&self, puzzle: &Puzzle, explanation: &Explanation, first: bool) -> String {
        match self.format {
            TextOrJson::Text => {
                let gap = if first { "" } else { "\n" };
                let size = terminal_size::terminal_size_of(std::io::stdout());
                let width = size.map_or(USUAL_WIDTH, |(width, _)| width.0.into());
                [gap, &text_within(puzzle, explanation, self.hint, width)].concat()
            }
            TextOrJson::Json => render::explanation::json(puzzle, explanation, self.hint),
        }
    }
}
