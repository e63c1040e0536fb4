//! Which letter comes next, and what follows from its digit.

use super::network::{Network, Variable};
use super::revise::Reviser;
use super::store::{Store, Wipeout};
use crate::cpu;
use crate::digit::{Digit, DigitSet};
use crate::engine::dfs::backtrack::Branching;
use crate::puzzle::Letter;

/// The pull of a letter that is in no column, so that the one with the fewest digits wins.
const LEAST_PULL: f32 = 1e-6;

pub(super) struct Tree<'a> {
    network: &'a Network,
    store: Store<'a>,
    reviser: Reviser,
    /// The store before each assignment.
    marks: Vec<usize>,
    /// Whether propagation has found no contradiction.
    alive: bool,
    /// For each column, one more than the dead ends that it has had a part in.
    failures: Vec<f32>,
    /// Room for a score for each variable.
    pulls: Vec<f32>,
}

impl<'a> Tree<'a> {
    pub fn new(network: &'a Network) -> Tree<'a> {
        let mut tree = Tree {
            network,
            store: Store::new(network),
            reviser: Reviser::default(),
            marks: Vec::with_capacity(network.letters),
            alive: false,
            failures: vec![1.0; network.columns()],
            pulls: vec![0.0; network.domains.len()],
        };

        tree.alive = !network.domains.contains(&DigitSet::EMPTY) && tree.propagate();
        tree
    }

    /// Narrows until nothing changes. Says whether every variable has a value left.
    fn propagate(&mut self) -> bool {
        cpu::tuned(
            #[inline(always)]
            || loop {
                if let Err(Wipeout(letter)) = self.store.share_out() {
                    self.blame(letter);
                    return false;
                }

                let Some(column) = self.store.next_column() else { return true };
                if self.reviser.revise(self.network.column(column), &mut self.store).is_err() {
                    self.failures[column] += 1.0;
                    return false;
                }
            },
        )
    }

    /// Shares a dead end among the columns of the letter that has run out of digits.
    fn blame(&mut self, letter: Variable) {
        let columns = self.network.columns_of(letter);
        for &column in columns {
            self.failures[column] += (columns.len() as f32).recip();
        }
    }

    /// The open letter with the most pull for each digit that it has left. A column pulls on its
    /// letters by its failures, and the harder the nearer it is to complete.
    #[inline(always)]
    fn tightest(&mut self) -> Option<Variable> {
        let Tree { network, store, pulls, failures, .. } = self;
        let is_open = |it: Variable| it < network.letters && store.domain(it).single().is_none();
        pulls.fill(LEAST_PULL);

        for (column, failures) in failures.iter().enumerate() {
            let addends = network.column(column).0;
            let variables =
                || addends.iter().flat_map(|it| it.factor.into_iter().chain([it.variable]));

            let open = variables().filter(|&it| is_open(it)).count() as f32;
            if open > 0.0 {
                let pull = failures / (open * open);
                variables().for_each(|variable| pulls[variable] += pull);
            }
        }

        let score = |letter: Variable| pulls[letter] / store.domain(letter).len() as f32;
        let scored = (0..network.letters).filter(|&it| is_open(it)).map(|it| (it, score(it)));
        scored.reduce(|best, other| if other.1 > best.1 { other } else { best }).map(|best| best.0)
    }
}

impl Branching for Tree<'_> {
    fn branch(&mut self) -> Option<(Letter, DigitSet)> {
        if !self.alive {
            return None;
        }
        self.store.work += self.network.terms() + self.network.letters;

        let letter = cpu::tuned(
            #[inline(always)]
            || self.tightest(),
        )?;
        Some((Letter(letter as u16), self.store.domain(letter)))
    }

    fn assign(&mut self, letter: Letter, digit: Digit) {
        self.marks.push(self.store.mark());
        self.alive =
            self.store.keep(letter.index(), DigitSet::only(digit)).is_ok() && self.propagate();
    }

    fn retract(&mut self, _: Letter, _: Digit) {
        self.store.undo(self.marks.pop().expect("each retraction has its assignment"));
        self.alive = true;
    }

    fn accepts(&self) -> bool {
        self.alive
    }

    fn complete(&self, digits: &mut [Digit]) {
        for (letter, digit) in digits.iter_mut().enumerate() {
            *digit = self.store.domain(letter).lowest();
        }
    }

    fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.store.work)
    }
}
