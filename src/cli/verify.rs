//! `verify`: is this answer right?

use std::path::PathBuf;
use std::time::Duration;

use alphametic::{Verdict, render, verify};

use super::args::{self, RuleArgs, TextOrJson};
use super::failure::{CliResult, Exit, Failure};
use super::input::InputArgs;
use super::{interrupt, terminal};

#[derive(clap::Args)]
#[command(
    override_usage = "alphametic verify [OPTIONS] <PUZZLE> <ANSWER>...",
    after_help = "\
Exit status: 0 right, or partial and possible to complete; 1 wrong.

Examples:
  alphametic verify \"SEND + MORE = MONEY\" \"9567 + 1085 = 10652\"
  alphametic verify \"SEND + MORE = MONEY\" S=9 M=1 O=0
  alphametic verify \"SEND + MORE = MONEY\" MONEY=10652"
)]
pub struct Args {
    /// The puzzle as one argument, then the answer: S=9 E=5 …, MONEY=10652 or the filled-in equation
    #[arg(value_name = "PUZZLE ANSWER", required = true)]
    words: Vec<String>,
    /// Read the puzzle from a file; - is standard input
    #[arg(long, value_name = "PATH")]
    file: Option<PathBuf>,
    /// Give up on completing a partial answer after this long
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
        // Where a file holds the puzzle, every word is part of the answer.
        let (words, answer) = self.words.split_at(usize::from(self.file.is_none()));
        if answer.is_empty() {
            return Err(Failure::bad_input("expected an answer after the puzzle, such as S=9 E=5"));
        }

        let input = InputArgs { words: words.to_vec(), file: self.file.clone() };
        let puzzle = input.puzzle(&self.rules)?;
        let budget = interrupt::budget().within(self.timeout);
        let verdict = verify(&puzzle, &answer.join(" "), budget)?;

        terminal::show(&match self.format {
            TextOrJson::Text => render::verdict::text(&puzzle, &verdict),
            TextOrJson::Json => render::verdict::json(&puzzle, &verdict),
        })?;
        Ok(exit(&verdict))
    }
}

fn exit(verdict: &Verdict) -> Exit {
    match verdict {
        Verdict::Right | Verdict::Partial { completable: Some(true), .. } => Exit::Success,
        Verdict::Wrong(_) | Verdict::Partial { completable: Some(false), .. } => Exit::NoSolution,
        Verdict::Partial { completable: None, .. } => Exit::Undecided,
    }
}
