//! What an inspection finds, for one puzzle or pooled over several.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::strength::Strength;
use crate::encode::{Part, Size};

/// What is known of one encoding's formula, or the sums over several puzzles' formulas.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Profile {
    /// How many puzzles it covers.
    pub puzzles: u64,
    /// The parts that are not empty.
    pub parts: BTreeMap<Part, Size>,
    /// One for each number of letters that was asked for.
    pub strengths: Vec<Strength>,
    /// batsat's conflicts in settling uniqueness, if it was run.
    pub conflicts: Option<u64>,
    /// The puzzles on which batsat ran out of time. With any, `conflicts` is a lower bound.
    pub timeouts: u64,
}

impl Profile {
    /// The size of the whole formula.
    pub fn size(&self) -> Size {
        self.parts.values().copied().sum()
    }

    fn plus(mut self, other: &Profile) -> Profile {
        self.puzzles += other.puzzles;
        self.timeouts += other.timeouts;
        self.conflicts = self.conflicts.zip(other.conflicts).map(|(own, other)| own + other);

        for (&part, &size) in &other.parts {
            *self.parts.entry(part).or_default() += size;
        }
        for (own, &other) in self.strengths.iter_mut().zip(&other.strengths) {
            *own += other;
        }
        self
    }
}

/// The inspection of one puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The puzzle as it was understood.
    pub puzzle: String,
    /// Each encoding's profile, or why it has no formula: a limit on size or on time.
    pub profiles: Vec<Result<Profile, String>>,
}

/// Sums over the same puzzles for every encoding, so that they can be compared.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pooled {
    /// One for each encoding. `None` if it has a formula for none of the puzzles that count.
    pub profiles: Vec<Option<Profile>>,
    /// The puzzles that do not count, because an encoding that has other formulas lacks theirs.
    pub left_out: usize,
}

impl Pooled {
    /// Pools reports that come from one [`Inspector`](super::Inspector).
    pub fn new(reports: &[Report]) -> Pooled {
        let encodings = 0..reports.first().map_or(0, |report| report.profiles.len());
        let ever_built = |&at: &usize| reports.iter().any(|report| report.profiles[at].is_ok());
        let compared = encodings.clone().filter(ever_built).collect_vec();

        let is_whole = |report: &&Report| compared.iter().all(|&at| report.profiles[at].is_ok());
        let common = reports.iter().filter(is_whole).collect_vec();

        let pool = |at: usize| {
            let mut profiles = common.iter().flat_map(|report| &report.profiles[at]);
            let first = profiles.next()?.clone();
            Some(profiles.fold(first, Profile::plus))
        };
        Pooled { profiles: encodings.map(pool).collect(), left_out: reports.len() - common.len() }
    }
}
