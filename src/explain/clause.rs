//! Facts in words, each beside the premises that it stands for.

use itertools::Itertools;

use super::board::{Board, State};
use super::grounds::Grounds;
use super::premise::Premise;
use super::speech::{differ, digit_is, list, taken};
use super::subject::Subject;
use crate::digit::DigitSet;
use crate::puzzle::{Letter, Puzzle, Symbol};

/// Part of a step's words, and the premises that it names.
pub(super) struct Clause {
    pub text: String,
    pub premises: Vec<Premise>,
}

/// `N = 5`, or `N is 0 or 5`.
pub(super) fn letter_is(puzzle: &Puzzle, letter: Letter, digits: DigitSet) -> String {
    let name = puzzle.names()[letter.index()];
    match digits.single() {
        Some(digit) => format!("{name} = {digit}"),
        None => format!("{name} {}", digit_is(digits, puzzle.rules().base)),
    }
}

/// A letter's digits as a premise. Where they come from the rules, it says which.
pub(super) fn recall_letter(puzzle: &Puzzle, letter: Letter, digits: DigitSet) -> Clause {
    let rules = puzzle.rules();
    let name = puzzle.names()[letter.index()];
    let leads = |word: &[Symbol]| {
        word[0] == Symbol::Letter(letter) && !rules.leading_zero.allows(word.len())
    };
    if digits == DigitSet::below(rules.base) - DigitSet::ZERO && puzzle.words().any(leads) {
        let text = format!("{name} is not 0 (it starts a word)");
        return Clause { text, premises: vec![Premise::Leading(letter)] };
    }

    let is_given = rules.assign.iter().any(|given| rules.same(given.name, name));
    let text = letter_is(puzzle, letter, digits) + if is_given { " (given)" } else { "" };
    let values = digits.iter().map(|digit| digit.value()).collect();
    Clause { text, premises: vec![Premise::Fact(Subject::Letter(letter), values)] }
}

pub(super) fn letters_differ(puzzle: &Puzzle, letters: Vec<Letter>) -> Clause {
    let text = differ(letters.iter().map(|letter| puzzle.names()[letter.index()]));
    Clause { text, premises: vec![Premise::Differ(letters)] }
}

impl Board<'_> {
    pub fn name(&self, letter: usize) -> String {
        self.puzzle.names()[letter].to_string()
    }

    /// That a letter or a carry has one of these values.
    pub fn claim(&self, variable: usize, values: DigitSet) -> String {
        let column = match self.subject(variable) {
            Subject::Letter(letter) => return letter_is(self.puzzle, letter, values),
            Subject::Carry(column) => column,
        };

        let numbers = self.numbers(variable, values);
        let is_run = numbers.iter().tuple_windows().all(|(a, b)| a + 1 == *b);
        let amount = match numbers[..] {
            [0] => "nothing".into(),
            [0, .., most] if is_run => format!("at most {most}"),
            [least, _, _, .., most] if is_run => format!("from {least} to {most}"),
            _ => list(numbers, "or"),
        };
        format!("column {column} carries {amount}")
    }

    /// The same as a premise. There is none for the ends of the sum, where nothing is carried.
    pub fn recall(&self, variable: usize, values: DigitSet) -> Option<Clause> {
        match self.subject(variable) {
            Subject::Letter(letter) => Some(recall_letter(self.puzzle, letter, values)),
            Subject::Carry(column) if column == 0 || column == self.columns.len() => None,
            carry => {
                let premises = vec![Premise::Fact(carry, self.numbers(variable, values))];
                Some(Clause { text: self.claim(variable, values), premises })
            }
        }
    }

    /// Which digits the `unknown` variables cannot have, as other letters have them or as they
    /// must differ from each other.
    pub fn exclusions(&self, state: &State, grounds: &Grounds, unknown: &[usize]) -> Vec<Clause> {
        let letter = |variable: usize| Letter(variable as u16);
        let mut clauses = Vec::new();

        let holder = |digit| {
            let holds = |it: &usize| state.values[*it] == DigitSet::only(digit);
            let mut others = (0..self.letters()).filter(|it| !unknown.contains(it));
            others.find(|it| self.is_exclusive(*it) && holds(it)).map(|it| (digit, it))
        };
        let holders = grounds.taken.iter().filter_map(holder).collect_vec();
        if !holders.is_empty() {
            let mut premises = Vec::new();
            for &(digit, holder) in &holders {
                premises.push(Premise::Fact(self.subject(holder), vec![digit.value()]));
                let avoiding = unknown.iter().filter(|&&it| self.is_exclusive(it));
                premises
                    .extend(avoiding.map(|&it| Premise::Differ(vec![letter(it), letter(holder)])));
            }

            let text = taken(holders.iter().map(|it| (it.0, self.name(it.1))));
            clauses.push(Clause { text, premises });
        }

        if grounds.differing.len() > 1 {
            let letters = grounds.differing.iter().map(|&it| letter(it)).collect();
            clauses.push(letters_differ(self.puzzle, letters));
        }
        clauses
    }
}
