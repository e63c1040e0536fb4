//! `instances`: benchmark puzzles.

use std::io::Write;
use std::time::{Duration, Instant};

use alphametic::instances::{Family, Instances, Shape};
use alphametic::render::generated;

use super::args::{self, TextOrJson};
use super::failure::{CliResult, Exit};
use super::{interrupt, terminal};

/// Without `--timeout`, a shape is out of reach if one puzzle takes this long.
const PATIENCE: Duration = Duration::from_secs(60);
/// Puzzles are passed on at most this often.
const FLUSH_PERIOD: Duration = Duration::from_millis(50);
/// Digits in each addend, up to base 10.
const USUAL_WIDTH: usize = 6;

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
    pub fn run(&self) -> CliResult<Exit> {
        let shape = self.shape();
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
                TextOrJson::Json => out.write_all(generated::instance_json(&puzzle).as_bytes())?,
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
        terminal::mention(&note);
        Ok(Exit::Undecided)
    }

    fn shape(&self) -> Shape {
        let as_wide_as_base = self.family == Family::Noip || self.base > 10;
        let usual = if as_wide_as_base { self.base as usize } else { USUAL_WIDTH };
        Shape { base: self.base, addends: self.addends, width: self.width.unwrap_or(usual) }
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
