//! An engine in any language, over JSON Lines. `docs/solvers.md` describes the protocol.
//!
//! The program stays alive between puzzles, and is started and waited for outside their time.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use serde::Deserialize;
use serde_json::json;

use super::collector::{Collector, search};
use crate::abort::Abort;
use crate::budget::{Budget, End};
use crate::digit::Digit;
use crate::engine::interface::{Engine, Found, Run, Stats};
use crate::engine::setting::spell;
use crate::error::{Error, Result};
use crate::export::{self, Flat, Formulation};
use crate::process::{Launch, Process, Scratch};
use crate::task::Task;

const PROTOCOL: u32 = 1;

/// How long a program may take to start and say hello.
const MOST_TO_START: Duration = Duration::from_secs(20);
/// How long it may take to end a search that is no longer wanted, before it is started afresh.
const MOST_TO_WIND_UP: Duration = Duration::from_millis(500);

/// The engine `program:command=PATH`.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Program {
    /// The program.
    pub command: Launch,
    /// How linear equations are written.
    pub model: Formulation,
    /// Running programs that no thread is using. Clones share them.
    idle: Arc<Mutex<Vec<Worker>>>,
}

impl std::fmt::Debug for Program {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.spec())
    }
}

struct Worker {
    process: Process,
    /// Whether it has yet to end its last search.
    busy: bool,
}

/// A line from the program. Fields that we do not know are passed over.
#[derive(Deserialize)]
struct Message {
    protocol: Option<u32>,
    solution: Option<Vec<Digit>>,
    verdict: Option<Ending>,
    message: Option<String>,
    seconds: Option<f64>,
    nodes: Option<u64>,
    variables: Option<usize>,
    clauses: Option<usize>,
    conflicts: Option<u64>,
    decisions: Option<u64>,
    propagations: Option<u64>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Ending {
    Exhausted,
    Stopped,
    Unknown,
    Refused,
}

impl Engine for Program {
    fn spec(&self) -> String {
        spell(self)
    }

    fn prepare(&self, budget: Budget) -> Result<()> {
        // If the budget has run out, the search will say so.
        self.worker(budget)
            .map(|worker| self.put_back(worker))
            .or_else(|it| it.into_end().map(drop))
    }

    fn search(&self, task: Task, found: &mut Found) -> Result<Run> {
        search(self.spec(), self.model, task, found, |flat, collector| {
            let request = request(flat, task)?;
            let mut worker = self.worker(task.budget)?;
            let answered = worker.answer(request, task, collector);

            // After a fault, nothing is known of the program's state.
            if !matches!(answered, Err(Abort::Failed(Error::Solver(_)))) {
                self.put_back(worker);
            }
            answered
        })
    }

    fn is_outside(&self) -> bool {
        true
    }
}

impl Program {
    /// A program that is waiting for a puzzle.
    fn worker(&self, budget: Budget) -> Result<Worker, Abort> {
        let mut idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let ours = idle.iter().rposition(|worker| *worker.process.launch() == self.command);
        let worker = ours.map(|at| idle.remove(at));
        drop(idle);

        match worker {
            Some(mut worker) => match worker.wind_up(budget.within(MOST_TO_WIND_UP)) {
                Ok(()) => Ok(worker),
                Err(_) => Worker::start(&self.command, budget),
            },
            None => Worker::start(&self.command, budget),
        }
    }

    fn put_back(&self, worker: Worker) {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner).push(worker);
    }
}

fn request(flat: &Flat, task: Task) -> Result<String> {
    let model = export::json::text(flat)?;
    let wanted = json!((task.wanted < u64::MAX).then_some(task.wanted));
    let seconds = json!(task.budget.time_left().map(|left| left.as_secs_f64()));
    let seed = json!(task.seed);

    Ok(format!("{{\"wanted\":{wanted},\"seconds\":{seconds},\"seed\":{seed},\"model\":{model}}}\n"))
}

impl Worker {
    fn start(command: &Launch, budget: Budget) -> Result<Worker, Abort> {
        if command.program.is_empty() {
            return Err(Error::Invalid(
                "expected a program, as in program:command=./solver".into(),
            )
            .into());
        }
        let process = Process::start(command, &[""; 0], Scratch::new()?)?;
        let mut worker = Worker { process, busy: false };

        // A program that cannot even say hello would fail on every puzzle.
        let why = match worker.receive(budget.within(MOST_TO_START)) {
            Ok(Message { protocol: Some(PROTOCOL), .. }) => return Ok(worker),
            Ok(_) => {
                format!("solver `{}`: expected {{\"protocol\":{PROTOCOL}}} first", command.program)
            }
            Err(Abort::Failed(error)) => error.to_string(),
            Err(Abort::Ended(_)) => {
                budget.check()?;
                format!("solver `{}`: it printed no first line; does it flush?", command.program)
            }
        };
        Err(std::io::Error::other(why).into())
    }

    fn receive(&mut self, budget: Budget) -> Result<Message, Abort> {
        loop {
            match self.process.next_line(budget)? {
                None => return Err(self.process.ended_early(budget)),
                Some(line) if line.is_empty() => {}
                Some(line) => {
                    return serde_json::from_str(&line).map_err(|error| {
                        self.process.fault(format_args!("{error} in `{line:.100}`"))
                    });
                }
            }
        }
    }

    /// Passes over what is left of the last search.
    fn wind_up(&mut self, budget: Budget) -> Result<(), Abort> {
        while self.busy {
            self.busy = self.receive(budget)?.verdict.is_none();
        }
        Ok(())
    }

    fn answer(
        &mut self,
        request: String,
        task: Task,
        collector: &mut Collector,
    ) -> Result<(), Abort> {
        self.process.send(request);
        self.busy = true;

        // The verdict brings the counters, so it is awaited if the program is about to give it.
        let mut listed = 0;
        let mut enough = false;
        let (ending, last) = loop {
            let message = self.receive(task.budget)?;
            if let Some(digits) = message.solution.as_ref().filter(|_| !enough) {
                listed += 1;
                match collector.take(digits) {
                    Err(Abort::Ended(End::Stopped)) if listed == task.wanted => enough = true,
                    taken => taken?,
                }
            } else if message.solution.is_some() {
                return Err(End::Stopped.into());
            }

            if let Some(ending) = message.verdict {
                break (ending, message);
            }
        };
        self.busy = false;
        collector.stats = last.figures(collector.stats);

        match ending {
            _ if enough => Err(End::Stopped.into()),
            Ending::Exhausted => Ok(()),
            Ending::Stopped | Ending::Unknown => {
                Err(task.budget.check().err().unwrap_or(End::GaveUp).into())
            }
            Ending::Refused => {
                let why = last.message.unwrap_or_else(|| "it gives no reason".into());
                Err(Error::Limit(format!("the program refuses this puzzle: {why:.200}")).into())
            }
        }
    }
}

impl Message {
    fn figures(&self, stats: Stats) -> Stats {
        Stats {
            nodes: self.nodes.unwrap_or(0),
            variables: self.variables.unwrap_or(0),
            clauses: self.clauses.unwrap_or(0),
            conflicts: self.conflicts,
            decisions: self.decisions,
            propagations: self.propagations,
            own_time: self.seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()),
            ..stats
        }
    }
}
