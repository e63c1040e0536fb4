//! Answers one batch of `solve`'s puzzles, and passes the output on in pieces.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use alphametic::document::{Entry, Source};
use alphametic::parallel::Emit;
use alphametic::render::{AnswerFormat, AnswerWriter};
use alphametic::{Goal, Question, Rules, Solver};

use super::feed::Job;
use crate::cli::args::RuleArgs;
use crate::cli::failure::{Exit, Failure};
use crate::cli::input::InputArgs;
use crate::cli::interrupt;

/// Output is passed on when it has this many bytes, or has waited this long.
const PIECE_BYTES: usize = 1 << 15;
const PIECE_WAIT: Duration = Duration::from_millis(20);

/// Part of the output, on its way from a worker.
#[derive(Default)]
pub struct Piece {
    pub out: String,
    pub err: String,
    pub exit: Exit,
    /// Puzzles and faults that are finished.
    pub done: u64,
}

/// What all workers are told.
pub struct Instructions<'a> {
    pub input: &'a InputArgs,
    pub options: &'a RuleArgs,
    /// What `options` make of the default rules.
    pub rules: &'a Rules,
    pub solver: Solver<'a>,
    pub goal: Goal,
    /// What is asked in the place of the goal.
    pub question: Option<Question>,
    pub format: AnswerFormat,
}

impl Instructions<'_> {
    pub fn answer(&self, batch: Vec<Job>, emit: &mut Emit<Piece>) -> ControlFlow<()> {
        let mut worker = Worker {
            told: self,
            writer: match self.question {
                Some(_) => AnswerWriter::with_values(self.format),
                None => AnswerWriter::new(self.format, self.goal),
            },
            piece: Piece::default(),
            sent: Instant::now(),
            solving: Duration::ZERO,
            emit,
        };

        for job in batch.into_iter().take_while(|_| !interrupt::is_cancelled()) {
            worker.job(job)?;
        }
        worker.send()
    }
}

struct Worker<'a, 'e> {
    told: &'a Instructions<'a>,
    writer: AnswerWriter,
    piece: Piece,
    sent: Instant,
    /// The time of the puzzles that have been finished since then.
    solving: Duration,
    emit: &'a mut Emit<'e, Piece>,
}

impl Worker<'_, '_> {
    fn job(&mut self, Job { entry, opens }: Job) -> ControlFlow<()> {
        if opens {
            self.writer.open();
        } else if matches!(entry, Entry::Puzzle(_)) {
            self.writer.separate();
        }

        let input = self.told.input;
        match entry {
            Entry::Puzzle(source) => self.puzzle(&source)?,
            Entry::Fault(error) => self.fail("", &input.failure(error, None)),
            Entry::Skipped { line, text } => self.piece.err += &input.skipped(line, &text),
        }

        // The solver has timed each puzzle, and another look at the clock would slow a batch.
        self.send_if_due(self.solving)
    }

    fn puzzle(&mut self, source: &Source) -> ControlFlow<()> {
        let Instructions { input, options, rules, solver, question, .. } = self.told;
        let puzzle = match input.parse(source, options, rules) {
            Ok(puzzle) => puzzle,
            Err(failure) => {
                self.fail(source.text(), &failure);
                return ControlFlow::Continue(());
            }
        };

        // A long list goes out as it grows, and stops if nobody takes it.
        let mut flow = ControlFlow::Continue(());
        self.writer.begin(&puzzle);
        let outcome = match question {
            Some(question) => {
                solver.ask(&puzzle, question, |solution| self.writer.solution(&puzzle, solution))
            }
            None => solver.stream(&puzzle, |solution| {
                self.writer.solution(&puzzle, solution);
                flow = self.send_if_due(self.sent.elapsed());
                flow
            }),
        };

        match outcome {
            Ok(outcome) => {
                self.writer.finish(&puzzle, &outcome);
                self.solving += outcome.time;
                self.count(Exit::of(&outcome));
            }
            Err(error) => self.fail(puzzle.text(), &input.failure(error, Some(source.line()))),
        }
        flow
    }

    fn fail(&mut self, text: &str, failure: &Failure) {
        self.writer.fail(text, &failure.message);
        self.piece.err += &failure.text();
        self.count(failure.exit);
    }

    fn count(&mut self, exit: Exit) {
        self.piece.exit = self.piece.exit.max(exit);
        self.piece.done += 1;
    }

    fn send_if_due(&mut self, waited: Duration) -> ControlFlow<()> {
        // An error goes at once, so that it stands in its place among the answers.
        let due = self.writer.pending() >= PIECE_BYTES
            || !self.piece.err.is_empty()
            || waited >= PIECE_WAIT;
        if due { self.send() } else { ControlFlow::Continue(()) }
    }

    fn send(&mut self) -> ControlFlow<()> {
        let piece = Piece { out: self.writer.take(), ..std::mem::take(&mut self.piece) };
        self.sent = Instant::now();
        self.solving = Duration::ZERO;
        (self.emit)(piece)
    }
}
