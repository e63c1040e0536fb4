//! `solve`: streams puzzles through the solver, and their answers out in input order.

use std::io::Write;
use std::num::{NonZeroU64, NonZeroUsize};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use alphametic::document::{Entry, Source};
use alphametic::parallel::{self, Emit};
use alphametic::{Goal, Rules, Solver, Strategy};

use super::answer::{CSV_HEADER, Printer};
use super::args::{self, Format, RuleArgs};
use super::failure::{Exit, Failure, Result};
use super::input::InputArgs;
use super::{interrupt, terminal};

/// Output is passed on when it is this large, or has waited this long.
const PIECE: (usize, Duration) = (1 << 15, Duration::from_millis(20));

/// Fewer puzzles than this may each count on several threads.
const FEW_PUZZLES: usize = 8;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  alphametic solve \"SEND + MORE = MONEY\"
  alphametic solve \"TWO + TWO = FOUR\" --all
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
    format: Format,
    #[command(flatten)]
    rules: RuleArgs,
}

/// Part of the output, on its way from a worker.
#[derive(Default)]
struct Piece {
    out: String,
    err: String,
    exit: Exit,
    /// Puzzles and faults that are finished.
    done: u64,
}

/// An entry, and whether it is the first that prints anything.
type Item = (Entry, bool);

impl Args {
    pub fn run(&self) -> Result<Exit> {
        let (rules, mut document, rival) =
            (self.rules.rules()?, self.input.document()?, self.engine.rival());
        let goal = match (self.first, self.count, self.all || self.limit.is_some()) {
            (true, ..) => Goal::First,
            (_, true, _) => Goal::Count,
            (.., true) => Goal::All,
            _ => Goal::Unique,
        };
        let solver = Solver::new(self.engine.engine())
            .goal(goal)
            .limit(self.limit.map(u64::from))
            .timeout(self.timeout);
        let solver = solver
            .seed(self.seed)
            .budget(interrupt::budget())
            .cross_check(self.cross_check.then(|| rival.engine()));
        // Looking ahead is safe where it cannot wait. A few puzzles each get all threads for
        // counting, and many share them out.
        let complete = self.input.path().is_none_or(|path| path != "-" && path.is_file());
        let mut ahead = Vec::from_iter(document.next());
        while ahead.len() < FEW_PUZZLES && (complete || document.has_more_ready()) {
            let Some(entry) = document.next() else { break };
            ahead.push(entry);
        }
        let (outer, inner) = self.threads(goal, ahead.len(), complete);
        let (solver, mut ahead, mut first) = (solver.jobs(inner), ahead.into_iter(), true);
        let take = |wanted: usize| {
            let mut batch = Vec::with_capacity(wanted);
            while batch.len() < wanted
                && !interrupt::is_cancelled()
                && (batch.is_empty() || document.has_more_ready())
            {
                let Some(entry) = ahead.next().or_else(|| document.next()) else { break };
                let opens = !matches!(entry, Entry::Skipped { .. }) && std::mem::take(&mut first);
                batch.push((entry, opens));
            }
            batch
        };
        let work = |batch: Vec<Item>, emit: &mut Emit<Piece>| {
            let mut worker = Worker {
                args: self,
                rules: &rules,
                solver,
                printer: Printer::new(self.format, goal),
                piece: Piece::default(),
                sent: Instant::now(),
                emit,
            };
            batch
                .into_iter()
                .take_while(|_| !interrupt::is_cancelled())
                .try_for_each(|item| worker.entry(item))?;
            worker.send()
        };
        self.input.start_progress();
        let (mut exit, mut done, mut written) = (Exit::Success, 0, Ok(()));
        parallel::ordered(outer, 8, take, work, |piece| {
            (exit, done) = (exit.max(piece.exit), done + piece.done);
            written = terminal::Stdout.write_all(piece.out.as_bytes());
            terminal::say(&piece.err);
            terminal::progress(done, || {
                if done > 0 { format!("{done} puzzles done") } else { String::new() }
            });
            if written.is_err() {
                interrupt::cancel();
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        written?;
        match done {
            _ if interrupt::is_cancelled() => Ok(exit.max(Exit::Undecided)),
            0 => Err(self.input.no_puzzle()),
            _ => Ok(exit),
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

struct Worker<'a, 'e> {
    args: &'a Args,
    rules: &'a Rules,
    solver: Solver<'a>,
    printer: Printer,
    piece: Piece,
    sent: Instant,
    emit: &'a mut Emit<'e, Piece>,
}

impl Worker<'_, '_> {
    fn entry(&mut self, (entry, opens): Item) -> ControlFlow<()> {
        match (self.args.format, opens, &entry) {
            (Format::Csv, true, _) => self.printer.out.push_str(CSV_HEADER),
            (Format::Text, false, Entry::Puzzle(_)) => self.printer.out.push('\n'),
            _ => {}
        }
        match entry {
            Entry::Puzzle(source) => self.puzzle(&source)?,
            Entry::Fault(error) => self.fail("", &self.args.input.failure(error, None), false),
            Entry::Skipped { line, text } => {
                self.piece.err += &self.args.input.skipped(line, &text)
            }
        }
        self.send_if_due()
    }

    fn puzzle(&mut self, source: &Source) -> ControlFlow<()> {
        let puzzle = match self.args.input.parse(source, &self.args.rules, self.rules) {
            Ok(puzzle) => puzzle,
            Err(failure) => {
                self.fail(source.text(), &failure, false);
                return ControlFlow::Continue(());
            }
        };
        self.printer.begin(&puzzle);
        let (solver, mut flow) = (self.solver, ControlFlow::Continue(()));
        let outcome = solver.stream(&puzzle, |solution| {
            self.printer.solution(&puzzle, solution);
            flow = self.send_if_due();
            flow
        });
        match outcome {
            Ok(outcome) => {
                self.printer.finish(&puzzle, &outcome);
                (self.piece.exit, self.piece.done) =
                    (self.piece.exit.max(Exit::of(&outcome)), self.piece.done + 1);
            }
            Err(error) => {
                self.fail(puzzle.text(), &self.args.input.failure(error, Some(source.line())), true)
            }
        }
        flow
    }

    fn fail(&mut self, text: &str, failure: &Failure, begun: bool) {
        self.printer.fail(text, &failure.message, begun);
        self.piece.err += &failure.text();
        (self.piece.exit, self.piece.done) =
            (self.piece.exit.max(failure.exit), self.piece.done + 1);
    }

    fn send_if_due(&mut self) -> ControlFlow<()> {
        let due = self.printer.out.len() >= PIECE.0
            || !self.piece.err.is_empty()
            || self.sent.elapsed() >= PIECE.1;
        if due { self.send() } else { ControlFlow::Continue(()) }
    }

    fn send(&mut self) -> ControlFlow<()> {
        let piece = Piece { out: self.printer.out.clone(), ..std::mem::take(&mut self.piece) };
        self.printer.out.clear();
        self.sent = Instant::now();
        (self.emit)(piece)
    }
}
