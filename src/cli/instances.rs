//! `instances`: benchmark puzzles.

use std::io::{BufWriter, Write};
use std::time::{Duration, Instant};

use alphametic::instances::{Family, Instances, Setting, Sweep, Values};
use alphametic::render::generated::InstanceFormat;
use alphametic::{Budget, Puzzle};

use super::args::{self, TextOrJson};
use super::failure::{CliResult, Exit, Failure};
use super::{interrupt, terminal};

/// Without `--timeout`, a setting is out of reach if one puzzle takes this long.
const PATIENCE: Duration = Duration::from_secs(60);
/// Puzzles are passed on at most this often.
const FLUSH_PERIOD: Duration = Duration::from_millis(50);

#[derive(clap::Args)]
#[command(after_help = "\
Each knob takes a number, a list (8,10,12), or a range with both ends (8-16 or 8..16) and perhaps a
step (8-16:2). Every combination is drawn.

The text lines of one setting of a sum do not say their base, so give the same --base when solving
them. JSON lines hold the rules, the family, the knobs and any planted solution.

Examples:
  alphametic instances planted --count 100 --seed 1 --addends 8
  alphametic instances unique --base 8-16:2 | alphametic compare --file - --save runs.jsonl
  alphametic instances skeleton --width 5 --multiplier 3 --shown 10-30:10
  alphametic instances noip --base 26 --count 5 --format json | alphametic solve --file -")]
pub struct Args {
    /// The kind of puzzle
    family: Family,
    /// How many puzzles of each setting
    #[arg(long, value_name = "N", default_value = "10")]
    count: usize,
    /// The same seed gives the same puzzles
    #[arg(long, default_value = "1")]
    seed: u64,
    /// Stop after this long [default: leave a setting once a single puzzle has taken a minute]
    #[arg(long, value_name = "SECONDS", value_parser = args::seconds)]
    timeout: Option<Duration>,
    /// The form of the output [default: json for several settings and for skeletons, else text]
    #[arg(long)]
    format: Option<TextOrJson>,
    /// The number base, 2 to 64 [default: 10]
    #[arg(long, value_name = "LIST", help_heading = "Knobs")]
    base: Option<Values>,
    /// How many words a sum adds [default: 2]
    #[arg(long, value_name = "LIST", help_heading = "Knobs")]
    addends: Option<Values>,
    /// Digits in each addend [default: 6, but the base for noip and above base 10], or in the multiplicand [default: 4]
    #[arg(long, value_name = "LIST", help_heading = "Knobs")]
    width: Option<Values>,
    /// Digits in the multiplier of a product or a skeleton [default: the width]
    #[arg(long, value_name = "LIST", help_heading = "Knobs")]
    multiplier: Option<Values>,
    /// The percentage of a skeleton's digits that is shown [default: 20]
    #[arg(long, value_name = "LIST", help_heading = "Knobs")]
    shown: Option<Values>,
}

impl Args {
    pub fn run(&self) -> CliResult<Exit> {
        let settings = self.sweep().settings()?;
        let format = match self.format {
            None => InstanceFormat::usual(&settings),
            Some(TextOrJson::Text) => InstanceFormat::text(&settings)?,
            Some(TextOrJson::Json) => InstanceFormat::Json,
        };

        let total = (self.count as u64).saturating_mul(settings.len() as u64);
        let budget = interrupt::budget().within(self.timeout);
        terminal::start_progress(Some(total));

        let mut output = Output::new(format);
        let mut exit = Exit::Success;
        for &setting in &settings {
            exit = exit.max(self.draw(setting, budget, &mut output)?);
        }

        if output.done < total && budget.check().is_err() {
            let cause = if interrupt::is_cancelled() { "interrupted" } else { "the time ran out" };
            terminal::mention(&format!(
                "stopped after {} of {total} puzzles: {cause}",
                output.done
            ));
        }
        Ok(exit)
    }

    fn sweep(&self) -> Sweep {
        let mut sweep = Sweep::new(self.family);
        sweep.base = self.base.clone();
        sweep.addends = self.addends.clone();
        sweep.width = self.width.clone();
        sweep.multiplier = self.multiplier.clone();
        sweep.shown = self.shown.clone();
        sweep
    }

    /// Prints the puzzles of one setting. If it runs dry, that is no reason to leave out the others.
    fn draw(&self, setting: Setting, budget: Budget, output: &mut Output) -> CliResult<Exit> {
        let instances = Instances::of(setting, self.seed, budget)?
            .timeout(self.timeout.is_none().then_some(PATIENCE));

        let mut drawn = 0;
        for puzzle in instances.take(self.count) {
            match puzzle {
                Ok(puzzle) => output.print(&puzzle)?,
                Err(error) => return output.flush().map(|()| Failure::from(error).report()),
            }
            drawn += 1;
        }
        output.flush()?;

        if drawn == self.count {
            return Ok(Exit::Success);
        }
        if budget.check().is_ok() {
            terminal::mention(&format!(
                "stopped after {drawn} of {} puzzles: no {setting} was found in {} s; try another --width, or allow more with --timeout",
                self.count,
                PATIENCE.as_secs()
            ));
        }
        Ok(Exit::Undecided)
    }
}

/// Passes puzzles on in batches, and counts them.
struct Output {
    format: InstanceFormat,
    out: BufWriter<terminal::Stdout>,
    flushed: Instant,
    done: u64,
}

impl Output {
    fn new(format: InstanceFormat) -> Output {
        Output { format, out: BufWriter::new(terminal::Stdout), flushed: Instant::now(), done: 0 }
    }

    fn print(&mut self, puzzle: &Puzzle) -> CliResult<()> {
        self.out.write_all(self.format.line(puzzle).as_bytes())?;
        self.done += 1;

        if self.flushed.elapsed() > FLUSH_PERIOD { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> CliResult<()> {
        self.out.flush()?;
        self.flushed = Instant::now();
        terminal::progress(self.done, String::new);
        Ok(())
    }
}
