//! `generate`: puzzles from a word list.

use std::num::{NonZeroU64, NonZeroUsize};
use std::ops::{ControlFlow, RangeInclusive};
use std::path::{Path, PathBuf};
use std::time::Duration;

use alphametic::generate::{Generator, Language, Layout, Spread, WordList};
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
/// The grades that a puzzle can have.
const GRADES: RangeInclusive<usize> = 1..=5;
/// So many puzzles without a grade suggest that their pattern gets none.
const UNGRADED_BEFORE_NOTE: usize = 10;
/// The last number that a bare `--doubly-true` names.
const USUAL_MAX: u64 = 100;
/// The addends that a bare `--doubly-true` tries. Hardly any two number names make a puzzle.
const DOUBLY_TRUE_ADDENDS: RangeInclusive<usize> = 2..=6;
/// The options that give a sum its shape.
const SUM_OPTIONS: [&str; 3] = ["addends", "result", "products"];

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("list").required(true), after_help = "\
Exit status: 0 if a puzzle was found, 1 if there is none.

Examples:
  alphametic generate --words planets.txt --addends 2-4
  alphametic generate --words dictionary.txt --result MONEY --limit 20
  alphametic generate --words dictionary.txt --pattern 'SEND + MORE = _'
  alphametic generate --words dictionary.txt --no-capitalised --difficulty 1-3 --sample 10
  alphametic generate --words greek.txt --layout multiplication
  alphametic generate --doubly-true --language french")]
pub struct Args {
    /// Words, separated by line ends, spaces or commas; - is standard input
    #[arg(long, value_name = "PATH", group = "list")]
    words: Option<PathBuf>,
    /// Use the names of the numbers up to MAX, in equations that are true of the numbers too [default MAX: 100]
    #[arg(long, value_name = "MAX", group = "list")]
    doubly_true: Option<Option<u64>>,
    /// The language of those names [default: english]
    #[arg(long, conflicts_with_all = ["words", "numbers"])]
    language: Option<Language>,
    /// The same for any language, from lines such as "drei 3"
    #[arg(long, value_name = "PATH", group = "list")]
    numbers: Option<PathBuf>,
    /// Leave out the words that the list has only with a capital, such as names and acronyms
    #[arg(long, alias = "no-capitalized", conflicts_with = "doubly_true")]
    no_capitalised: bool,
    /// A puzzle with _ for each word to find, such as "SEND + MORE = _" or "_ * _ = _ * _"
    #[arg(long, value_name = "PUZZLE", allow_hyphen_values = true, conflicts_with_all = SUM_OPTIONS)]
    pattern: Option<String>,
    /// Find puzzles of several lines
    #[arg(long, conflicts_with_all = SUM_OPTIONS, conflicts_with_all = ["pattern", "doubly_true", "numbers"])]
    layout: Option<Layout>,
    /// How many words are on the left: 3, or a range such as 2-5 [default: 2, or 2-6 for a bare --doubly-true]
    #[arg(long, value_name = "N", value_parser = range)]
    addends: Option<RangeInclusive<usize>>,
    /// The word on the right
    #[arg(long, value_name = "WORD")]
    result: Option<String>,
    /// Allow a word more than once [default for number names and long multiplications]
    #[arg(long)]
    repeat: bool,
    /// Use each word at most once
    #[arg(long, conflicts_with = "repeat")]
    no_repeat: bool,
    /// Multiply the words instead of adding them
    #[arg(long)]
    products: bool,
    /// Keep only puzzles whose solution uses every digit
    #[arg(long)]
    every_digit: bool,
    /// Keep only puzzles of this grade, from 1 to 5: 2, or a range such as 1-3
    #[arg(long, value_name = "GRADE", value_parser = grades)]
    difficulty: Option<RangeInclusive<u8>>,
    /// Find a varied choice of this many puzzles, without waiting for the whole search
    #[arg(long, value_name = "N", conflicts_with = "limit")]
    sample: Option<NonZeroU64>,
    /// Which choice: the same seed gives the same sample
    #[arg(long, value_name = "S", default_value = "0", requires = "sample")]
    seed: u64,
    /// Print words as the list has them, not in capitals
    #[arg(long)]
    keep_case: bool,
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

fn grades(text: &str) -> Result<RangeInclusive<u8>, String> {
    let is_valid = |it: &RangeInclusive<usize>| {
        !it.is_empty() && GRADES.contains(it.start()) && GRADES.contains(it.end())
    };
    let grades = range(text).ok().filter(is_valid).map(|it| *it.start() as u8..=*it.end() as u8);
    grades.ok_or_else(|| "expected a grade from 1 to 5, or a range such as 1-3".into())
}

impl Args {
    pub fn run(&self) -> CliResult<Exit> {
        let rules = self.rules.rules()?;
        let words = self.word_list(&rules)?;
        let generator = self.generator(&words, &rules);
        let budget = interrupt::budget().within(self.timeout);

        terminal::show(generated::header(self.format))?;
        terminal::start_progress(Some(STEPS as u64));

        let prepare = |text: &str| match self.difficulty {
            Some(_) => generated::graded_line(self.format, text, &rules, budget),
            None => generated::line(self.format, text, &rules, budget).map(|line| (line, None)),
        };
        let mut printer = Printer::new(self);
        let end = match self.sample {
            Some(_) => generator.sample(self.seed, budget, |text| printer.offer(prepare(text))),
            None => generator
                .run(budget, prepare, show_progress, |line| printer.offer(line).map_continue(drop)),
        }?;

        Ok(self.conclude(end, printer.finish()?))
    }

    /// Says why the list may be short or empty.
    fn conclude(&self, end: End, found: u64) -> Exit {
        if end.is_undecided() {
            terminal::mention("stopped before every candidate was tried");
            return Exit::Undecided;
        }
        if found > 0 {
            if self.sample.is_some_and(|size| found < size.get()) {
                terminal::mention(&format!("the list gives no more puzzles than {found}"));
            }
            return Exit::Success;
        }

        let advice = if self.difficulty.is_some() {
            " and that grade; try a wider --difficulty or more words"
        } else if self.no_capitalised {
            " among the words without a capital; try more words"
        } else if self.layout == Some(Layout::Grid) && !self.repeat {
            "; try --repeat or more short words"
        } else if self.pattern.is_some() || self.layout.is_some() {
            "; try more words"
        } else {
            "; try more --addends or more words"
        };
        terminal::mention(&format!("no puzzle with exactly one solution{advice}"));
        Exit::NoSolution
    }

    fn word_list(&self, rules: &Rules) -> CliResult<WordList> {
        let (path, list) = match (&self.words, &self.numbers) {
            (Some(path), _) => (path, WordList::read(files::open(path)?, rules)),
            (_, Some(path)) => (path, WordList::read_numbers(files::open(path)?, rules)),
            _ => {
                let most = self.doubly_true.flatten().unwrap_or(USUAL_MAX);
                return Ok(WordList::numbers(self.language.unwrap_or_default(), most)?);
            }
        };

        let sift = |list: WordList| {
            if self.no_capitalised { list.without_capitalised(rules) } else { Ok(list) }
        };
        let list = list.and_then(sift).map_err(Failure::in_file(path))?;
        mention_skipped(path, &list);
        Ok(list)
    }

    fn generator<'a>(&'a self, words: &'a WordList, rules: &'a Rules) -> Generator<'a> {
        // A multiplier with a 1, or with a digit twice, repeats a row.
        let usually_repeats = self.words.is_none() || self.layout == Some(Layout::Multiplication);
        let is_bare = self.doubly_true == Some(None) && self.pattern.is_none();

        let mut generator = Generator::new(words, rules);
        if let Some(addends) = self.addends.clone().or(is_bare.then_some(DOUBLY_TRUE_ADDENDS)) {
            generator.addends = addends;
        }
        generator.result = self.result.as_deref();
        generator.pattern = self.pattern.as_deref();
        generator.layout = self.layout;
        generator.capitals = !self.keep_case;
        generator.repeat = self.repeat || (usually_repeats && !self.no_repeat);
        generator.products = self.products;
        generator.every_digit = self.every_digit;
        generator.jobs = args::jobs(self.jobs);
        generator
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

fn show_progress(share: f64) {
    terminal::progress((share * STEPS) as u64, String::new);
}

/// Prints the puzzles that are wanted, until there are enough.
struct Printer<'a> {
    args: &'a Args,
    spread: Option<Spread<String>>,
    printed: u64,
    /// How many puzzles have come without a grade, unless one has come with one.
    ungraded: Option<usize>,
    written: CliResult<()>,
}

impl<'a> Printer<'a> {
    fn new(args: &'a Args) -> Printer<'a> {
        let wanted = args.difficulty.clone().zip(args.sample);
        let spread = wanted.map(|(grades, size)| Spread::new(grades, size.get() as usize));
        Printer { args, spread, printed: 0, ungraded: Some(0), written: Ok(()) }
    }

    /// Takes a line and its grade, and says whether it is of use.
    fn offer(&mut self, line: alphametic::Result<(String, Option<u8>)>) -> ControlFlow<(), bool> {
        let (line, grade) = match line {
            Ok((line, grade)) if !line.is_empty() && self.is_wanted(grade) => (line, grade),
            Ok(_) => return ControlFlow::Continue(false),
            Err(error) => {
                self.written = Err(error.into());
                return ControlFlow::Break(());
            }
        };

        let line = match self.spread.as_mut().zip(grade) {
            Some((spread, grade)) => spread.offer(grade, line),
            None => Some(line),
        };
        line.into_iter().for_each(|line| self.print(&line));

        let most = self.args.sample.or(self.args.limit).map(NonZeroU64::get);
        let has_enough =
            most == Some(self.printed) || self.spread.as_ref().is_some_and(Spread::has_enough);
        interrupt::stop_if(has_enough || self.written.is_err()).map_continue(|()| true)
    }

    fn is_wanted(&mut self, grade: Option<u8>) -> bool {
        let Some(grades) = &self.args.difficulty else { return true };

        self.ungraded = self.ungraded.filter(|_| grade.is_none()).map(|count| count + 1);
        if self.ungraded == Some(UNGRADED_BEFORE_NOTE) {
            terminal::mention("no puzzle so far has a grade, so --difficulty passes over them all");
        }
        grade.is_some_and(|grade| grades.contains(&grade))
    }

    fn print(&mut self, line: &str) {
        let is_layout = self.args.layout.is_some() && self.args.format == AnswerFormat::Text;
        let gap = if is_layout && self.printed > 0 { "\n" } else { "" };
        if self.written.is_ok() {
            self.written = terminal::show(&[gap, line].concat()).map_err(Into::into);
        }

        self.printed += 1;
        if let Some(size) = self.args.sample {
            show_progress(self.printed as f64 / size.get() as f64);
        }
    }

    /// Prints the puzzles that were held back, if they are needed, and returns the number of all.
    fn finish(mut self) -> CliResult<u64> {
        for line in self.spread.take().into_iter().flat_map(Spread::rest) {
            self.print(&line);
        }
        self.written.map(|()| self.printed)
    }
}
