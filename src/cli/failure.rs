//! Exit statuses, and errors as the user sees them.

use std::io;
use std::path::Path;

use alphametic::render::printable;
use alphametic::{Error, Outcome, Status, SyntaxError};
use unicode_width::UnicodeWidthStr;

use super::terminal;

pub type CliResult<T> = std::result::Result<T, Failure>;

/// About this many characters are shown on each side of a syntax error.
const SHOWN_BEFORE: usize = 60;
const SHOWN_AFTER: usize = 30;

/// A batch exits with the highest of these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    #[default]
    Success = 0,
    NoSolution = 1,
    BadInput = 2,
    Undecided = 3,
    Disagreement = 4,
}

impl Exit {
    pub fn of(outcome: &Outcome) -> Exit {
        match outcome.status() {
            _ if outcome.end.is_undecided() => Exit::Undecided,
            Status::None => Exit::NoSolution,
            _ if outcome.values.as_ref().is_some_and(|it| it.list.is_empty()) => Exit::NoSolution,
            _ => Exit::Success,
        }
    }
}

#[derive(Debug)]
pub struct Failure {
    pub exit: Exit,
    /// One line, with the place. Empty if there is nothing to say.
    pub message: String,
    /// Lines that point at the place.
    excerpt: String,
}

impl Failure {
    pub fn new(exit: Exit, message: impl Into<String>) -> Failure {
        Failure { exit, message: message.into(), excerpt: String::new() }
    }

    pub fn bad_input(message: impl Into<String>) -> Failure {
        Failure::new(Exit::BadInput, message)
    }

    /// An error about `file`, or about the puzzle that starts on its `line`.
    pub fn at(error: Error, file: Option<&Path>, line: Option<usize>) -> Failure {
        let name =
            file.map(|file| if file == "-" { "<stdin>".into() } else { file.to_string_lossy() });
        let message = match (&error, name, line) {
            (Error::Syntax(error), Some(name), _) => {
                format!("{name}:{}:{}: {}", error.line, error.column, error.message)
            }
            (Error::Syntax(error), None, _) if error.line == 1 => {
                format!("column {}: {}", error.column, error.message)
            }
            (_, Some(name), Some(line)) => format!("{name}:{line}: {error}"),
            (_, Some(name), None) => format!("{name}: {error}"),
            (_, None, _) => error.to_string(),
        };
        let exit = if matches!(error, Error::Disagreement(_)) {
            Exit::Disagreement
        } else {
            Exit::BadInput
        };
        Failure {
            exit,
            message,
            excerpt: if let Error::Syntax(error) = &error { excerpt(error) } else { String::new() },
        }
    }

    /// For `map_err` on anything that fails because of `file`.
    pub fn in_file<E: Into<Error>>(file: &Path) -> impl Fn(E) -> Failure {
        |error| Failure::at(error.into(), Some(file), None)
    }

    /// The text for standard error.
    pub fn text(&self) -> String {
        if self.message.is_empty() {
            String::new()
        } else {
            format!("error: {}\n{}", printable(&self.message), self.excerpt)
        }
    }

    pub fn report(self) -> Exit {
        terminal::say(&self.text());
        self.exit
    }
}

/// The text around a syntax error, with a caret under the place.
fn excerpt(error: &SyntaxError) -> String {
    let (before, after) = error.text.split_at(error.offset);
    let start = before.char_indices().nth_back(SHOWN_BEFORE).map_or(0, |(at, _)| at);
    let end = after.char_indices().nth(SHOWN_AFTER).map_or(after.len(), |(at, _)| at);
    let dots = |cut: bool| if cut { "…" } else { "" };
    let before = format!("{}{}", dots(start > 0), printable(&before[start..]));
    format!(
        "  {before}{}{}\n  {}^\n",
        printable(&after[..end]),
        dots(end < after.len()),
        " ".repeat(before.width())
    )
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure::at(error, None, None)
    }
}

/// Errors of files name their path through [`Failure::in_file`], so these are of standard output.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::new(Exit::Success, ""),
            _ => Failure::bad_input(format!("cannot write to standard output: {error}")),
        }
    }
}
