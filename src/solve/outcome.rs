//! What a solver is asked of a puzzle's solutions, and what it learns.

use std::borrow::Cow;
use std::time::Duration;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use serde::{Deserialize, Serialize};

use super::question::Values;
use crate::budget::End;
use crate::engine::{Run, Stats};
use crate::model::Model;
use crate::puzzle::Puzzle;

/// The question to answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    /// Find one solution
    First,
    /// Find a solution, and settle whether it is the only one
    #[default]
    Unique,
    /// Count the solutions without listing them
    Count,
    /// List every solution
    All,
}

/// What is known about a puzzle's solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// There is none.
    None,
    /// There is exactly one.
    Unique,
    /// There are at least two.
    Several,
    /// There is one, and the search did not go on to settle whether there are more.
    Solvable,
    /// The search stopped before it found any.
    Unknown,
}

impl Status {
    /// The status as JSON and CSV write it.
    pub fn name(self) -> &'static str {
        match self {
            Status::None => "none",
            Status::Unique => "unique",
            Status::Several => "several",
            Status::Solvable => "solvable",
            Status::Unknown => "unknown",
        }
    }
}

/// The answer to a [`Goal`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// How many solutions were found.
    pub found: BigUint,
    /// Why the search ended.
    pub end: End,
    /// The full strategy, with any automatic choice spelled out.
    pub engine: Cow<'static, str>,
    /// The size of the search.
    pub stats: Stats,
    /// The time for modelling and searching.
    pub time: Duration,
    /// Why there is no solution, if there is a simple reason.
    pub reason: Option<String>,
    /// The second engine, if one found the same whole set of solutions.
    pub confirmed_by: Option<String>,
    /// The answer to a [`Question`](crate::Question), if one was asked.
    pub values: Option<Box<Values>>,
}

impl Outcome {
    pub(crate) fn new(
        found: BigUint,
        run: Run,
        time: Duration,
        model: &Model,
        puzzle: &Puzzle,
    ) -> Outcome {
        let Run { end, stats, engine } = run;
        let reason = (end == End::Exhausted && found == BigUint::ZERO)
            .then(|| model.obstacle(puzzle))
            .flatten();
        Outcome { found, end, engine, stats, time, reason, confirmed_by: None, values: None }
    }

    /// The verdict. An unfinished search is never [`Status::None`] or [`Status::Unique`].
    pub fn status(&self) -> Status {
        match (self.found.to_u8(), self.end) {
            (Some(0), End::Exhausted) => Status::None,
            (Some(1), End::Exhausted) => Status::Unique,
            (Some(0), _) => Status::Unknown,
            (Some(1), _) => Status::Solvable,
            _ => Status::Several,
        }
    }

    /// The number of solutions, if the search was exhaustive.
    pub fn count(&self) -> Option<&BigUint> {
        (self.end == End::Exhausted).then_some(&self.found)
    }
}
