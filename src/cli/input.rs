//! Puzzles from the arguments or from a file.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use alphametic::document::{Document, Entry, Source};
use alphametic::render::shortened;
use alphametic::{Error, Puzzle, Rules};

use super::args::RuleArgs;
use super::failure::{CliResult, Exit, Failure};
use super::{files, terminal};

/// Characters of a skipped title that a note shows.
const TITLE_LENGTH: usize = 70;

#[derive(clap::Args)]
pub struct InputArgs {
    /// The puzzle. Several arguments are joined, and bare words are a sum
    #[arg(value_name = "PUZZLE")]
    pub words: Vec<String>,
    /// Read from a file; - is standard input
    #[arg(long, value_name = "PATH", conflicts_with = "words")]
    pub file: Option<PathBuf>,
}

impl InputArgs {
    pub fn is_empty(&self) -> bool {
        self.words.is_empty() && self.file.is_none()
    }

    pub fn document(&self) -> CliResult<Document<'static>> {
        match &self.file {
            Some(path) if files::input_at(path).is_some() => {
                Ok(Document::complete(files::open(path)?))
            }
            Some(path) => Ok(Document::new(files::open(path)?)),
            None if self.is_empty() => Err(Failure::bad_input(
                "no puzzle: give one such as \"SEND + MORE = MONEY\", or --file PATH",
            )),
            None => {
                // A space was put before a leading minus, to keep it from being read as an option.
                let mut words: Vec<&str> = self.words.iter().map(String::as_str).collect();
                if words[0].starts_with(" -") {
                    words[0] = &words[0][1..];
                }
                Ok(Document::arguments(&words)?)
            }
        }
    }

    pub fn path(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// Starts a spinner, unless it would draw over puzzles that are being typed.
    pub fn start_progress(&self) {
        if !(self.path().is_some_and(|path| path == "-") && std::io::stdin().is_terminal()) {
            terminal::start_progress(None);
        }
    }

    pub fn failure(&self, error: Error, line: Option<usize>) -> Failure {
        Failure::at(error, self.path(), line)
    }

    pub fn no_puzzle(&self) -> Failure {
        self.failure(
            Error::Invalid(
                "no puzzle: the input is empty, or holds only titles and comments".into(),
            ),
            None,
        )
    }

    pub fn skipped(&self, line: usize, text: &str) -> String {
        let place = self.failure(
            Error::Invalid(format!("skipped `{}` as a title", shortened(text, TITLE_LENGTH))),
            Some(line),
        );
        terminal::note(&place.message)
    }

    /// `plain` is what `options` make of the default rules.
    pub fn parse(&self, source: &Source, options: &RuleArgs, plain: &Rules) -> CliResult<Puzzle> {
        let saved = source.saved_rules().map(|saved| options.over(saved));
        source
            .parse(saved.as_ref().unwrap_or(plain))
            .map_err(|error| self.failure(error, Some(source.line())))
    }

    /// Each puzzle or fault in turn. Titles are named on standard error.
    pub fn puzzles<'a>(
        &'a self,
        options: &'a RuleArgs,
    ) -> CliResult<impl Iterator<Item = CliResult<Puzzle>> + 'a> {
        let rules = options.rules()?;
        Ok(self.document()?.filter_map(move |entry| match entry {
            Entry::Puzzle(source) => Some(self.parse(&source, options, &rules)),
            Entry::Fault(error) => Some(Err(self.failure(error, None))),
            Entry::Skipped { line, text } => {
                terminal::say(&self.skipped(line, &text));
                None
            }
        }))
    }

    /// The puzzles that can be read and that `accept` passes, and whether there were others.
    pub fn all_puzzles(
        &self,
        options: &RuleArgs,
        accept: impl Fn(Puzzle) -> CliResult<Puzzle>,
    ) -> CliResult<(Vec<Puzzle>, Exit)> {
        let mut puzzles = Vec::new();
        let mut exit = Exit::Success;
        for puzzle in self.puzzles(options)? {
            match puzzle.and_then(&accept) {
                Ok(puzzle) => puzzles.push(puzzle),
                Err(failure) => exit = failure.report(),
            }
        }

        match (puzzles.is_empty(), exit) {
            (true, Exit::Success) => Err(self.no_puzzle()),
            // Each fault has been reported already.
            (true, _) => Err(Failure::new(exit, "")),
            _ => Ok((puzzles, exit)),
        }
    }

    /// The puzzle, for a command that takes exactly one.
    pub fn puzzle(&self, options: &RuleArgs) -> CliResult<Puzzle> {
        let mut puzzles = self.puzzles(options)?;
        let first = puzzles.next().ok_or_else(|| self.no_puzzle())??;
        match puzzles.next().transpose()? {
            None => Ok(first),
            Some(_) => Err(self.failure(
                Error::Invalid("this command takes one puzzle, and there are several".into()),
                None,
            )),
        }
    }
}
