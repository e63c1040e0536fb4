//! Which search `prune=auto` runs, as a pure function of what is known so far.
//!
//! A search tells its cost only once it is prepared, and preparing takes time too: next to none
//! for weights, microseconds to milliseconds for a lattice, and more for columns. So they are
//! prepared in that order, and the choice is made as soon as the best so far is too cheap for the
//! next to pay. The caller does each [`Action`], notes the result, and asks again.
//!
//! Weights and a lattice suit a puzzle that has a linear equation, unless letters must share digits
//! evenly. A lattice also needs at most 66 letters, and numbers that stay exact. Weights of more than
//! about 500 bits are not estimated, and count as endless. Columns suit any puzzle.
//!
//! For scale, a decimal lattice takes 9 µs to set up. By weights, a decimal sum of two addends has
//! a few hundred nodes, which is less, and one of eight addends has over ten thousand, which is more.

use super::cost;
use super::prune::Prune;

/// What is known of one search.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Estimate {
    NotPrepared,
    Unsuited,
    Nanoseconds(f64),
}

/// All that the choice depends on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Known {
    pub letters: usize,
    /// Whether some equation is long, by [`cost::LONG_TERMS`].
    pub long: bool,
    /// The caller will stop at this many solutions: 1 for the first, 2 to settle uniqueness, and
    /// `u64::MAX` to count or list.
    pub wanted: u64,
    /// The solutions that the search by weights expects. Zero unless the puzzle is one equation.
    pub solutions: f64,
    /// Nanoseconds for one of its nodes.
    pub node: f64,
    /// Whether the search by weights has had a trial, and did not finish in it.
    pub trial_failed: bool,
    pub weights: Estimate,
    pub lattice: Estimate,
    pub columns: Estimate,
}

/// What to do next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    PrepareWeights,
    /// Run the search by weights for so many nodes. If it finishes, that is the answer.
    TryWeights {
        nodes: u64,
    },
    PrepareLattice,
    /// Order the letters. That is worth less effort when another search costs only `to_beat`
    /// nanoseconds, or when only a `share` of the whole search is expected to run.
    PrepareColumns {
        to_beat: f64,
        share: f64,
    },
    Run(Prune),
}

pub(super) fn next(known: &Known) -> Action {
    // On a long equation the first two change places: the lattice is the quicker to prepare.
    if known.long && known.lattice == Estimate::NotPrepared {
        return Action::PrepareLattice;
    }
    if known.weights == Estimate::NotPrepared && known.lattice.nanoseconds() > cost::GOOD_ENOUGH {
        return Action::PrepareWeights;
    }

    if let Some(step) = weights_at_once(known) {
        return step;
    }
    if known.lattice == Estimate::NotPrepared {
        return Action::PrepareLattice;
    }

    let (leader, to_beat) = leader(known);
    match known.columns {
        _ if to_beat < cost::GOOD_ENOUGH => Action::Run(leader),
        Estimate::NotPrepared => Action::PrepareColumns { to_beat, share: known.share() },
        columns if to_beat < columns.nanoseconds() => Action::Run(leader),
        _ => Action::Run(Prune::Columns),
    }
}

/// A run or a trial of the search by weights, if it may well end before a lattice could be built.
fn weights_at_once(known: &Known) -> Option<Action> {
    let Estimate::Nanoseconds(estimate) = known.weights else { return None };
    let setup = cost::lattice_setup(known.letters);
    let looks_quicker = estimate <= setup;

    let little_to_lose = setup < cost::CHEAP_SETUP;
    let beyond_doubt = cost::ESTIMATE_ERROR * estimate < setup;
    if looks_quicker && (little_to_lose || beyond_doubt) {
        return Some(Action::Run(Prune::Weights));
    }

    let vector_nodes = match known.trial_failed {
        // The first few of many solutions come at once, or the search is lost in a dead end. No
        // estimate tells which.
        false if known.has_many_solutions() => (estimate * cost::TRIAL_OF_ESTIMATE).max(setup),
        false if looks_quicker => setup * cost::TRIAL_OF_SETUP,
        _ => return None,
    };

    // A trial is for a time, so it gets fewer of the slower nodes.
    let nodes = vector_nodes.min(cost::MOST_TRIAL_NODES) * (cost::VECTOR_NODE / known.node);
    Some(Action::TryWeights { nodes: nodes as u64 })
}

/// The cheaper of weights and lattice, and its nanoseconds. They are infinite if neither suits.
fn leader(known: &Known) -> (Prune, f64) {
    let mut weights = known.weights.nanoseconds();
    if known.trial_failed {
        weights = weights.max(cost::FAILED_TRIAL_SETUPS * cost::lattice_setup(known.letters));
    }

    let lattice = known.lattice.nanoseconds();
    if lattice < weights {
        return (Prune::Lattice, lattice);
    }

    let lost = known.trial_failed && known.has_many_solutions() && weights > cost::LOST_ABOVE;
    (Prune::Weights, if lost { weights * cost::LOST_FACTOR } else { weights })
}

impl Estimate {
    fn nanoseconds(self) -> f64 {
        match self {
            Estimate::Nanoseconds(nanoseconds) => nanoseconds,
            Estimate::NotPrepared | Estimate::Unsuited => f64::INFINITY,
        }
    }
}

impl Known {
    /// What is known before any search is prepared.
    pub fn new(letters: usize, long: bool, wanted: u64) -> Known {
        Known {
            letters,
            long,
            wanted,
            solutions: 0.0,
            node: cost::VECTOR_NODE,
            trial_failed: false,
            weights: Estimate::NotPrepared,
            lattice: Estimate::NotPrepared,
            columns: Estimate::NotPrepared,
        }
    }

    fn has_many_solutions(&self) -> bool {
        self.solutions > cost::MANY_SOLUTIONS * self.wanted as f64
    }

    /// The share of a whole search that it takes to find the solutions wanted.
    fn share(&self) -> f64 {
        if self.has_many_solutions() { self.wanted as f64 / self.solutions } else { 1.0 }
    }
}

/// Whether to prepare the search by tables once `chosen` has won. It then runs if it is cheaper.
pub(super) fn is_worth_tables(chosen: Prune, estimate: f64) -> bool {
    chosen == Prune::Columns && estimate > cost::WORTH_TABLES
}

#[cfg(test)]
mod tests {
    use super::Action::*;
    use super::Estimate::{Nanoseconds as Ns, Unsuited};
    use super::Prune::{Columns, Lattice, Weights};
    use super::*;

    /// The steps taken when the searches turn out to cost this much, and no trial finishes.
    fn steps(mut known: Known, solutions: f64, costs: [Estimate; 3]) -> Vec<Action> {
        let mut steps = Vec::new();
        loop {
            steps.push(next(&known));
            match next(&known) {
                PrepareWeights => {
                    known.weights = costs[0];
                    known.solutions = solutions;
                }
                TryWeights { .. } => known.trial_failed = true,
                PrepareLattice => known.lattice = costs[1],
                PrepareColumns { .. } => known.columns = costs[2],
                Run(_) => return steps,
            }
        }
    }

    #[test]
    fn each_kind_of_puzzle_takes_its_steps() {
        let decimal = Known::new(10, false, 2);
        // Its lattice takes 144 µs to set up.
        let large = Known::new(20, false, 2);
        let long = Known::new(20, true, 2);
        let order = |to_beat, share| PrepareColumns { to_beat, share };

        #[rustfmt::skip]
        let table = [
            ("a short decimal sum", decimal, 1.0, [Ns(500.0), Ns(1.0), Ns(1.0)],
             vec![PrepareWeights, Run(Weights)]),
            ("many addends", decimal, 1.0, [Ns(1e5), Ns(4e3), Ns(1.0)],
             vec![PrepareWeights, PrepareLattice, Run(Lattice)]),
            ("a lattice that disappoints", decimal, 1.0, [Ns(1e5), Ns(1e6), Ns(1.0)],
             vec![PrepareWeights, PrepareLattice, Run(Weights)]),
            ("weights beyond doubt", large, 1.0, [Ns(400.0), Ns(1.0), Ns(1.0)],
             vec![PrepareWeights, Run(Weights)]),
            ("weights that only looked quick", large, 1.0, [Ns(1e4), Ns(1e5), Ns(1.0)],
             vec![PrepareWeights, TryWeights { nodes: 36_000 }, PrepareLattice, Run(Lattice)]),
            ("weights too far apart to round", Known { node: 4.0 * cost::VECTOR_NODE, ..large },
             1.0, [Ns(1e4), Ns(1e5), Ns(1.0)],
             vec![PrepareWeights, TryWeights { nodes: 9_000 }, PrepareLattice, Run(Lattice)]),
            ("a dead end among many solutions", large, 8.0, [Ns(1e8), Ns(1e9), Ns(1e10)],
             vec![PrepareWeights, TryWeights { nodes: 200_000 }, PrepareLattice,
                  order(1e11, 0.25), Run(Columns)]),
            ("a hard sum", large, 1.0, [Ns(1e9), Ns(1e7), Ns(1e8)],
             vec![PrepareWeights, PrepareLattice, order(1e7, 1.0), Run(Lattice)]),
            ("long words", long, 1.0, [Ns(1.0), Ns(1e3), Ns(1.0)],
             vec![PrepareLattice, Run(Lattice)]),
            ("long words with no lattice", long, 1.0, [Ns(1.0), Unsuited, Ns(1.0)],
             vec![PrepareLattice, PrepareWeights, Run(Weights)]),
            ("a product", decimal, 0.0, [Unsuited, Unsuited, Ns(f64::INFINITY)],
             vec![PrepareWeights, PrepareLattice, order(f64::INFINITY, 1.0), Run(Columns)]),
        ];

        for (kind, known, solutions, costs, expected) in table {
            assert_eq!(steps(known, solutions, costs), expected, "{kind}");
        }
    }
}
