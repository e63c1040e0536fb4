//! The searches that `prune=` names, and the field in which `auto` has them take turns.

use super::choose::{Entry, Estimate, Field};
use super::columns::{self, ByColumns};
use super::domains::ByDomains;
use super::ordering::Orders;
use super::prune::Prune;
use super::rows::ByRows;
use super::search::Search;
use super::tables::ByTables;
use super::textbook::ByTheBook;
use super::weights::ByWeights;
use super::{cost, lattice};
use crate::budget::Budget;
use crate::model::{Form, Model};

/// The search that `prune` names, or the one by columns if that does not suit the model.
pub(super) fn named<'a>(
    prune: Prune,
    orders: Orders,
    model: &'a Model,
    budget: Budget,
) -> Box<dyn Search + 'a> {
    let suited = match prune.is_textbook() {
        true => ByTheBook::new(prune, orders, model).map(boxed),
        false => prepare(prune, model, f64::INFINITY, budget),
    };
    suited.unwrap_or_else(|| boxed(ByColumns::new(model, f64::INFINITY, budget)))
}

/// A search of the portfolio, if it suits the model. Another is expected to need `to_beat`
/// nanoseconds.
pub(super) fn prepare<'a>(
    name: Prune,
    model: &'a Model,
    to_beat: f64,
    budget: Budget,
) -> Option<Box<dyn Search + 'a>> {
    match name {
        Prune::Weights => ByWeights::new(model, budget).map(boxed),
        Prune::Lattice => lattice::new(model, budget),
        Prune::Tables => ByTables::new(model).map(boxed),
        Prune::Domains => ByDomains::new(model).map(boxed),
        Prune::Rows => ByRows::new(model).map(boxed),
        _ => Some(boxed(ByColumns::new(model, to_beat, budget))),
    }
}

fn boxed<'a>(search: impl Search + 'a) -> Box<dyn Search + 'a> {
    Box::new(search)
}

/// What is known of each search before any is prepared, for a caller who will stop at `wanted`
/// solutions.
#[inline]
pub(super) fn field(model: &Model, wanted: u64) -> Field {
    let letters = model.unknowns.len();
    let terms = model.forms().map(|form| form.terms.len()).sum::<usize>();

    let mut rows = Entry::new(Prune::Rows, cost::rows_setup(terms));
    let mut weights = Entry::new(Prune::Weights, 0.0);
    let lattice = Entry::new(Prune::Lattice, cost::lattice_setup(letters));
    let columns = Entry::new(Prune::Columns, columns::setup(model));
    let mut tables = Entry::new(Prune::Tables, cost::TABLES_SETUP);
    let mut domains = Entry::new(Prune::Domains, cost::domains_setup(terms));

    if model.is_linear() {
        rows.estimate = Estimate::Unsuited;
        tables.estimate = Estimate::Unsuited;
    }
    rows.at_home = true;
    domains.at_home = model.constraints.len() > 1 && letters > cost::MANY_UNKNOWNS;
    if wanted == u64::MAX {
        // Restarts find the first solutions, and do nothing for finding them all.
        domains.overrun_at_home = cost::OVERRUN;
    }

    let is_long = |form: &Form| {
        form.terms.len() > cost::LONG_TERMS && form.bits(model.base) > cost::LONG_BITS
    };
    if model.equations().any(is_long) {
        weights.setup = cost::LONG_WEIGHTS_SETUP;
        return [rows, lattice, weights, columns, tables, domains];
    }
    [rows, weights, lattice, columns, tables, domains]
}

/// Notes what the search at `place` has told, for a caller who will stop at `wanted` solutions.
pub(super) fn note(field: &mut Field, place: usize, search: Option<&dyn Search>, wanted: u64) {
    let Some(search) = search else { return field[place].estimate = Estimate::Unsuited };

    let solutions = search.solutions();
    let are_many = solutions > cost::MANY_SOLUTIONS * wanted as f64;
    let share = if are_many { wanted as f64 / solutions } else { 1.0 };
    field[place].estimate = Estimate::Nanoseconds(search.cost() * share);

    let is_skeleton = search.name() == Prune::Rows;
    for entry in field.iter_mut().filter(|entry| entry.name == Prune::Domains) {
        entry.at_home = (entry.at_home || are_many) && !is_skeleton;
    }
}
