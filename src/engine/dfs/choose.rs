//! What `prune=auto` does next, as a pure function of what is known so far.
//!
//! No estimate sees a dead end coming, so none is trusted for long. The searches take turns:
//!
//! - A search's *outlook* is its estimate or, once it has run well past that, a multiple of the
//!   time that it has had. The *favourite* is the search with the best outlook.
//! - A search tells its estimate only once it is prepared, which takes time too. It is prepared
//!   when that would cost less than the favourite's outlook.
//! - Every other search gets a fixed share of the favourite's time, so the portfolio is never more
//!   than a constant factor behind its best member.
//!
//! Two searches have no estimate. Each starts as the favourite on the kind of puzzle that it is
//! made for: rows on a skeleton multiplication, and domains where solutions are many or where a
//! system has too many unknowns for the others.
//!
//! Times are counted work at the prices in [`cost`], never readings of a clock, so every run on one
//! thread makes the same choices.

use super::cost;
use super::prune::Prune;

/// What is known of the time that a search needs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Estimate {
    NotPrepared,
    Unsuited,
    /// Infinite if the search cannot tell.
    Nanoseconds(f64),
}

/// One search of the portfolio.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub name: Prune,
    pub estimate: Estimate,
    /// Nanoseconds to prepare it.
    pub setup: f64,
    /// Nanoseconds of its turns so far.
    pub spent: f64,
    /// Whether the puzzle is of the kind that it is made for.
    pub at_home: bool,
    /// If so, how many times its time so far it is expected to need.
    pub overrun_at_home: f64,
}

/// The searches, in the order in which they are prepared.
pub(super) type Field = [Entry; SEARCHES];
pub(super) const SEARCHES: usize = 6;

/// What to do next, with the search at a place in the [`Field`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    /// Preparing is worth less effort when the favourite needs only `to_beat` nanoseconds.
    Prepare {
        place: usize,
        to_beat: f64,
    },
    Turn {
        place: usize,
        nanoseconds: f64,
        is_favourite: bool,
    },
}

impl Entry {
    pub fn new(name: Prune, setup: f64) -> Entry {
        Entry {
            name,
            estimate: Estimate::NotPrepared,
            setup,
            spent: 0.0,
            at_home: false,
            overrun_at_home: cost::OVERRUN_AT_HOME,
        }
    }

    /// The nanoseconds that it is now expected to need. `None` if nothing is known.
    pub fn outlook(&self) -> Option<f64> {
        match self.estimate {
            Estimate::Unsuited => None,
            _ if self.at_home => Some(self.setup + self.spent * self.overrun_at_home),
            Estimate::NotPrepared => None,
            Estimate::Nanoseconds(estimate) if self.spent <= estimate * cost::TRUSTED => {
                Some(estimate)
            }
            Estimate::Nanoseconds(_) => Some(self.spent * cost::OVERRUN),
        }
    }

    /// The time that the favourite must have had before this search gets its next turn.
    fn due(&self) -> f64 {
        (self.setup + self.spent + cost::SHORTEST_TURN) * cost::FAVOURITE_SHARES
    }

    /// Whether preparing it could show it to be quicker than `to_beat` nanoseconds.
    fn is_worth_asking(&self, to_beat: f64) -> bool {
        let has_estimate = self.name != Prune::Domains;
        self.estimate == Estimate::NotPrepared && has_estimate && self.setup < to_beat
    }
}

/// The next step. Some search must suit the puzzle, as the one by columns always does.
#[inline]
pub(super) fn next(field: &Field) -> Action {
    let places = || (0..SEARCHES).filter(|&place| field[place].estimate != Estimate::Unsuited);
    let favourite = least(places().filter_map(|place| Some((place, field[place].outlook()?))));
    let outlook = favourite.map_or(f64::INFINITY, |(_, outlook)| outlook);
    let is_hope = favourite.is_some_and(|(place, _)| field[place].at_home);
    let to_beat = if is_hope { outlook * cost::HOPE_ERROR } else { outlook };

    if let Some(place) = places().find(|&place| field[place].is_worth_asking(outlook)) {
        return Action::Prepare { place, to_beat };
    }

    let (favourite, _) = favourite.expect("a search that is not prepared is worth asking");
    let rivals = places().filter(|&place| place != favourite);
    let rival = least(rivals.map(|place| (place, field[place].due())));
    let rival = rival.filter(|&(_, due)| due <= field[favourite].spent);
    let place = rival.map_or(favourite, |(place, _)| place);

    let entry = &field[place];
    if entry.estimate == Estimate::NotPrepared {
        return Action::Prepare { place, to_beat };
    }
    let nanoseconds = (entry.spent * cost::TURN_GROWTH).max(cost::SHORTEST_TURN);
    Action::Turn { place, nanoseconds, is_favourite: place == favourite }
}

/// The first of the places with the least number.
#[inline]
fn least(places: impl Iterator<Item = (usize, f64)>) -> Option<(usize, f64)> {
    places.reduce(|best, other| if other.1 < best.1 { other } else { best })
}

#[cfg(test)]
mod tests {
    use super::Estimate::{Nanoseconds as Ns, Unsuited};
    use super::Prune::{Columns, Domains, Lattice, Rows, Tables, Weights};
    use super::*;

    const NEVER: f64 = f64::INFINITY;
    const NAMES: [Prune; SEARCHES] = [Rows, Weights, Lattice, Columns, Tables, Domains];
    const SETUPS: [f64; SEARCHES] = [5e3, 0.0, 9e3, 2e5, 1e6, 1e4];

    /// What a search will estimate, and the nanoseconds that it really needs.
    type Truth = (Estimate, f64);
    const OUT: Truth = (Unsuited, NEVER);

    /// The search that finishes, those that were prepared, and the nanoseconds of it all.
    fn play(truths: [Truth; SEARCHES], at_home: Option<Prune>) -> (Prune, Vec<Prune>, f64) {
        let mut field: Field = std::array::from_fn(|at| Entry::new(NAMES[at], SETUPS[at]));
        for (entry, truth) in field.iter_mut().zip(truths) {
            entry.at_home = Some(entry.name) == at_home;
            entry.estimate = if truth == OUT { Unsuited } else { entry.estimate };
        }

        let mut prepared = Vec::new();
        let mut total = 0.0;
        loop {
            match next(&field) {
                Action::Prepare { place, .. } => {
                    field[place].estimate = truths[place].0;
                    prepared.push(NAMES[place]);
                    total += SETUPS[place];
                }
                Action::Turn { place, nanoseconds, .. } => {
                    let left = truths[place].1 - field[place].spent;
                    if left <= nanoseconds {
                        return (NAMES[place], prepared, total + left);
                    }
                    field[place].spent += nanoseconds;
                    total += nanoseconds;
                }
            }
        }
    }

    #[test]
    fn each_kind_of_puzzle_gets_its_search_and_prepares_little_else() {
        let right = |time| (Ns(time), time);
        let blind = |time| (Ns(NEVER), time);
        let slow = right(1e12);

        #[rustfmt::skip]
        let table = [
            ("a short decimal sum", [OUT, right(500.0), slow, slow, OUT, slow], None,
             Weights, vec![Weights]),
            ("many addends", [OUT, right(1e5), right(4e3), slow, OUT, slow], None,
             Lattice, vec![Weights, Lattice]),
            ("a lattice that disappoints", [OUT, right(5e4), right(1e6), slow, OUT, slow], None,
             Weights, vec![Weights, Lattice]),
            ("weights that only looked quick", [OUT, (Ns(1e3), NEVER), right(2e4), slow, OUT, slow],
             None, Lattice, vec![Weights, Lattice]),
            ("a dead end among many solutions", [OUT, (Ns(1e3), NEVER), slow, slow, OUT, blind(2e4)],
             Some(Domains), Domains, vec![Weights, Lattice, Domains]),
            ("a product", [OUT, OUT, OUT, right(1e5), slow, blind(1e8)], None,
             Columns, vec![Columns]),
            ("a sum of powers", [OUT, OUT, OUT, right(1e10), right(1e5), blind(1e12)], None,
             Tables, vec![Columns, Tables]),
            ("a skeleton", [blind(1e5), OUT, OUT, slow, slow, blind(1e8)], Some(Rows),
             Rows, vec![Rows]),
        ];

        for (kind, truths, at_home, winner, prepared) in table {
            let played = play(truths, at_home);
            assert_eq!((played.0, played.1), (winner, prepared), "{kind}");
        }
    }

    #[test]
    fn no_estimate_can_keep_the_quickest_search_waiting_long() {
        let needed = 1e7;

        for quickest in 0..SEARCHES {
            for lie in [1.0, 1e6, 1e15, NEVER] {
                let mut truths = [(Ns(lie), NEVER); SEARCHES];
                truths[quickest] = (Ns(NEVER), needed);

                let (winner, _, total) = play(truths, None);
                assert_eq!(winner, NAMES[quickest]);
                let bound = 2.0 * SEARCHES as f64 * cost::FAVOURITE_SHARES * needed;
                assert!(total < bound, "{total} with estimates of {lie}");
            }
        }
    }

    #[test]
    fn a_right_estimate_loses_little_to_the_others() {
        let mut truths = [(Ns(1e13), NEVER); SEARCHES];
        truths[2] = (Ns(1e10), 1e10);

        assert!(play(truths, None).2 < 1.2e10);

        // Nor to one that is nearly as quick.
        truths[1] = (Ns(1.1e10), 1.1e10);
        assert!(play(truths, None).2 < 1.2e10);
    }
}
