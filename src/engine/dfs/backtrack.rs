//! Depth-first search one node at a time, with its stack in the open so that it can hand back.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::harvest::Harvest;
use super::ordering::DigitOrder;
use super::search::{Turn, Walk};
use crate::budget::End;
use crate::digit::{Digit, DigitSet};
use crate::puzzle::Letter;

/// A partial assignment, and the rule for extending it.
pub(super) trait Branching {
    /// The letter that comes next, and the digits that it keeps. Each of them is a node.
    /// `None` once every letter has a digit.
    fn branch(&mut self) -> Option<(Letter, DigitSet)>;

    fn assign(&mut self, letter: Letter, digit: Digit);

    /// Takes back the last assignment, which was this one.
    fn retract(&mut self, letter: Letter, digit: Digit);

    /// Whether a whole assignment is to be offered.
    fn accepts(&self) -> bool;

    /// Fills in the letters that got their digits without a branch.
    fn complete(&self, _digits: &mut [Digit]) {}

    /// The work since the last call, where it differs from node to node.
    fn take_work(&mut self) -> usize {
        0
    }
}

struct Frame {
    letter: Letter,
    untried: DigitSet,
    /// Whether the letter now has a digit.
    assigned: bool,
}

/// Takes the next digit to try.
enum Picker {
    Lowest,
    Highest,
    Drawn(Box<ChaCha8Rng>),
}

impl Picker {
    #[inline]
    fn pick(&mut self, digits: DigitSet) -> Digit {
        match self {
            Picker::Lowest => digits.lowest(),
            Picker::Highest => digits.highest(),
            Picker::Drawn(rng) => {
                let place = rng.random_range(0..digits.len() as u32);
                digits.iter().nth(place as usize).expect("the place is within the set")
            }
        }
    }
}

pub(super) struct Backtracker<T> {
    tree: T,
    /// The cost of one branching, for the budget's meter.
    work: usize,
    frames: Vec<Frame>,
    digits: Vec<Digit>,
    started: bool,
    picker: Picker,
}

impl<T: Branching> Backtracker<T> {
    pub fn new(tree: T, letters: usize, work: usize) -> Backtracker<T> {
        Backtracker {
            tree,
            work,
            frames: Vec::with_capacity(letters),
            digits: vec![Digit(0); letters],
            started: false,
            picker: Picker::Lowest,
        }
    }

    /// Tries digits in this order, and not upward.
    pub fn trying(self, order: DigitOrder, seed: u64) -> Backtracker<T> {
        let picker = match order {
            DigitOrder::Up => Picker::Lowest,
            DigitOrder::Down => Picker::Highest,
            DigitOrder::Random => Picker::Drawn(Box::new(ChaCha8Rng::seed_from_u64(seed))),
        };
        Backtracker { picker, ..self }
    }

    /// Takes back every assignment, so that the walk starts again from the root.
    pub fn restart(&mut self) {
        for frame in self.frames.drain(..).rev().filter(|frame| frame.assigned) {
            self.tree.retract(frame.letter, self.digits[frame.letter.index()]);
        }
        self.started = false;
    }

    /// Opens the node that was just reached, or offers it if it is a leaf.
    #[inline]
    fn descend(&mut self, harvest: &mut Harvest) -> Result<(), End> {
        match self.tree.branch() {
            Some((letter, untried)) => self.frames.push(Frame { letter, untried, assigned: false }),
            None if self.tree.accepts() => {
                self.tree.complete(&mut self.digits);
                harvest.offer(&self.digits)?;
            }
            None => {}
        }
        harvest.meter.spend(self.work + self.tree.take_work())
    }
}

impl<T: Branching> Walk for Backtracker<T> {
    fn run(&mut self, until: u64, harvest: &mut Harvest) -> Result<Turn, End> {
        if !std::mem::replace(&mut self.started, true) {
            self.descend(harvest)?;
        }

        while harvest.meter.work() < until {
            let Some(frame) = self.frames.last_mut() else { return Ok(Turn::Finished) };
            let slot = &mut self.digits[frame.letter.index()];
            if std::mem::take(&mut frame.assigned) {
                self.tree.retract(frame.letter, *slot);
            }

            if frame.untried.is_empty() {
                self.frames.pop();
                continue;
            }
            *slot = self.picker.pick(frame.untried);
            frame.untried = frame.untried - DigitSet::only(*slot);
            frame.assigned = true;
            self.tree.assign(frame.letter, *slot);

            harvest.meter.visit(1)?;
            if harvest.enters(self.frames.len() - 1) {
                self.descend(harvest)?;
            }
        }
        Ok(Turn::Paused)
    }
}
