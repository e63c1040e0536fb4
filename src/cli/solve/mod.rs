//! `solve`: streams puzzles through the solver, and their answers out in input order.

mod feed;
mod worker;

use std::io;
use std::num::{NonZeroU64, NonZeroUsize};
use std::ops::ControlFlow;
use std::time::Duration;

use alphametic::render::AnswerFormat;
use alphametic::{Aim, Goal, Question, Solver, Strategy, parallel};
use feed::Feed;
use worker::{Instructions, Piece};

use super::args::{self, RuleArgs};
use super::failure::{CliResult, Exit};
use super::input::InputArgs;
use super::{interrupt, terminal};

/// Fewer puzzles than this may each count on several threads.
const FEW_PUZZLES: usize = 8;

/// The pieces that a worker may have ready before it waits for its turn to print.
const PIECES_AHEAD: usize = 8;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  alphametic solve \"SEND + MORE = MONEY\"
  alphametic solve \"TWO + TWO = FOUR\" --all
  alphametic solve \"TWO + TWO = FOUR\" --max FOUR
  alphametic solve \"CINQ * SIX = TRENTE\" --engine sat --cross-check
  alphametic solve --file puzzles.txt --count --format json")]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// Stop at the first solution
    #[arg(long, group = "goal")]
    first: bool,
    /// Count the solutions without listing them
    #[arg(long, group = "goal")]
    count: bool,
    /// List every solution
    #[arg(long, group = "goal")]
    all: bool,
    /// Find the largest value of an expression
    #[arg(
        long,
        group = "goal",
        value_name = "EXPR",
        allow_hyphen_values = true,
        conflicts_with = "limit"
    )]
    max: Option<String>,
    /// Find the smallest value of an expression
    #[arg(
        long,
        group = "goal",
        value_name = "EXPR",
        allow_hyphen_values = true,
        conflicts_with = "limit"
    )]
    min: Option<String>,
    /// Find every value of an expression
    #[arg(
        long,
        group = "goal",
        value_name = "EXPR",
        allow_hyphen_values = true,
        conflicts_with = "limit"
    )]
    answer: Option<String>,
    /// List, or with --count count, at most this many
    #[arg(long, value_name = "N")]
    limit: Option<NonZeroU64>,
    /// The strategy; `alphametic engines` lists them
    #[arg(long, value_name = "SPEC", default_value = "dfs")]
    engine: Strategy,
    /// Run the other engine too, and require the same set of solutions
    #[arg(long)]
    cross_check: bool,
    /// Shuffle the SAT engine's variables and clauses
    #[arg(long)]
    seed: Option<u64>,
    /// Give up on each puzzle after this long
    #[arg(long, value_name = "SECONDS", value_parser = args::seconds)]
    timeout: Option<Duration>,
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// The form of the output
    #[arg(long, default_value = "text")]
    format: AnswerFormat,
    #[command(flatten)]
    rules: RuleArgs,
}

impl Args {
    pub fn run(&self) -> CliResult<Exit> {
        let rules = self.rules.rules()?;
        let mut feed = Feed::new(self.input.document()?);

        let goal = self.goal();
        let rival = self.engine.rival();
        let solver = Solver::new(self.engine.engine())
            .goal(goal)
            .limit(self.limit.map(u64::from))
            .timeout(self.timeout)
            .seed(self.seed)
            .budget(interrupt::budget())
            .cross_check(self.cross_check.then(|| rival.engine()));

        // A few puzzles each get all threads for counting, and many share them out.
        let complete = self.input.path().is_none_or(|path| path != "-" && path.is_file());
        let seen = feed.look_ahead(FEW_PUZZLES, complete);
        let (workers, threads_each) = self.threads(goal, seen, complete);

        let instructions = Instructions {
            input: &self.input,
            options: &self.rules,
            rules: &rules,
            solver: solver.jobs(threads_each),
            goal,
            question: self.question(),
            format: self.format,
        };

        self.input.start_progress();
        let mut printed = Printed::default();
        parallel::ordered(
            workers,
            PIECES_AHEAD,
            |wanted| feed.batch(wanted),
            |batch, emit| instructions.answer(batch, emit),
            |piece| printed.add(&piece),
        );

        match printed {
            Printed { error: Some(error), .. } => Err(error.into()),
            _ if interrupt::is_cancelled() => Ok(printed.exit.max(Exit::Undecided)),
            Printed { done: 0, .. } => Err(self.input.no_puzzle()),
            _ => Ok(printed.exit),
        }
    }

    fn question(&self) -> Option<Question> {
        let options = [(Aim::Max, &self.max), (Aim::Min, &self.min), (Aim::Answer, &self.answer)];
        options.into_iter().find_map(|(aim, text)| Some(Question::new(aim, text.as_ref()?)))
    }

    fn goal(&self) -> Goal {
        if self.first {
            Goal::First
        } else if self.count {
            Goal::Count
        } else if self.all || self.limit.is_some() {
            Goal::All
        } else {
            Goal::Unique
        }
    }

    /// How many puzzles are worked on at once, and the threads for each. `seen` entries have been
    /// read, and if the input is `complete` and they are few, there are no others.
    fn threads(&self, goal: Goal, seen: usize, complete: bool) -> (usize, usize) {
        let few = seen < FEW_PUZZLES;
        let outer = if complete && seen <= 1 { 1 } else { args::jobs(self.jobs) };
        let outer = if complete && few { outer.min(seen.max(1)) } else { outer };
        if !few || goal != Goal::Count {
            return (outer, 1);
        }

        // The two numbers multiply, so it is their product that must be affordable.
        (outer, parallel::affordable(outer * args::jobs(self.jobs)) / outer)
    }
}

/// The total of the pieces that have been printed.
#[derive(Default)]
struct Printed {
    exit: Exit,
    done: u64,
    error: Option<io::Error>,
}

impl Printed {
    fn add(&mut self, piece: &Piece) -> ControlFlow<()> {
        self.exit = self.exit.max(piece.exit);
        self.done += piece.done;

        self.error = terminal::show(&piece.out).err();
        terminal::say(&piece.err);
        terminal::progress(self.done, || match self.done {
            0 => String::new(),
            done => format!("{done} puzzles done"),
        });

        interrupt::stop_if(self.error.is_some())
    }
}
