//! `generate`: puzzles from a word list.

use std::num::{NonZeroU64, NonZeroUsize};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use alphametic::generate::{Generator, WordList};
use alphametic::render::{AnswerFormat, generated, shortened};
use alphametic::{End, Rules};
use itertools::Itertools;

use super::args::{self, RuleArgs};
use super::failure::{CliResult, Exit, Failure};
use super::{files, interrupt, terminal};

/// Steps of the progress bar.
const STEPS: f64 = 1000.0;
/// Characters of a skipped word that a note shows.
const WORD_LENGTH: usize = 30;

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
    format: AnswerFormat,
    #[command(flatten)]
    rules: RuleArgs,
}

fn range(text: &str) -> Result<RangeInclusive<usize>, String> {
    let (low, high) =
        ["..=", "..", "-"].iter().find_map(|mark| text.split_once(mark)).unwrap_or((text, text));
    low.parse()
        .and_then(|low| Ok(low..=high.parse()?))
        .map_err(|_| "expected a number such as 3, or a range such as 2-5".into())
}

impl Args {
    pub fn run(&self) -> CliResult<Exit> {
        let rules = self.rules.rules()?;
        let words = self.word_list(&rules)?;
        let generator = self.generator(&words, &rules);
        let budget = interrupt::budget().within(self.timeout);

        terminal::show(generated::header(self.format))?;
        terminal::start_progress(Some(STEPS as u64));

        let mut found = 0;
        let mut written = Ok(());
        let prepare = |text: &str| generated::line(self.format, text, &rules, budget);
        let progress = |share: f64| terminal::progress((share * STEPS) as u64, String::new);
        let receive = |line| {
            found += 1;
            written = print(line);

            let enough = self.limit.is_some_and(|limit| found >= limit.get());
            interrupt::stop_if(enough || written.is_err())
        };
        let end = generator.run(budget, prepare, progress, receive)?;

        written?;
        Ok(conclude(end, found))
    }

    fn word_list(&self, rules: &Rules) -> CliResult<WordList> {
        let (path, list) = match (&self.words, &self.numbers) {
            (Some(path), _) => (path, WordList::read(files::open(path)?, rules)),
            (_, Some(path)) => (path, WordList::read_numbers(files::open(path)?, rules)),
            _ => return Ok(WordList::english_numbers(self.doubly_true.unwrap_or_default())?),
        };

        let list = list.map_err(Failure::in_file(path))?;
        mention_skipped(path, &list);
        Ok(list)
    }

    fn generator<'a>(&'a self, words: &'a WordList, rules: &'a Rules) -> Generator<'a> {
        let are_numbers = self.words.is_none();

        let mut generator = Generator::new(words, rules);
        generator.addends = self.addends.clone();
        generator.result = self.result.as_deref();
        generator.repeat = self.repeat || (are_numbers && !self.no_repeat);
        generator.products = self.products;
        generator.every_digit = self.every_digit;
        generator.jobs = args::jobs(self.jobs);
        generator
    }
}

fn print(line: alphametic::Result<String>) -> CliResult<()> {
    Ok(terminal::show(&line?)?)
}

/// Says why the list may be short or empty.
fn conclude(end: End, found: u64) -> Exit {
    if end.is_undecided() {
        terminal::mention("stopped before every candidate was tried");
        Exit::Undecided
    } else if found == 0 {
        terminal::mention("no puzzle with exactly one solution; try more --addends or more words");
        Exit::NoSolution
    } else {
        Exit::Success
    }
}

/// Names what was passed over in a list.
fn mention_skipped(path: &Path, list: &WordList) {
    let skipped = list.skipped();
    if skipped.is_empty() {
        return;
    }

    let named = skipped
        .iter()
        .map(|(line, text)| format!("`{}` (line {line})", shortened(text, WORD_LENGTH)))
        .join(", ");
    let more = match list.skipped_count() - skipped.len() {
        0 => String::new(),
        more => format!(" and {more} more"),
    };
    terminal::mention(&format!("{}: skipped {named}{more}: not usable as words", path.display()));
}
