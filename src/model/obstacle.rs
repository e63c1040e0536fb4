//! Simple reasons why a puzzle has no solution.

use itertools::Itertools;
use num_integer::Integer;

use super::number::{Number, with_number};
use super::problem::Model;
use super::weights::Weights;
use crate::puzzle::{Puzzle, Symbol};
use crate::rules::LeadingZero;

impl Model {
    /// A reason, short enough to check by eye, why `puzzle` has no solution. This model must be
    /// that of `puzzle`. `None` does not mean that there is a solution.
    pub fn obstacle(&self, puzzle: &Puzzle) -> Option<String> {
        self.digit_obstacle(puzzle).or_else(|| {
            let [left, right] = puzzle.as_sum()?;
            length_obstacle(puzzle, &left, &right).or_else(|| length_obstacle(puzzle, &right, &left))
        }).or_else(|| {
            let form = self.equations().exactly_one().ok().filter(|_| self.constraints.len() == 1)?;
            form.is_cheap_to_fold(self.base).then_some(())?;
            with_number!(form.bits(self.base) + 1, T => self.weight_obstacle::<T>(puzzle, form.weights(self.base)))
        })
    }

    fn digit_obstacle(&self, puzzle: &Puzzle) -> Option<String> {
        let letters = self.exclusive_letters();
        let digits = self.digits.len();
        if self.is_distinct() && letters > digits {
            let advice = match (puzzle.rules.digits, letters) {
                (Some(_), _) => String::new(),
                (None, ..=64) => format!("; the smallest base that would fit is {letters}"),
                (None, _) => "; no base up to 64 would fit".to_owned(),
            };
            return Some(format!("there are {letters} letters but only {digits} digits{advice}"));
        }
        let name = |at: usize| puzzle.names[at];
        if let Some(at) = self.unknowns.iter().position(|unknown| unknown.domain.is_empty()) {
            return Some(format!("{} would have to be 0, but it starts a word", name(at)));
        }
        let settled =
            self.unknowns.iter().enumerate().filter(|(_, u)| u.exclusive && self.is_distinct());
        let settled = settled.filter_map(|(at, unknown)| Some((at, unknown.domain.single()?)));
        let [a, b] = settled.array_combinations().find(|[a, b]| a.1 == b.1)?;
        Some(format!("{} and {} would both be {}", name(a.0), name(b.0), a.1))
    }

    fn weight_obstacle<T: Number>(
        &self,
        puzzle: &Puzzle,
        mut weights: Weights<T>,
    ) -> Option<String> {
        let name = |at: usize| puzzle.names[weights.letters[at].0.index()];
        match &weights.letters[..] {
            [(letter, _)] if weights.constant.is_zero() && self.domain(*letter).lowest().0 > 0 => {
                return Some(format!("everything else cancels, so {} would have to be 0", name(0)));
            }
            [(a, x), (b, y)]
                if weights.constant.is_zero()
                    && *x == -y.clone()
                    && self.is_distinct()
                    && [a, b].iter().all(|letter| self.unknowns[letter.index()].exclusive) =>
            {
                return Some(format!(
                    "{} and {} would have to be the same digit",
                    name(0),
                    name(1)
                ));
            }
            _ => {}
        }
        weights.letters.sort_by_cached_key(|(_, weight)| std::cmp::Reverse(weight.abs()));
        let range = self.paired_range(&weights, None);
        if range.low.is_positive() || range.high.is_negative() {
            let size = if range.low.is_positive() { "larger" } else { "smaller" };
            return Some(format!("the left side is {size} than the right, whatever the digits"));
        }

        // The time for a greatest common divisor grows with the square of the length.
        weights
            .letters
            .first()
            .filter(|(_, heaviest)| heaviest.to_f64().is_some_and(f64::is_finite))?;
        let gcd = |gcd: T, (_, weight): &(_, T)| {
            if gcd.is_one() { gcd } else { Integer::gcd(&gcd, weight) }
        };
        let step = weights.letters.iter().rev().fold(T::zero(), gcd);
        let shown = step.to_u64().filter(|&step| step > 1)?;
        (!weights.constant.is_multiple_of(&step)).then(|| {
            format!("the two sides never leave the same remainder when divided by {shown}")
        })
    }
}

/// A word that is too long for the other side to reach.
fn length_obstacle(puzzle: &Puzzle, side: &[&[Symbol]], other: &[&[Symbol]]) -> Option<String> {
    let nonzero = |word: &&&[Symbol]| match word[0] {
        Symbol::Letter(_) => puzzle.rules.leading_zero != LeadingZero::Always,
        Symbol::Digit(digit) => digit.0 > 0,
    };
    let long = side.iter().filter(nonzero).max_by_key(|word| word.len())?;
    let width = other.iter().map(|word| word.len()).max()?;
    let spare = u32::try_from(long.len().checked_sub(width + 1)?).ok()?;
    let reached = u64::from(puzzle.rules.base)
        .checked_pow(spare)
        .is_some_and(|times| times < other.len() as u64);
    (!reached).then(|| match other {
        [word] => format!("{} is longer than {}", puzzle.write(long), puzzle.write(word)),
        _ => format!(
            "{} words of at most {width} digits cannot add up to {} digits",
            other.len(),
            long.len()
        ),
    })
}
