//! `generate`: puzzles from a word list.

use std::io::Write;
use std::num::{NonZeroU64, NonZeroUsize};
use std::ops::{ControlFlow, RangeInclusive};
use std::path::{Path, PathBuf};
use std::time::Duration;

use alphametic::explain::explain;
use alphametic::generate::{Generator, WordList};
use alphametic::{Budget, Puzzle, Rules, Solution};
use itertools::Itertools;
use serde_json::json;

use super::answer::{json, json_value};
use super::args::{self, Format, RuleArgs};
use super::failure::{Exit, Failure, Result};
use super::table::csv_line;
use super::{files, interrupt, terminal};

/// Steps of the progress bar.
const STEPS: f64 = 1000.0;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("list").required(true), after_help = "\
Exit status: 0 if a puzzle was found, 1 if there is none.

Examples:
  alphametic generate --words planets.txt --addends 2-4
  alphametic generate --words dictionary.txt --result MONEY --limit 20
  alphametic generate --doubly-true 12 --addends 5")]
pub struct Args {
    /// Words, separated by line ends, spaces or commas; - is standard input
    #[arg(long, value_name = "PATH", group = "list")]
    words: Option<PathBuf>,
    /// Use the English names of the numbers up to MAX, in equations that are true of the numbers too
    #[arg(long, value_name = "MAX", group = "list", num_args = 0..=1, default_missing_value = "100")]
    doubly_true: Option<u64>,
    /// The same for any language, from lines such as "drei 3"
    #[arg(long, value_name = "PATH", group = "list")]
    numbers: Option<PathBuf>,
    /// How many words are on the left: 3, or a range such as 2-5
    #[arg(long, value_name = "N", default_value = "2", value_parser = range)]
    addends: RangeInclusive<usize>,
    /// The word on the right
    #[arg(long, value_name = "WORD")]
    result: Option<String>,
    /// Allow a word more than once on the left [default for number names]
    #[arg(long)]
    repeat: bool,
    /// Use each number name at most once
    #[arg(long, conflicts_with = "repeat")]
    no_repeat: bool,
    /// Multiply the words instead of adding them
    #[arg(long)]
    products: bool,
    /// Keep only puzzles whose solution uses every digit
    #[arg(long)]
    every_digit: bool,
    /// Stop after this many puzzles
    #[arg(long, value_name = "N")]
    limit: Option<NonZeroU64>,
    /// Stop after this long
    #[arg(long, value_name = "SECONDS", value_parser = args::seconds)]
    timeout: Option<Duration>,
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// The form of the output; json and csv add the solution and any difficulty, from 1 to 5
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    rules: RuleArgs,
}

fn range(text: &str) -> std::result::Result<RangeInclusive<usize>, String> {
    let (low, high) =
        ["..=", "..", "-"].iter().find_map(|mark| text.split_once(mark)).unwrap_or((text, text));
    low.parse()
        .and_then(|low| Ok(low..=high.parse()?))
        .map_err(|_| "expected a number such as 3, or a range such as 2-5".into())
}

impl Args {
    pub fn run(&self) -> Result<Exit> {
        let rules = self.rules.rules()?;
        let words = match (&self.words, &self.numbers) {
            (Some(path), _) => read(path, WordList::read(files::open(path)?, &rules))?,
            (_, Some(path)) => read(path, WordList::read_numbers(files::open(path)?, &rules))?,
            _ => WordList::english_numbers(self.doubly_true.unwrap_or_default())?,
        };
        let mut generator = Generator::new(&words, &rules);
        (generator.addends, generator.result, generator.jobs) =
            (self.addends.clone(), self.result.as_deref(), args::jobs(self.jobs));
        generator.repeat = self.repeat || (self.words.is_none() && !self.no_repeat);
        (generator.products, generator.every_digit) = (self.products, self.every_digit);
        let (budget, mut found, mut written) =
            (interrupt::budget().within(self.timeout), 0, Ok(()));
        if self.format == Format::Csv {
            terminal::Stdout.write_all(b"puzzle,solution,difficulty,rules\n")?;
        }
        terminal::start_progress(Some(STEPS as u64));
        let progress = |share: f64| terminal::progress((share * STEPS) as u64, String::new);
        let end = generator.run(
            budget,
            |text| self.line(text, &rules, budget),
            progress,
            |line| {
                found += 1;
                written = line.and_then(|line| Ok(terminal::Stdout.write_all(line.as_bytes())?));
                let enough =
                    written.is_err() || self.limit.is_some_and(|limit| found >= limit.get());
                // Cancelling ends the searches that other threads are in the middle of.
                if enough {
                    interrupt::cancel();
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            },
        )?;
        written?;
        let (exit, note) = match found {
            _ if end.is_undecided() => {
                (Exit::Undecided, "stopped before every candidate was tried")
            }
            0 => (
                Exit::NoSolution,
                "no puzzle with exactly one solution; try more --addends or more words",
            ),
            _ => return Ok(Exit::Success),
        };
        terminal::say(&terminal::note(note));
        Ok(exit)
    }

    /// Empty if the budget ran out before the difficulty was known.
    fn line(&self, text: &str, rules: &Rules, budget: Budget) -> Result<String> {
        if self.format == Format::Text {
            return Ok([text, "\n"].concat());
        }
        let puzzle = Puzzle::parse(text, rules)?;
        let (explanation, mut line) = (explain(&puzzle, budget)?, String::new());
        if let Some(digits) = explanation.solution.filter(|_| budget.check().is_ok()) {
            let (solution, difficulty) = (Solution::new(&puzzle, &digits)?, explanation.difficulty);
            let grade = difficulty.map(|grade| grade.to_string()).unwrap_or_default();
            match self.format {
                Format::Csv => {
                    csv_line(&mut line, [text, &solution.to_string(), &grade, &json(rules)])
                }
                _ => {
                    line = json(
                        &json!({"puzzle": text, "solution": json_value(solution), "difficulty": difficulty, "rules": rules}),
                    ) + "\n"
                }
            }
        }
        Ok(line)
    }
}

/// Names what was passed over in a list.
fn read(path: &Path, list: alphametic::Result<WordList>) -> Result<WordList> {
    let list = list.map_err(Failure::in_file(path))?;
    if !list.skipped().is_empty() {
        let some = list
            .skipped()
            .iter()
            .map(|(line, text)| format!("`{}` (line {line})", terminal::shortened(text, 30)))
            .join(", ");
        let more = match list.skipped_count() - list.skipped().len() {
            0 => String::new(),
            more => format!(" and {more} more"),
        };
        terminal::say(&terminal::note(&format!(
            "{}: skipped {some}{more}: not usable as words",
            path.display()
        )));
    }
    Ok(list)
}
