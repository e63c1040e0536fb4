//! One run, as it is saved.

use std::collections::BTreeMap;
use std::time::Duration;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::budget::End;
use crate::engine::spec;
use crate::error::{Error, Result};
use crate::origin::Origin;
use crate::puzzle::Puzzle;
use crate::rules::Rules;
use crate::solve::{Goal, Outcome, Status};

/// The version of the format.
pub(super) const VERSION: u32 = 1;

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RunStatus {
    /// The puzzle or its formula is past a limit.
    TooLarge,
    /// The engine gave an assignment that is not a solution.
    Error,
    /// What the engine found out.
    #[serde(untagged)]
    Verdict(Status),
}

/// One run of one engine on one puzzle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Record {
    /// The version of this format.
    pub version: u32,
    /// The puzzle as it was understood.
    pub puzzle: String,
    /// Its rules.
    pub rules: Rules,
    /// The strategy that was asked for, with defaults spelled out.
    pub engine: String,
    /// Its name in tables.
    pub label: String,
    /// The strategy that ran, with automatic choices spelled out.
    pub chosen: String,
    /// The question.
    pub goal: Goal,
    /// The seed of the shuffle, if any.
    pub seed: Option<u64>,
    /// Which repeat this was, from 0.
    pub repeat: u32,
    /// The time limit in seconds.
    pub timeout: f64,
    /// What was found out.
    pub status: RunStatus,
    /// Whether the time ran out before the question was answered.
    pub timed_out: bool,
    /// The number of solutions in decimal, if the search was exhaustive.
    pub count: Option<String>,
    /// The message of an error or a refusal, or of an outside solver that gave up or failed.
    pub error: Option<String>,
    /// The whole time.
    pub seconds: f64,
    /// The part of it that went into encoding.
    pub encoding_seconds: f64,
    /// Nodes of the search tree.
    pub nodes: u64,
    /// Variables in the formula.
    pub variables: usize,
    /// Clauses in the formula.
    pub clauses: usize,
    /// The version of the program.
    pub program: String,
    /// The machine's name.
    pub host: String,
    /// The processor time, with that of any outside solver, where the system tells it.
    #[serde(default)]
    pub cpu_seconds: Option<f64>,
    /// The solver's conflicts, where it can tell.
    #[serde(default)]
    pub conflicts: Option<u64>,
    /// Likewise its decisions.
    #[serde(default)]
    pub decisions: Option<u64>,
    /// Likewise the literals that it propagated.
    #[serde(default)]
    pub propagations: Option<u64>,
    /// How often an outside program was started within `seconds`.
    #[serde(default)]
    pub starts: u64,
    /// The part of `seconds` that an outside program tells as its own.
    #[serde(default)]
    pub own_seconds: Option<f64>,
    /// The family of benchmark puzzles that this one was drawn from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub family: Option<String>,
    /// The settings that it was drawn with, such as `base` and `width`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub knobs: BTreeMap<String, u64>,
    /// The digit that each letter was made from, if a solution was planted.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub planted: BTreeMap<String, u8>,
}

/// What makes two runs the same run.
pub(super) type Key<'a> = (&'a str, &'a Rules, &'a str, Goal, Option<u64>, u32, u64);

impl Record {
    /// The first repeat of `engine` on `puzzle`, with no seed and no result yet.
    pub(super) fn planned(
        puzzle: &Puzzle,
        engine: String,
        label: String,
        goal: Goal,
        timeout: Duration,
    ) -> Record {
        let Origin { family, knobs, planted } = puzzle.origin().cloned().unwrap_or_default();
        Record {
            version: VERSION,
            puzzle: puzzle.to_string(),
            rules: puzzle.rules().clone(),
            chosen: engine.clone(),
            engine,
            label,
            goal,
            seed: None,
            repeat: 0,
            timeout: timeout.as_secs_f64(),
            status: RunStatus::Verdict(Status::Unknown),
            timed_out: false,
            count: None,
            error: None,
            seconds: 0.0,
            encoding_seconds: 0.0,
            nodes: 0,
            variables: 0,
            clauses: 0,
            program: env!("CARGO_PKG_VERSION").to_owned(),
            host: gethostname::gethostname().to_string_lossy().into_owned(),
            cpu_seconds: None,
            conflicts: None,
            decisions: None,
            propagations: None,
            starts: 0,
            own_seconds: None,
            family,
            knobs,
            planted,
        }
    }

    pub(super) fn finish(&mut self, outcome: Result<Outcome>) {
        let outcome = match outcome {
            Ok(outcome) => outcome,
            Err(error) => {
                self.status = match error {
                    Error::Limit(_) => RunStatus::TooLarge,
                    // A solver that crashed has claimed nothing.
                    Error::Solver(_) => RunStatus::Verdict(Status::Unknown),
                    _ => RunStatus::Error,
                };
                self.error = Some(error.to_string());
                return;
            }
        };

        self.status = RunStatus::Verdict(outcome.status());
        self.timed_out = outcome.end == End::TimedOut;
        self.error = (outcome.end == End::GaveUp).then(|| "the solver gave up".to_owned());
        self.count = outcome.count().map(ToString::to_string);

        self.seconds = outcome.time.as_secs_f64();
        self.encoding_seconds = outcome.stats.encoding.as_secs_f64();
        self.nodes = outcome.stats.nodes;
        self.variables = outcome.stats.variables;
        self.clauses = outcome.stats.clauses;
        self.conflicts = outcome.stats.conflicts;
        self.decisions = outcome.stats.decisions;
        self.propagations = outcome.stats.propagations;
        self.starts = outcome.stats.starts;
        self.own_seconds = outcome.stats.own_time.map(|time| time.as_secs_f64());
        self.chosen = outcome.engine.into_owned();
    }

    /// A saved SAT strategy that does not name the lattice ran without it, which is not the default.
    pub(super) fn spelled_out(mut self) -> Record {
        for spec in [&mut self.engine, &mut self.chosen] {
            let Some(at) = spec.find(",solver=") else { continue };
            let last_key = options(&spec[..at]).pop().map(|(key, _)| key);
            if spec.starts_with("sat:") && last_key == Some("nines") {
                spec.insert_str(at, ",lattice=off");
            }
        }
        self
    }

    pub(super) fn key(&self) -> Key<'_> {
        (&self.puzzle, &self.rules, &self.engine, self.goal, self.seed, self.repeat, self.limit())
    }

    /// The time limit in whole microseconds, which compare alike whatever has rewritten the file.
    pub(super) fn limit(&self) -> u64 {
        microseconds(self.timeout)
    }

    /// Whether the run had this time limit.
    pub fn has_limit(&self, timeout: Duration) -> bool {
        self.limit() == microseconds(timeout.as_secs_f64())
    }

    /// Whether the question was answered.
    pub fn is_solved(&self) -> bool {
        let has_verdict =
            matches!(self.status, RunStatus::Verdict(status) if status != Status::Unknown);
        has_verdict && !self.timed_out && self.error.is_none()
    }

    /// Why an outside solver left the question open before the time ran out, if it did.
    pub fn failure(&self) -> Option<&str> {
        self.error.as_deref().filter(|_| matches!(self.status, RunStatus::Verdict(_)))
    }

    /// The options that ran in place of those asked for, such as `prune=columns`, if any did.
    /// What an `auto` chose is no substitute.
    pub fn substitute(&self) -> Option<String> {
        let asked = options(&self.engine);
        let replaces = |(key, ran): &(&str, String)| {
            asked.iter().any(|(other, asked)| other == key && asked != "auto" && asked != ran)
        };

        let replaced = options(&self.chosen).into_iter().filter(replaces);
        let text = replaced.map(|(key, ran)| format!("{key}={ran}")).join(",");
        (!text.is_empty()).then_some(text)
    }
}

fn microseconds(seconds: f64) -> u64 {
    (seconds * 1e6).round() as u64
}

/// The keys and values of a strategy such as `sat:sum=order,nines=on`.
fn options(strategy: &str) -> Vec<(&str, String)> {
    let list = strategy.split_once(':').map_or("", |(_, list)| list);
    let given = spec::options(list).unwrap_or_default().into_iter();
    given.filter_map(|option| Some((option.key, option.values?.pop()?))).collect()
}
