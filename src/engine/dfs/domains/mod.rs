//! Propagation over columns and carries, in an order that is learned, with restarts.
//!
//! Where solutions are many, a fixed order is at the mercy of its first digits: one wrong digit
//! hides a dead end below a huge subtree. This search sees most dead ends early, by narrowing every
//! letter and carry after each step. It turns to the columns that have failed most (Boussemart,
//! Hemery, Lecoutre and Sais, 2004), draws its digits from a fixed seed, and starts over when a run
//! goes on too long (Gomes, Selman and Kautz, 1998). Runs grow, so one of them ends the search.

mod network;
mod polynomial;
mod revise;
mod store;
mod tree;

use network::Network;
use tree::Tree;

use super::backtrack::Backtracker;
use super::cost;
use super::harvest::Harvest;
use super::ordering::DigitOrder;
use super::prune::Prune;
use super::search::{Search, Turn, Walk};
use crate::abort::Abort;
use crate::budget::{Budget, End};
use crate::model::Model;

pub(super) struct ByDomains {
    network: Network,
}

impl ByDomains {
    /// The search, if some constraint can be written as columns, and letters need not share digits
    /// evenly.
    pub fn new(model: &Model) -> Option<ByDomains> {
        let network = model.is_distinct().then(|| Network::new(model))?;
        network.enforced.contains(&true).then_some(ByDomains { network })
    }
}

impl Search for ByDomains {
    fn name(&self) -> Prune {
        Prune::Domains
    }

    fn cost(&self) -> f64 {
        f64::INFINITY
    }

    fn work_price(&self) -> f64 {
        cost::DOMAINS_WORK
    }

    fn enforces(&self, constraint: usize) -> bool {
        self.network.enforced[constraint]
    }

    fn start(&self, _: Budget) -> Result<Box<dyn Walk + '_>, Abort> {
        let letters = self.network.letters;
        let backtracker = Backtracker::new(Tree::new(&self.network), letters, 0);

        Ok(Box::new(Restarts {
            backtracker: backtracker.trying(DigitOrder::Random, 0),
            started_at: 0,
            allowance: cost::FIRST_RUN * ((letters + 1) * (self.network.terms() + 1)) as f64,
        }))
    }
}

struct Restarts<'a> {
    backtracker: Backtracker<Tree<'a>>,
    /// The meter's work when this run began.
    started_at: u64,
    /// The work that this run may do, and do again for each solution that it finds.
    allowance: f64,
}

impl Restarts<'_> {
    /// The meter's work at which this run is given up.
    fn deadline(&self, harvest: &Harvest) -> u64 {
        let allowed = self.allowance * (1.0 + harvest.count as f64);
        self.started_at.saturating_add(allowed as u64)
    }
}

impl Walk for Restarts<'_> {
    fn run(&mut self, until: u64, harvest: &mut Harvest) -> Result<Turn, End> {
        while harvest.meter.work() < until {
            if self.backtracker.run(until.min(self.deadline(harvest)), harvest)? == Turn::Finished {
                return Ok(Turn::Finished);
            }
            if harvest.meter.work() < self.deadline(harvest) {
                continue;
            }

            if harvest.start_over() {
                self.backtracker.restart();
                self.started_at = harvest.meter.work();
                self.allowance *= cost::RUN_GROWTH;
            } else {
                self.allowance = f64::INFINITY;
            }
        }
        Ok(Turn::Paused)
    }
}
