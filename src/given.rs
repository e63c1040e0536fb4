//! The digits that a puzzle tells its solver, by a rule or by a statement such as `D = 5`.

use itertools::Itertools;

use crate::digit::Digit;
use crate::puzzle::{Item, Letter, Puzzle, Relation, Symbol};

impl Puzzle {
    /// The program of each equation or condition, in the order of the text.
    pub(crate) fn statements(&self) -> impl Iterator<Item = &[Item]> {
        let ends =
            |item: &Item| matches!(item, Item::Assert | Item::Compare { chained: false, .. });
        self.program.split_inclusive(ends)
    }

    /// For each of the statements, the digit that it gives if it does no more than that.
    pub(crate) fn stated_digits(&self) -> impl Iterator<Item = Option<(Letter, Digit)>> {
        self.statements().map(|statement| {
            let &[Item::Word(a), Item::Word(b), Item::Compare { relation: Relation::Equal, .. }] =
                statement
            else {
                return None;
            };

            match (self.slice(a), self.slice(b)) {
                (&[Symbol::Letter(letter)], &[Symbol::Digit(digit)])
                | (&[Symbol::Digit(digit)], &[Symbol::Letter(letter)]) => Some((letter, digit)),
                _ => None,
            }
        })
    }

    /// The letters that are stated to have a digit, and are in no other kind of statement.
    pub(crate) fn stray_letters(&self) -> Vec<Letter> {
        let stated = self.stated_digits().flatten().map(|(letter, _)| letter).counts();
        if stated.is_empty() {
            return Vec::new();
        }

        let mut uses = vec![0; self.names.len()];
        for symbol in &self.symbols {
            if let Symbol::Letter(letter) = symbol {
                uses[letter.index()] += 1;
            }
        }
        Letter::all(uses.len()).filter(|it| stated.get(it) == Some(&uses[it.index()])).collect()
    }

    /// The statements of `text`, less those that only give a digit to a letter of the others. `text`
    /// is the puzzle's own, with anything in the place of its letters.
    pub(crate) fn without_hints<'a>(&self, text: &'a str) -> Vec<&'a str> {
        let stray = self.stray_letters();
        let statements = text.split("; ").zip(self.stated_digits());
        let kept = statements.filter(|it| it.1.is_none_or(|(letter, _)| stray.contains(&letter)));
        kept.map(|it| it.0).collect()
    }

    /// Each letter's digit, if a rule or a statement gives it.
    pub(crate) fn given_digits(&self) -> Vec<Option<Digit>> {
        let assigned = self.rules.assign.iter();
        let assigned = assigned.filter_map(|it| Some((self.letter(it.name).ok()?, it.digit)));

        let mut digits = vec![None; self.names.len()];
        for (letter, digit) in assigned.chain(self.stated_digits().flatten()) {
            digits[letter.index()] = Some(digit);
        }
        digits
    }
}
