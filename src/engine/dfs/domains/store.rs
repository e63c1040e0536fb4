//! What each variable may still be, the way back, and the columns that have news.

use std::collections::VecDeque;

use super::network::{Network, Variable};
use crate::digit::DigitSet;
use crate::engine::dfs::cost::FEW_DIGITS;

/// This variable has no value left.
pub(super) struct Wipeout(pub Variable);

pub(super) struct Store<'a> {
    network: &'a Network,
    domains: Vec<DigitSet>,
    is_exclusive: Vec<bool>,
    /// Each change, with the domain before it.
    trail: Vec<(Variable, DigitSet)>,
    /// Letters whose one digit the others have yet to lose.
    settled: Vec<Variable>,
    waiting: VecDeque<usize>,
    is_waiting: Vec<bool>,
    /// Work for the meter.
    pub work: usize,
}

impl<'a> Store<'a> {
    /// The first domains, with everything still to revise.
    pub fn new(network: &'a Network) -> Store<'a> {
        let domains = network.domains.clone();
        let mut is_exclusive = vec![false; domains.len()];
        network.exclusive.iter().for_each(|&letter| is_exclusive[letter] = true);
        let settled = network.exclusive.iter().copied().filter(|&it| domains[it].len() == 1);

        Store {
            network,
            settled: settled.collect(),
            trail: Vec::with_capacity(8 * domains.len()),
            domains,
            is_exclusive,
            waiting: (0..network.columns()).collect(),
            is_waiting: vec![true; network.columns()],
            work: 0,
        }
    }

    #[inline(always)]
    pub fn domain(&self, variable: Variable) -> DigitSet {
        self.domains[variable]
    }

    pub fn must_differ(&self, a: Variable, b: Variable) -> bool {
        a != b && self.is_exclusive[a] && self.is_exclusive[b]
    }

    /// Keeps only the `allowed` values of a variable.
    #[inline(always)]
    pub fn keep(&mut self, variable: Variable, allowed: DigitSet) -> Result<(), Wipeout> {
        if self.narrow(variable, allowed)? {
            self.wake(variable);
        }
        Ok(())
    }

    /// [`Store::keep`] without telling the columns. Says whether anything changed.
    #[inline(always)]
    fn narrow(&mut self, variable: Variable, allowed: DigitSet) -> Result<bool, Wipeout> {
        let before = self.domains[variable];
        let left = before & allowed;
        if left.is_empty() {
            return Err(Wipeout(variable));
        }
        if left == before {
            return Ok(false);
        }

        self.trail.push((variable, before));
        self.domains[variable] = left;
        if left.single().is_some() && self.is_exclusive[variable] {
            self.settled.push(variable);
        }
        Ok(true)
    }

    #[inline]
    fn wake(&mut self, variable: Variable) {
        let columns = self.network.columns_of(variable);
        self.work += columns.len();

        for &column in columns {
            if !std::mem::replace(&mut self.is_waiting[column], true) {
                self.waiting.push_back(column);
            }
        }
    }

    /// Takes the digits of settled letters from the others.
    #[inline(always)]
    pub fn share_out(&mut self) -> Result<(), Wipeout> {
        while let Some(owner) = self.settled.pop() {
            let rest = DigitSet(!self.domains[owner].0);
            self.work += self.network.exclusive.len();

            for &letter in self.network.exclusive.iter().filter(|&&letter| letter != owner) {
                // One digit in many seldom matters to a column, and every letter loses it.
                if self.narrow(letter, rest)? && self.domains[letter].len() <= FEW_DIGITS {
                    self.wake(letter);
                }
            }
        }
        Ok(())
    }

    /// A column that one of its variables has changed in.
    #[inline]
    pub fn next_column(&mut self) -> Option<usize> {
        let column = self.waiting.pop_front()?;
        self.is_waiting[column] = false;
        Some(column)
    }

    /// A moment to [`Store::undo`] to.
    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    pub fn undo(&mut self, mark: usize) {
        for (variable, before) in self.trail.drain(mark..).rev() {
            self.domains[variable] = before;
        }

        self.settled.clear();
        while self.next_column().is_some() {}
    }
}
