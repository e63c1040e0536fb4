//! Shares a sample out among grades. Left to chance, it would have hardly any easy puzzle.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

/// For each puzzle of the sample, so many may wait while a rare grade is looked for.
const PATIENCE: usize = 20;

/// Holds back the puzzles of grades that have had their share.
pub struct Spread<T> {
    first_grade: u8,
    /// The puzzles that the sample still lacks.
    missing: usize,
    patience: usize,
    piles: Vec<Pile<T>>,
}

/// One grade.
struct Pile<T> {
    share: usize,
    given: usize,
    waiting: VecDeque<T>,
}

impl<T> Spread<T> {
    /// For a sample of `size` puzzles. What does not divide evenly goes to the easier `grades`.
    pub fn new(grades: RangeInclusive<u8>, size: usize) -> Spread<T> {
        let count = grades.len();
        let pile = |place| Pile {
            share: size / count + usize::from(place < size % count),
            given: 0,
            waiting: VecDeque::new(),
        };
        Spread {
            first_grade: *grades.start(),
            missing: size,
            patience: size.saturating_mul(PATIENCE),
            piles: (0..count).map(pile).collect(),
        }
    }

    /// Gives the puzzle back if its grade is short of its share, and otherwise lets it wait.
    /// A grade outside the range is dropped.
    pub fn offer(&mut self, grade: u8, puzzle: T) -> Option<T> {
        let pile = self.piles.get_mut(usize::from(grade.checked_sub(self.first_grade)?))?;
        if pile.given < pile.share {
            pile.given += 1;
            self.missing -= 1;
            return Some(puzzle);
        }

        pile.waiting.push_back(puzzle);
        self.patience = self.patience.saturating_sub(1);
        None
    }

    /// Whether the sample is whole, or had better be filled up from [`Spread::rest`].
    pub fn has_enough(&self) -> bool {
        self.missing == 0 || self.patience == 0
    }

    /// The waiting puzzles that fill the sample up, as evenly as they can.
    pub fn rest(mut self) -> impl Iterator<Item = T> {
        (0..self.missing).map_while(move |_| {
            let piles = self.piles.iter_mut().filter(|pile| !pile.waiting.is_empty());
            let pile = piles.min_by_key(|pile| pile.given)?;
            pile.given += 1;
            pile.waiting.pop_front()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(grades: impl Iterator<Item = u8>, size: usize) -> Vec<u8> {
        let mut spread = Spread::new(1..=3, size);
        let mut taken = Vec::new();
        for grade in grades {
            taken.extend(spread.offer(grade, grade));
            if spread.has_enough() {
                break;
            }
        }

        taken.extend(spread.rest());
        taken.sort_unstable();
        taken
    }

    #[test]
    fn a_rare_grade_gets_its_share_and_a_missing_one_stalls_nothing() {
        let mostly_hard = [3, 3, 3, 3, 3, 3, 2, 3, 3, 2, 1].into_iter().cycle();
        assert_eq!(sample(mostly_hard, 7), [1, 1, 1, 2, 2, 3, 3]);
        assert_eq!(sample([3, 3, 3, 2].into_iter().cycle(), 6), [2, 2, 2, 3, 3, 3]);
        assert_eq!(sample([3, 3, 3].into_iter(), 6), [3, 3, 3]);
    }
}
