//! Prefers puzzles whose words have not been used yet.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::ops::ControlFlow;

use itertools::Itertools;

use crate::parse::is_symbol;

/// For this many puzzles that repeat a word, the one that repeats least is let through.
const HELD_FOR_ONE: usize = 4;

/// Holds back the puzzles that are like those already taken.
pub(super) struct Variety<F> {
    /// Says whether it takes a puzzle.
    receive: F,
    /// The words that every puzzle has.
    fixed: Vec<String>,
    uses: HashMap<String, usize>,
    /// Each puzzle with its likeness when it was last weighed, and its place in the queue.
    held: BinaryHeap<Reverse<(usize, usize, String)>>,
    ever_held: usize,
}

impl<F: FnMut(&str) -> ControlFlow<(), bool>> Variety<F> {
    pub fn new(fixed: Vec<String>, receive: F) -> Self {
        Variety { receive, fixed, uses: HashMap::new(), held: BinaryHeap::new(), ever_held: 0 }
    }

    pub fn offer(&mut self, text: &str) -> ControlFlow<()> {
        let likeness = self.likeness(text);
        if likeness == 0 {
            return self.pass(text).map_continue(drop);
        }

        self.ever_held += 1;
        self.held.push(Reverse((likeness, self.ever_held, text.to_owned())));
        if self.ever_held.is_multiple_of(HELD_FOR_ONE) {
            self.release()?;
        }
        ControlFlow::Continue(())
    }

    /// Lets through all that were held back, as no more will come.
    pub fn finish(&mut self) -> ControlFlow<()> {
        while !self.held.is_empty() {
            self.release()?;
        }
        ControlFlow::Continue(())
    }

    /// Passes on the puzzles that are least alike, until one is taken.
    fn release(&mut self) -> ControlFlow<()> {
        while let Some(Reverse((weighed, place, text))) = self.held.pop() {
            // Likeness only grows. Waiting until it has doubled keeps reweighing rare.
            let likeness = self.likeness(&text);
            if likeness.ilog2() > weighed.ilog2() {
                self.held.push(Reverse((likeness, place, text)));
            } else if self.pass(&text)? {
                break;
            }
        }
        ControlFlow::Continue(())
    }

    fn pass(&mut self, text: &str) -> ControlFlow<(), bool> {
        let taken = (self.receive)(text)?;
        if taken {
            for word in words(text).filter(|word| self.fixed.iter().all(|fixed| fixed != word)) {
                *self.uses.entry(word.to_owned()).or_default() += 1;
            }
        }
        ControlFlow::Continue(taken)
    }

    fn likeness(&self, text: &str) -> usize {
        words(text).filter_map(|word| self.uses.get(word)).sum()
    }
}

/// The different words of a text, and the names of its functions.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| !is_symbol(c)).filter(|word| !word.is_empty()).unique()
}
