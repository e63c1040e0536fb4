//! How letters, blanks, words and statements are said.

use itertools::Itertools;

use super::rows::ordinal;
use super::setting::Setting;
use super::statement::{Number, Term, Word, letters, numeral, side_value, word_value};
use crate::digit::{Digit, DigitSet};
use crate::explain::speech::digit_is;
use crate::puzzle::{Letter, Symbol};

impl Setting<'_> {
    pub fn is_blank(&self, letter: Letter) -> bool {
        self.puzzle.names()[letter.index()].is_wildcard()
    }

    /// The first word that has this letter, and what it is called.
    fn home(&self, letter: Letter) -> (Word, String) {
        let symbol = Symbol::Letter(letter);
        if let Some(role) = self.rows.roles.iter().find(|role| role.0.contains(&symbol)) {
            return role.clone();
        }

        let word = self.puzzle.words().find(|word| word.contains(&symbol));
        let word = word.expect("each letter is in a word");
        let written = self.spell(word, &[]);
        let mut alike = Vec::new();
        for other in self.puzzle.words().filter(|other| self.spell(other, &[]) == written) {
            if !alike.contains(&other) {
                alike.push(other);
            }
        }
        match alike.iter().position(|&other| other == word).filter(|_| alike.len() > 1) {
            Some(at) => (word.to_vec(), format!("the {} {written}", ordinal(at))),
            None => (word.to_vec(), format!("the number {written}")),
        }
    }

    /// A letter as it is written, or a blank by its place.
    pub fn name(&self, letter: Letter) -> String {
        if !self.is_blank(letter) {
            return self.puzzle.names()[letter.index()].to_string();
        }

        let (word, role) = self.home(letter);
        match word.iter().position(|&symbol| symbol == Symbol::Letter(letter)).unwrap_or(0) {
            _ if word.len() == 1 => role,
            at if at + 1 == word.len() => format!("the last digit of {role}"),
            at => format!("the {} digit of {role}", ordinal(at)),
        }
    }

    /// A word, with the digits that `known` settles.
    pub fn spell(&self, word: &[Symbol], known: &[(Letter, DigitSet)]) -> String {
        let mut text = String::new();
        for symbol in word {
            match *symbol {
                Symbol::Digit(digit) => digit.push_numeral(&mut text),
                Symbol::Letter(letter) => {
                    match known.iter().find(|it| it.0 == letter).and_then(|it| it.1.single()) {
                        Some(digit) => digit.push_numeral(&mut text),
                        None => text.push_str(&self.puzzle.write(&[*symbol])),
                    }
                }
            }
        }
        text
    }

    pub fn side(&self, side: &[Term], known: &[(Letter, DigitSet)]) -> String {
        join(side, |word| self.spell(word, known))
    }

    /// What a word with blanks is called, if it has a part in a layout.
    pub fn role(&self, word: &Word) -> Option<&String> {
        let role = self.rows.roles.iter().find(|role| role.0 == *word)?;
        letters(word).any(|letter| self.is_blank(letter)).then_some(&role.1)
    }

    pub fn number(&self, value: Number) -> String {
        self.spell(&numeral(value, self.base), &[])
    }

    /// The puzzle with these digits, less the hints, which would only read `5 = 5`.
    pub fn filled(&self, digits: &[Digit]) -> String {
        self.puzzle.without_hints(&self.puzzle.fill(digits)).join("; ").replace(" * ", " × ")
    }

    /// `3000 × 4 = 12000`, or a number alone.
    pub fn worked(&self, side: &[Term], digit: &impl Fn(Letter) -> Digit) -> String {
        let working = join(side, |word| self.number(word_value(word, self.base, digit)));
        let result = self.number(side_value(side, self.base, digit));
        if working == result { result } else { format!("{working} = {result}") }
    }

    /// `AB × C = DE`, or `the first row (?? × 7 = ???)`.
    pub fn statement(&self, at: usize) -> String {
        let statement = &self.statements[at];
        let [left, right] = statement.sides.each_ref().map(|side| self.side(side, &[]));
        let written = format!("{left} {} {right}", statement.relation.sign());
        match self.rows.titles.iter().find(|title| title.0 == at) {
            Some((_, title)) => format!("{title} ({written})"),
            None => written,
        }
    }

    /// A clause for each fact. Known blanks of one word share theirs.
    pub fn clauses(&self, facts: &[(Letter, DigitSet)]) -> Vec<String> {
        let clause = |&(letter, digits): &(Letter, DigitSet)| {
            if self.is_blank(letter) && self.puzzle.rules().blank_digits == Some(digits) {
                return format!("every blank {}", digit_is(digits, self.base));
            }

            if let Some(digit) = digits.single() {
                if !self.is_blank(letter) {
                    return format!("{} = {digit}", self.name(letter));
                }

                let (word, role) = self.home(letter);
                let is_known =
                    |it: &Letter| facts.iter().any(|fact| fact.0 == *it && fact.1.len() == 1);
                if letters(&word).filter(is_known).count() > 1 {
                    let verb =
                        if letters(&word).all(|it| is_known(&it)) { "is" } else { "has the form" };
                    return format!("{role} {verb} {}", self.spell(&word, facts));
                }
            }

            format!("{} {}", self.name(letter), digit_is(digits, self.base))
        };
        facts.iter().map(clause).unique().collect()
    }
}

fn join(side: &[Term], write: impl Fn(&Word) -> String) -> String {
    side.iter().map(|term| term.iter().map(&write).join(" × ")).join(" + ")
}
