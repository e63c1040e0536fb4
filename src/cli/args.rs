//! Options that several commands share.

use std::num::NonZeroUsize;
use std::time::Duration;

use alphametic::engine::Sat;
use alphametic::{DigitSet, DigitUse, Given, LeadingZero, Rules, Strategy, parallel};
use clap::ValueEnum;
use itertools::Itertools;

/// A time limit is shorter than this, so that a clock can hold its deadline.
const TOO_MANY_SECONDS: f64 = 1e9;

#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleArgs {
    /// The number base, 2 to 64 [default: 10]
    #[arg(long, value_name = "N")]
    base: Option<u32>,
    /// Which words may start with zero [default: single]
    #[arg(long, value_name = "RULE")]
    leading_zero: Option<LeadingZero>,
    /// How letters share digits [default: distinct]
    #[arg(long, value_name = "RULE")]
    digit_use: Option<DigitUse>,
    /// The digits that letters may take, as in 1-9 or 0,2,4-7
    #[arg(long, value_name = "LIST")]
    digits: Option<DigitSet>,
    /// The digits that blanks may take, as in 2,3,5,7
    #[arg(long, value_name = "LIST")]
    blank_digits: Option<DigitSet>,
    /// Give a letter its digit; repeatable
    #[arg(long, value_name = "S=9", value_delimiter = ',')]
    assign: Vec<Given>,
    /// Treat a and A as two letters
    #[arg(long)]
    case_sensitive: bool,
    /// Treat 0 to 9 as letters like any other
    #[arg(long)]
    digit_symbols: bool,
}

impl RuleArgs {
    /// The options given, over the defaults.
    pub fn rules(&self) -> alphametic::Result<Rules> {
        let rules = self.over(&Rules::default());
        rules.validate().map(|()| rules)
    }

    /// The options given, over the rules that were saved with a puzzle.
    pub fn over(&self, saved: &Rules) -> Rules {
        Rules {
            base: self.base.unwrap_or(saved.base),
            leading_zero: self.leading_zero.unwrap_or(saved.leading_zero),
            digit_use: self.digit_use.unwrap_or(saved.digit_use),
            digits: self.digits.or(saved.digits),
            blank_digits: self.blank_digits.or(saved.blank_digits),
            assign: if self.assign.is_empty() { &saved.assign } else { &self.assign }.clone(),
            case_sensitive: self.case_sensitive || saved.case_sensitive,
            digit_symbols: self.digit_symbols || saved.digit_symbols,
        }
    }
}

/// For results that are not rows.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum TextOrJson {
    Text,
    /// One JSON object a line
    Json,
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    let duration = text
        .parse()
        .ok()
        .filter(|&seconds| seconds < TOO_MANY_SECONDS)
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration
        .filter(|duration| !duration.is_zero())
        .ok_or_else(|| "expected a positive number of seconds, such as 10 or 0.5".into())
}

pub fn sat(text: &str) -> Result<Sat, String> {
    only_sat(&text.parse().map_err(|error: alphametic::Error| error.to_string())?)
}

/// Every strategy of the lists that `--engine` was given.
pub fn strategies(lists: &[String]) -> impl Iterator<Item = alphametic::Result<Strategy>> {
    lists.iter().map(|list| Strategy::expand(list)).flatten_ok()
}

pub fn only_sat(strategy: &Strategy) -> Result<Sat, String> {
    match strategy.unnamed() {
        Strategy::Sat(sat) => Ok(sat.clone()),
        _ => Err("only the SAT engine has a formula; expected sat or sat:OPTIONS".into()),
    }
}

/// The threads to use: as many as asked for or one for each core, if the machine can hold them.
pub fn jobs(asked: Option<NonZeroUsize>) -> usize {
    let wanted = asked.or_else(|| std::thread::available_parallelism().ok());
    parallel::affordable(wanted.map_or(1, NonZeroUsize::get))
}
