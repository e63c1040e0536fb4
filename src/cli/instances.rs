//! `instances`: benchmark puzzles.

use std::io::Write;
use std::time::{Duration, Instant};

use alphametic::instances::{Family, Instances, Shape};
use serde_json::json;

use super::answer::json;
use super::args::{self, TextOrJson};
use super::failure::{Exit, Result};
use super::{interrupt, terminal};

/// Without `--timeout`, a shape is out of reach if one puzzle takes this long.
const PATIENCE: Duration = Duration::from_secs(60);
/// Puzzles are passed on at most this often.
const FLUSH_PERIOD: Duration = Duration::from_millis(50);

#[derive(clap::Args)]
#[command(after_help = "\
Text lines do not say their base, so give the same --base when solving them. JSON lines do.

Examples:
  alphametic instances planted --count 100 --seed 1 --addends 8
  alphametic instances noip --base 26 --count 5 --format json | alphametic solve --file -")]
pub struct Args {
    /// The kind of sum
    family: Family,
    /// How many puzzles
    #[arg(long, value_name = "N", default_value = "10")]
    count: usize,
    /// The same seed gives the same puzzles
    #[arg(long, default_value = "1")]
    seed: u64,
    /// The number base, 2 to 64
    #[arg(long, value_name = "N", default_value = "10")]
    base: u32,
    /// How many words are added
    #[arg(long, value_name = "N", default_value = "2")]
    addends: usize,
    /// Digits in each addend [default: 6 in base 10, and the base for noip and larger bases]
    #[arg(long, value_name = "N")]
    width: Option<usize>,
    /// Stop after this long [default: once a single puzzle has taken a minute]
    #[arg(long, value_name = "SECONDS", value_parser = args::seconds)]
    timeout: Option<Duration>,
    /// The form of the output
    #[arg(long, default_value = "text")]
    format: TextOrJson,
}

impl Args {
    pub fn run(&self) -> Result<Exit> {
        let usual =
            if self.family == Family::Noip || self.base > 10 { self.base as usize } else { 6 };
        let shape =
            Shape { base: self.base, addends: self.addends, width: self.width.unwrap_or(usual) };
        let budget = interrupt::budget().within(self.timeout);
        let instances = Instances::new(self.family, shape, self.seed, budget)?
            .timeout(self.timeout.is_none().then_some(PATIENCE));

        terminal::start_progress(Some(self.count as u64));
        let mut out = std::io::BufWriter::new(terminal::Stdout);
        let mut flushed = Instant::now();
        let mut done = 0;
        for puzzle in instances.take(self.count) {
            let puzzle = puzzle?;
            done += 1;
            match self.format {
                TextOrJson::Text => writeln!(out, "{puzzle}")?,
                TextOrJson::Json => writeln!(
                    out,
                    "{}",
                    json(&json!({"puzzle": puzzle.text(), "rules": puzzle.rules()}))
                )?,
            }
            if flushed.elapsed() > FLUSH_PERIOD {
                out.flush()?;
                flushed = Instant::now();
                terminal::progress(done as u64, String::new);
            }
        }
        out.flush()?;

        if done == self.count {
            return Ok(Exit::Success);
        }
        let note = format!("stopped after {done} of {} puzzles: {}", self.count, self.cause(shape));
        terminal::say(&terminal::note(&note));
        Ok(Exit::Undecided)
    }

    /// Why the list ended early.
    fn cause(&self, shape: Shape) -> String {
        match self.timeout {
            _ if interrupt::is_cancelled() => "interrupted".into(),
            Some(_) => "the time ran out".into(),
            None => format!(
                "no sum of {shape} was found in {} s; try another --width, or allow more with --timeout",
                PATIENCE.as_secs()
            ),
        }
    }
}
