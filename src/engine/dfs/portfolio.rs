//! Prepares the search that is named, or carries out the steps that [`choose`] asks for.

use std::ops::ControlFlow;

use super::choose::{self, Action, Estimate, Known};
use super::columns::ByColumns;
use super::harvest::Harvest;
use super::ordering::Orders;
use super::prune::Prune;
use super::search::{Search, Turn, begin};
use super::tables::ByTables;
use super::textbook::ByTheBook;
use super::weights::ByWeights;
use super::{cost, lattice};
use crate::budget::{Budget, End};
use crate::digit::Digit;
use crate::model::{Form, Model};

pub(super) enum Choice<'a> {
    Search(Box<dyn Search + 'a>),
    /// A trial of the search by weights has already done the work.
    Done(TrialResult),
}

/// The result of a trial that finished.
pub(super) struct TrialResult {
    pub solutions: Vec<Vec<Digit>>,
    pub end: End,
    pub nodes: u64,
}

/// The search that `prune` names, or the one by columns if that does not suit the model.
pub(super) fn named<'a>(
    prune: Prune,
    orders: Orders,
    model: &'a Model,
    budget: Budget,
) -> Box<dyn Search + 'a> {
    let suited = match prune {
        Prune::Weights => ByWeights::new(model, budget).map(boxed),
        Prune::Lattice => lattice::new(model, budget),
        Prune::Tables => ByTables::new(model).map(boxed),
        Prune::Columns | Prune::Auto => None,
        textbook => ByTheBook::new(textbook, orders, model).map(boxed),
    };
    suited.unwrap_or_else(|| boxed(ByColumns::new(model, f64::INFINITY, 1.0, budget)))
}

/// The search that looks cheapest for a caller who will stop at `wanted` solutions.
pub(super) fn cheapest<'a>(model: &'a Model, wanted: u64, budget: Budget) -> Choice<'a> {
    let is_long = |form: &Form| {
        form.terms.len() > cost::LONG_TERMS && form.bits(model.base) > cost::LONG_BITS
    };
    let mut known = Known::new(model.unknowns.len(), model.equations().any(is_long), wanted);

    let mut weights = None;
    let mut lattice = None;
    let mut columns = None;
    loop {
        match choose::next(&known) {
            Action::PrepareWeights => {
                let search = ByWeights::new(model, budget);
                if let Some(search) = &search {
                    known.solutions = search.solutions();
                    known.node = search.node_price();
                }
                weights = search.map(boxed);
                known.weights = estimate(&weights);
            }
            Action::TryWeights { nodes } => {
                let tried =
                    weights.as_deref().and_then(|it| trial(it, model, wanted, nodes, budget));
                match tried {
                    Some(trial) => return Choice::Done(trial),
                    None => known.trial_failed = true,
                }
            }
            Action::PrepareLattice => {
                lattice = lattice::new(model, budget);
                known.lattice = estimate(&lattice);
            }
            Action::PrepareColumns { to_beat, share } => {
                columns = Some(boxed(ByColumns::new(model, to_beat, share, budget)));
                known.columns = estimate(&columns);
            }
            Action::Run(name) => {
                let mut prepared = [weights, lattice, columns].into_iter().flatten();
                let chosen = prepared.find(|search| search.name() == name);
                let chosen = chosen.expect("only a prepared search has a cost");
                return Choice::Search(or_tables(chosen, model));
            }
        }
    }
}

/// The search by tables, if `chosen` is a slow one by columns and tables look cheaper.
fn or_tables<'a>(chosen: Box<dyn Search + 'a>, model: &'a Model) -> Box<dyn Search + 'a> {
    let is_slow = choose::is_worth_tables(chosen.name(), chosen.cost());
    let tables = is_slow.then(|| ByTables::new(model)).flatten();
    tables.filter(|tables| tables.cost() < chosen.cost()).map_or(chosen, boxed)
}

fn boxed<'a>(search: impl Search + 'a) -> Box<dyn Search + 'a> {
    Box::new(search)
}

fn estimate(search: &Option<Box<dyn Search + '_>>) -> Estimate {
    search.as_ref().map_or(Estimate::Unsuited, |search| Estimate::Nanoseconds(search.cost()))
}

/// The search's result, if it reaches `wanted` solutions or its end within so many nodes.
fn trial(
    search: &dyn Search,
    model: &Model,
    wanted: u64,
    nodes: u64,
    budget: Budget,
) -> Option<TrialResult> {
    // Solutions are held back, or the search that takes over would give them a second time.
    let room = nodes / cost::NODES_PER_KEPT_SOLUTION;
    let mut solutions = Vec::new();
    let mut overflowed = false;
    let mut keep = |digits: &[Digit]| {
        overflowed = solutions.len() as u64 > room;
        solutions.push(digits.to_vec());
        if overflowed { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };

    let mut harvest = Harvest::new(budget, wanted).listing(&mut keep);
    let end = match begin(search, model, &mut harvest).ok()?.run(nodes, &mut harvest) {
        Ok(Turn::Finished) => End::Exhausted,
        Ok(Turn::Paused) => return None,
        Err(end) => end,
    };

    let nodes = harvest.meter.nodes;
    drop(harvest);
    (!overflowed).then_some(TrialResult { solutions, end, nodes })
}
