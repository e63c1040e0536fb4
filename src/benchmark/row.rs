//! One line of a manifest.

use serde::Serialize;

use super::status::{Evidence, Satisfiability};
use crate::origin::Origin;
use crate::rules::Rules;

/// One puzzle under one strategy. Fields that runs have too are named as they are there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Row {
    /// The formula's name in the folder, if it was written.
    pub file: Option<String>,
    /// The puzzle as it was understood.
    pub puzzle: String,
    /// Its rules.
    pub rules: Rules,
    /// Its family, knobs and planted solution.
    #[serde(flatten)]
    pub origin: Origin,
    /// The strategy that was asked for, with defaults spelled out.
    pub engine: String,
    /// Its short name.
    pub label: String,
    /// The strategy with its automatic choices made, if the puzzle could be modelled.
    pub chosen: Option<String>,
    /// The seed of the shuffle, if any.
    pub seed: Option<u64>,
    /// Variables in the formula.
    pub variables: Option<usize>,
    /// Clauses in the formula.
    pub clauses: Option<usize>,
    /// Whether the puzzle has a solution, and so the formula a model.
    pub status: Satisfiability,
    /// How the status is known, if it is.
    pub evidence: Option<Evidence>,
    /// Why there is no file, if there is none.
    pub omitted: Option<Omission>,
    /// The limit that the puzzle or its formula is past, in words.
    pub error: Option<String>,
    /// The version of the program.
    pub program: String,
}

/// Why a formula was not written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Omission {
    /// The puzzle or its formula is past a limit.
    TooLarge,
    /// Building it took too long.
    Timeout,
}
