//! Which search runs.

use std::ops::ControlFlow;

use super::lattice::{self, Lattice};
use super::textbook::{none, range};
use super::weights::Equation;
use super::{Harvest, Prune, columns};
use crate::model::Form;
use crate::{Budget, Digit, End, Model, Result};

/// An estimated cost, in nanoseconds, below which ordering the letters for [`columns`] cannot pay.
const WORTH_ORDERING: f64 = 2e5;
/// Weights of more bits than this take longer to fold than a lattice takes to build.
const LONG_BITS: u64 = 200;
/// With a lattice setup that costs less than this, a wrong choice of weights costs little too.
const WORTH_A_TRIAL: f64 = 2e4;

/// A search that is ready to start.
pub(super) enum Search {
    /// The equation, and its place among the constraints.
    Weights(Equation, usize),
    Lattice(Box<dyn Lattice>),
    Columns(columns::Order),
    Range(Form),
    None,
    /// What a trial run of the search by weights found, how it ended, and its nodes.
    Done(Vec<Vec<Digit>>, Result<(), End>, u64),
}

impl Search {
    /// The search that `prune` names, if it suits the model, and otherwise the one by columns.
    pub fn named(prune: Prune, model: &Model, budget: Budget) -> Search {
        let chosen = match prune {
            Prune::Weights => {
                Equation::heaviest(model, budget).map(|(sum, at)| Search::Weights(sum, at))
            }
            Prune::Lattice => lattice::new(model, budget).map(Search::Lattice),
            Prune::Range => range::equation(model).cloned().map(Search::Range),
            Prune::None => Some(Search::None),
            _ => None,
        };
        chosen.unwrap_or_else(|| {
            Search::Columns(columns::Order::new(model, f64::INFINITY, 1.0, budget))
        })
    }

    pub fn prune(&self) -> Prune {
        match self {
            Search::Weights(..) | Search::Done(..) => Prune::Weights,
            Search::Lattice(_) => Prune::Lattice,
            Search::Columns(_) => Prune::Columns,
            Search::Range(_) => Prune::Range,
            Search::None => Prune::None,
        }
    }

    /// An estimate of the whole search's time in nanoseconds.
    pub fn cost(&self, model: &Model) -> f64 {
        match self {
            Search::Weights(sum, _) => sum.estimate(model.constraints.len() > 1).0,
            Search::Lattice(lattice) => lattice.cost(),
            Search::Columns(order) => order.cost,
            // The textbook searches stay on one thread.
            Search::Done(..) | Search::Range(_) | Search::None => 0.0,
        }
    }

    pub fn run(&self, model: &Model, harvest: &mut Harvest) -> Result<Result<(), End>> {
        match self {
            Search::Weights(sum, equation) => {
                let left_out = |at| at != *equation || !sum.is_exact();
                Ok(harvest.filter_by(model, left_out).and_then(|()| sum.search(harvest)))
            }
            Search::Lattice(lattice) => {
                let left_out = |at: usize| model.constraints[at].as_equation().is_none();
                Ok(harvest.filter_by(model, left_out).and_then(|()| lattice.search(harvest)))
            }
            Search::Columns(order) => columns::search(model, order, harvest),
            Search::Range(equation) => Ok(range::search(model, equation, harvest)),
            Search::None => Ok(none::search(model, harvest)),
            Search::Done(solutions, end, nodes) => {
                harvest.meter.nodes = *nodes;
                Ok(solutions.iter().try_for_each(|digits| harvest.offer(digits)).and(*end))
            }
        }
    }

    /// The search's result, if it reaches `wanted` solutions or its end within so many nodes. The
    /// solutions that it keeps count as nodes too, so they are never many.
    fn trial(&self, model: &Model, wanted: u64, nodes: f64, budget: Budget) -> Option<Search> {
        let mut solutions = Vec::new();
        let mut keep = |digits: &[Digit]| {
            solutions.push(digits.to_vec());
            ControlFlow::Continue(())
        };
        let mut harvest = Harvest::new(budget, wanted, Some(&mut keep));
        harvest.meter.allow(nodes as i64);
        let end =
            self.run(model, &mut harvest).ok().filter(|end| !end.is_err_and(End::is_undecided))?;
        let nodes = harvest.meter.nodes;
        Some(Search::Done(solutions, end, nodes))
    }

    /// Prepares the searches from the quickest to set up to the slowest, and stops when the best
    /// so far costs less than setting up the next. The caller will stop at `wanted` solutions.
    pub fn cheapest(model: &Model, wanted: u64, budget: Budget) -> Search {
        let lattice = || {
            lattice::new(model, budget).map(|lattice| (lattice.cost(), Search::Lattice(lattice)))
        };
        let cost =
            |best: &Option<(f64, Search)>| best.as_ref().map_or(f64::INFINITY, |best| best.0);
        let long = model
            .equations()
            .any(|form| form.terms.len() > 100 && form.bits(model.base) > LONG_BITS);
        let (setup, mut best) = (lattice::setup_cost(model), if long { lattice() } else { None });
        // The share of a whole search that it takes to find the solutions wanted.
        let mut share = 1.0;
        if let Some((sum, at)) =
            (cost(&best) > WORTH_ORDERING).then(|| Equation::heaviest(model, budget)).flatten()
        {
            let (mut estimate, solutions) = sum.estimate(model.constraints.len() > 1);
            let search = Search::Weights(sum, at);
            if estimate <= setup && (setup < WORTH_A_TRIAL || 300.0 * estimate < setup) {
                return search;
            }
            // Among many solutions the first few come at once, or the search is lost in a dead end.
            let many = model.constraints.len() == 1 && solutions > 2.0 * wanted as f64;
            if many || estimate <= setup {
                let nodes = if many { (estimate / 8.0).max(setup) } else { setup / 4.0 };
                if let Some(done) = search.trial(model, wanted, nodes.min(WORTH_ORDERING), budget) {
                    return done;
                }
                share = if many { wanted as f64 / solutions } else { 1.0 };
                estimate = estimate.max(8.0 * setup);
            }
            best = best.filter(|best| best.0 < estimate).or(Some((estimate, search)));
        }
        if !long {
            best = lattice().filter(|lattice| lattice.0 < cost(&best)).or(best);
        }
        // In a long search, a trial that failed says that the search by weights is slower here than it looks.
        let lost = share < 1.0 && matches!(best, Some((_, Search::Weights(..))));
        let to_beat =
            cost(&best) * if lost && cost(&best) > 100.0 * WORTH_ORDERING { 1000.0 } else { 1.0 };
        match best {
            Some((_, search)) if to_beat < WORTH_ORDERING => search,
            best => {
                let order = columns::Order::new(model, to_beat, share, budget);
                best.filter(|_| to_beat < order.cost).map_or(Search::Columns(order), |best| best.1)
            }
        }
    }
}
