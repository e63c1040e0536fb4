//! Reasoning by trying: a few digits are put into a statement, its last digits or one column, and
//! one word is read off from the rest.

use itertools::Itertools;

use super::statement::{Number, Statement, Word, letters, numeral, side_value, word_value};
use super::view::View;
use crate::digit::{Digit, DigitSet};
use crate::puzzle::{Letter, Relation, Symbol};

/// So many tries are made by hand, however many letters they are for.
const FEW_TRIES: usize = 12;
/// One column may have as many tries as the times table has entries.
const TIMES_TABLE: usize = 100;

/// The part of a statement that is looked at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Window {
    /// All of it, when there is nothing to try.
    Known,
    Whole,
    /// So many last digits.
    Last(usize),
    /// The column of a sum with so many to its right, whatever is carried into it.
    Column(usize),
}

pub(super) struct Trial {
    pub window: Window,
    /// The statement, with its words cut to the window.
    pub part: Statement,
    pub letters: Vec<Letter>,
    /// The most that is carried into the left side.
    pub most_carried: Number,
}

/// Where a word stands: its side, its term, and its place in the term.
type Place = (usize, usize, usize);

/// Which word is read off, and which letters are tried.
pub(super) struct Plan {
    pub read: Option<Place>,
    pub tried: Vec<Letter>,
    pub tries: usize,
}

impl Trial {
    pub fn new(statement: &Statement, window: Window) -> Trial {
        let mut part = statement.clone();
        let mut most_carried = 0;
        match window {
            Window::Known | Window::Whole => {}
            Window::Last(digits) => {
                for word in part.sides.iter_mut().flatten().flatten() {
                    word.drain(..word.len().saturating_sub(digits));
                }
            }
            Window::Column(place) => {
                if part.lone(1).is_none() {
                    part.sides.reverse();
                }
                most_carried = part.sides[0].len() as Number - 1;

                let zero = Symbol::Digit(Digit(0));
                for word in part.sides.iter_mut().flatten().flatten() {
                    *word = vec![word.iter().rev().nth(place).copied().unwrap_or(zero)];
                }
            }
        }
        Trial { window, letters: part.letters(), part, most_carried }
    }

    /// How many last digits of the two sides are compared, if not all.
    pub fn width(&self) -> Option<usize> {
        match self.window {
            Window::Known | Window::Whole => None,
            Window::Last(digits) => Some(digits),
            Window::Column(_) => Some(1),
        }
    }

    fn words(&self) -> impl Iterator<Item = (Place, &Word)> {
        self.part.sides.iter().enumerate().flat_map(|(side, terms)| {
            terms.iter().enumerate().flat_map(move |(term, words)| {
                words.iter().enumerate().map(move |(at, word)| ((side, term, at), word))
            })
        })
    }

    /// Last digits cannot be divided, and nothing can be divided by 0.
    fn can_read(&self, (side, term, at): Place, view: &View) -> bool {
        let mut others = self.part.sides[side][term].iter().enumerate().filter(|it| it.0 != at);
        let least = |word| word_value(word, view.base, &|letter| view.of(letter).lowest());
        self.part.relation == Relation::Equal
            && others.all(|(_, word)| self.width().is_none() && least(word) > 0)
    }

    /// The way with the fewest tries, if a person would make that many.
    pub fn plan(&self, view: &View) -> Option<Plan> {
        let plan = |read: Option<Place>| {
            let mut tried = Vec::new();
            let mut tries = 1_usize;
            for (_, word) in self.words().filter(|word| Some(word.0) != read) {
                for letter in letters(word) {
                    if view.of(letter).len() > 1 && !tried.contains(&letter) {
                        tried.push(letter);
                        tries = tries.saturating_mul(view.of(letter).len());
                    }
                }
            }
            Plan { read, tried, tries }
        };

        // Multiplying out is easier than dividing or taking away.
        let is_inverse = |plan: &Plan| plan.read.is_none_or(|at| self.part.lone(at.0).is_none());
        let readable = self.words().map(|word| word.0).filter(|&at| self.can_read(at, view));
        let plans = readable.map(Some).chain([None]).map(plan);
        let best = plans.min_by_key(|plan| (plan.tries, is_inverse(plan)))?;

        let is_easy = match self.window {
            Window::Known => best.tries == 1,
            _ if best.tries <= FEW_TRIES || best.tried.len() == 1 => true,
            _ => self.width() == Some(1) && best.tried.len() == 2 && best.tries <= TIMES_TABLE,
        };
        is_easy.then_some(best)
    }

    /// The letters of the words that are not read off.
    pub fn inputs(&self, view: &View) -> Vec<Letter> {
        let read = self.plan(view).and_then(|plan| plan.read);
        self.words().filter(|word| Some(word.0) != read).flat_map(|word| letters(word.1)).collect()
    }

    /// Visits the digits of each try, with whether they fit.
    pub fn run(&self, plan: &Plan, view: &View, mut visit: impl FnMut(&[Digit], bool)) {
        let mut digits = view.digits.iter().map(|digits| digits.lowest()).collect_vec();
        for mut count in 0..plan.tries {
            for &letter in plan.tried.iter().rev() {
                let choices = view.of(letter);
                let digit = choices.iter().nth(count % choices.len());
                digits[letter.index()] = digit.unwrap_or_default();
                count /= choices.len();
            }

            for carry in 0..=self.most_carried {
                let fits = self.fits(plan, view, carry, &mut digits) && self.differ(view, &digits);
                visit(&digits, fits);
            }
        }
    }

    /// The digits that each of the letters has in some try that fits.
    pub fn fitting(&self, plan: &Plan, view: &View) -> Vec<DigitSet> {
        let mut found = vec![DigitSet::EMPTY; self.letters.len()];
        self.run(plan, view, |digits, fits| {
            for (found, letter) in found.iter_mut().zip(&self.letters).filter(|_| fits) {
                *found = *found | DigitSet::only(digits[letter.index()]);
            }
        });
        found
    }

    fn differ(&self, view: &View, digits: &[Digit]) -> bool {
        let bound = self.letters.iter().filter(|letter| view.differ.contains(letter));
        let used: DigitSet = bound.clone().map(|letter| digits[letter.index()]).collect();
        used.len() == bound.count()
    }

    /// Fills in the word that is read off, and says whether the sides then agree.
    fn fits(&self, plan: &Plan, view: &View, carry: Number, digits: &mut [Digit]) -> bool {
        let base = view.base;
        let modulus = self.width().map(|width| Number::from(base).pow(width as u32));
        let reduce = |value: Number| modulus.map_or(value, |modulus| value.rem_euclid(modulus));
        let excess = |digits: &[Digit]| {
            let digit = |letter: Letter| digits[letter.index()];
            let [left, right] = &self.part.sides;
            carry + side_value(left, base, &digit) - side_value(right, base, &digit)
        };

        if let Some((side, term, at)) = plan.read {
            let term = &self.part.sides[side][term];
            let value = |word: &Word| word_value(word, base, &|letter| digits[letter.index()]);
            let others = term.iter().enumerate().filter(|word| word.0 != at);
            let factor: Number = others.map(|word| value(word.1)).product();
            let lacking = if side == 0 { -excess(digits) } else { excess(digits) };
            let wanted = reduce(value(&term[at]) + lacking / factor);

            // Whatever does not fit the word leaves the sides unequal.
            let zeros = std::iter::repeat(Symbol::Digit(Digit(0)));
            let written = numeral(wanted.max(0), base).into_iter().rev().chain(zeros);
            for pair in term[at].iter().rev().zip(written) {
                if let (&Symbol::Letter(letter), Symbol::Digit(digit)) = pair
                    && view.of(letter).contains(digit)
                    && !plan.tried.contains(&letter)
                {
                    digits[letter.index()] = digit;
                }
            }
        }
        self.part.relation.accepts(reduce(excess(digits)).cmp(&0))
    }
}
