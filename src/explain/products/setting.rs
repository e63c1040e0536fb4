//! What is known before the first step.

use itertools::Itertools;

use super::rows::{self, Rows};
use super::rule::{self, Rule};
use super::statement::{self, Statement, letters};
use super::view::View;
use crate::digit::DigitSet;
use crate::model::Model;
use crate::puzzle::{Letter, Puzzle, Symbol};

/// More letters and blanks than this are left to search.
const MOST_LETTERS: usize = 100;

pub(super) struct Setting<'a> {
    pub puzzle: &'a Puzzle,
    pub base: u32,
    pub statements: Vec<Statement>,
    pub rows: Rows,
    pub rules: Vec<Rule>,
    /// For each letter, the places of the rules that look at it.
    pub watchers: Vec<Vec<usize>>,
    /// What the rules and the hints leave each letter, leading zeros apart.
    pub given: Vec<DigitSet>,
    /// Whether each letter starts a word that may not start with 0.
    pub leads: Vec<bool>,
    /// The letters that have different digits.
    pub exclusive: Vec<Letter>,
}

impl<'a> Setting<'a> {
    /// `None` for a plain sum, and for what this kind of reasoning cannot take.
    pub fn new(puzzle: &'a Puzzle, model: &Model) -> Option<Setting<'a>> {
        let is_beyond = puzzle.names().len() > MOST_LETTERS || !model.is_distinct();
        if is_beyond || model.lacks_digits() || puzzle.as_sum().is_some() {
            return None;
        }

        let mut statements = statement::read(puzzle)?;
        let rows = rows::recognise(&statements);
        statements.extend(rows.addition.clone());

        let rules = rule::all(&statements);
        let watchers = |letter| rules.iter().positions(|it| it.letters.contains(&letter)).collect();

        let mut leads = vec![false; puzzle.names().len()];
        for word in puzzle.words().filter(|it| !puzzle.rules().leading_zero.allows(it.len())) {
            if let Symbol::Letter(first) = word[0] {
                leads[first.index()] = true;
            }
        }

        Some(Setting {
            puzzle,
            base: model.base,
            watchers: model.letters().map(watchers).collect(),
            given: given(puzzle)?,
            exclusive: model.letters().filter(|it| model.unknowns[it.index()].exclusive).collect(),
            statements,
            rows,
            rules,
            leads,
        })
    }

    pub fn letters(&self) -> impl Iterator<Item = Letter> + use<> {
        Letter::all(self.given.len())
    }

    /// `known` without leading zeros and digits that are taken.
    pub fn view(&self, known: &[DigitSet]) -> View {
        let mut digits = known.to_vec();
        for (digits, _) in digits.iter_mut().zip(&self.leads).filter(|it| *it.1) {
            *digits = *digits - DigitSet::ZERO;
        }

        for taker in self.exclusive.iter().filter(|it| known[it.index()].len() == 1) {
            for other in self.exclusive.iter().filter(|&other| other != taker) {
                digits[other.index()] = digits[other.index()] - known[taker.index()];
            }
        }
        View { base: self.base, digits, differ: self.exclusive.clone() }
    }

    /// The letters of the words that are multiplied, word by word.
    pub fn factors(&self) -> impl Iterator<Item = Vec<Letter>> {
        let terms = self.statements.iter().flat_map(|it| it.sides.iter().flatten());
        terms.filter(|term| term.len() > 1).flatten().map(|word| letters(word).collect())
    }

    /// The same letters, each once.
    pub fn multiplied(&self) -> Vec<Letter> {
        self.factors().flatten().unique().collect()
    }
}

fn given(puzzle: &Puzzle) -> Option<Vec<DigitSet>> {
    let rules = puzzle.rules();
    let allowed = |blank| if blank { rules.wildcard_digits() } else { rules.letter_digits() };
    let mut given = puzzle.names().iter().map(|name| allowed(name.is_wildcard())).collect_vec();

    for hint in &rules.assign {
        given[puzzle.letter(hint.name).ok()?.index()] = DigitSet::only(hint.digit);
    }
    Some(given)
}
