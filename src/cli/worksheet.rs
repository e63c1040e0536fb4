//! `worksheet`: a page of puzzles to print.

use std::time::Duration;

use alphametic::document::Entry;
use alphametic::render::{self, shortened};
use alphametic::worksheet::{Exercise, Unfit, Worksheet, check_count, check_title};
use alphametic::{Error, Puzzle};

use super::args::{self, RuleArgs};
use super::failure::{CliResult, Exit, Failure};
use super::input::InputArgs;
use super::{interrupt, terminal};

/// Characters of a refused puzzle that its message shows.
const SHOWN_LENGTH: usize = 60;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  alphametic worksheet --file puzzles.txt --title \"Maths club\" > sheet.html
  alphametic worksheet \"DONALD + GERALD = ROBERT\" --assign D=5 > sheet.html

No page is written unless every puzzle has exactly one solution.
Exit status: 1 no solution, 2 several solutions or bad input, 3 undecided.")]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// The heading of the page
    #[arg(long, value_name = "TEXT", default_value = "Number puzzles")]
    title: String,
    /// Give up on each puzzle after this long
    #[arg(long, value_name = "SECONDS", value_parser = args::seconds)]
    timeout: Option<Duration>,
    #[command(flatten)]
    rules: RuleArgs,
}

/// A puzzle, and the line where it starts.
struct Placed {
    puzzle: Puzzle,
    line: usize,
}

impl Args {
    pub fn run(&self) -> CliResult<Exit> {
        check_title(&self.title)?;
        let entries = self.read()?;
        self.input.start_progress();

        let mut exercises = Vec::new();
        let mut exit = Exit::Success;
        for entry in entries {
            match entry.and_then(|placed| self.exercise(placed)) {
                Ok(exercise) => exercises.push(exercise),
                Err(failure) => exit = exit.max(failure.report()),
            }
            if interrupt::is_cancelled() {
                return Ok(Exit::Undecided);
            }
        }

        if exit == Exit::Success {
            let sheet = Worksheet::new(&self.title, exercises)?;
            terminal::show(&render::worksheet::html(&sheet)?)?;
        }
        Ok(exit)
    }

    /// Each puzzle or fault. All are read first, so that too many are refused before any is solved.
    fn read(&self) -> CliResult<Vec<CliResult<Placed>>> {
        let rules = self.rules.rules()?;
        let mut entries = Vec::new();
        for entry in self.input.document()? {
            match entry {
                Entry::Puzzle(source) => {
                    let parsed = self.input.parse(&source, &self.rules, &rules);
                    entries.push(parsed.and_then(|puzzle| self.fitted(puzzle, source.line())));
                }
                Entry::Fault(error) => entries.push(Err(self.input.failure(error, None))),
                Entry::Skipped { line, text } => terminal::say(&self.input.skipped(line, &text)),
            }
            check_count(entries.len()).map_err(|error| self.input.failure(error, None))?;
        }

        if entries.is_empty() { Err(self.input.no_puzzle()) } else { Ok(entries) }
    }

    fn fitted(&self, puzzle: Puzzle, line: usize) -> CliResult<Placed> {
        render::worksheet::check_size(&puzzle)
            .map_err(|error| self.input.failure(error, Some(line)))?;
        Ok(Placed { puzzle, line })
    }

    fn exercise(&self, Placed { puzzle, line }: Placed) -> CliResult<Exercise> {
        let shown = shortened(puzzle.text(), SHOWN_LENGTH).into_owned();
        let failure = |error| self.input.failure(error, Some(line));

        let budget = interrupt::budget().within(self.timeout);
        Exercise::new(puzzle, budget).map_err(failure)?.map_err(|unfit| {
            let exit = match unfit {
                Unfit::NoSolution(_) => Exit::NoSolution,
                Unfit::Several => Exit::BadInput,
                Unfit::Undecided => Exit::Undecided,
            };
            Failure::new(exit, failure(Error::Invalid(format!("`{shown}` {unfit}"))).message)
        })
    }
}
