//! What an engine, or an encoder, is asked to solve.

use crate::budget::Budget;
use crate::model::Model;

/// What an engine is asked to solve.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Task<'a> {
    /// The problem.
    pub model: &'a Model,
    /// When to give up.
    pub budget: Budget<'a>,
    /// A seed for whatever the engine can shuffle. `None` keeps the natural order.
    pub seed: Option<u64>,
    /// How many threads the engine may use.
    pub jobs: usize,
    /// The caller will want no more solutions than this, so the engine may stop there.
    pub wanted: u64,
    /// Whether another engine gets the same task, so that the two should share little reasoning.
    pub(crate) is_cross_check: bool,
}

impl<'a> Task<'a> {
    /// A task for one thread, with no seed.
    pub fn new(model: &'a Model, budget: Budget<'a>) -> Task<'a> {
        Task { model, budget, seed: None, jobs: 1, wanted: u64::MAX, is_cross_check: false }
    }
}
