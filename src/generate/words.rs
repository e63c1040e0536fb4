//! Word lists, as people save them.

use std::collections::{HashMap, HashSet};
use std::io::Read;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::numbers::Language;
use crate::document::{Lines, misleading_letter, plain, trim};
use crate::error::{Error, Result};
use crate::limits;
use crate::parse::{is_shape, is_symbol};
use crate::rules::Rules;

/// What stands between the words of a list.
const SEPARATORS: &str = " ,;|\t\"[]";
/// How many of the skipped words are kept, to show the user what kind they are.
const SKIPPED_KEPT: usize = 5;
/// How much of a word an error shows.
const SHOWN_LETTERS: usize = 30;

/// Different words, in the order and spelling in which they were first given.
#[derive(Clone, Debug, Default)]
pub struct WordList {
    /// Each word, with its value if it is a number's name.
    pub(super) words: Vec<(String, Option<u64>)>,
    seen: HashSet<String>,
    /// The spelling in small letters of words that were given again, by their folded form.
    small: HashMap<String, String>,
    skipped: Vec<(usize, String)>,
    skipped_count: usize,
}

impl WordList {
    /// Reads words that are separated by line ends, spaces, commas or semicolons. `#` starts a comment.
    ///
    /// A list with letters of two scripts that look alike is an error.
    pub fn read(input: impl Read, rules: &Rules) -> Result<WordList> {
        WordList::from_lines(input, |list, number, line| {
            for token in tokens(line, SEPARATORS) {
                if is_word(token, rules) {
                    list.add(token, None, rules);
                } else {
                    list.skip(number, token);
                }
            }
            Ok(())
        })
    }

    /// Reads a name and a value from each line, in either order. Spaces and hyphens in a name go.
    ///
    /// A line without a value, such as a header, is skipped. One with a further column is an
    /// error, because nothing says which column holds the name.
    pub fn read_numbers(input: impl Read, rules: &Rules) -> Result<WordList> {
        WordList::from_lines(input, |list, number, line| {
            match number_name(line) {
                Named::Number(name, value) if is_word(&name, rules) => {
                    list.add(&name, Some(value), rules)
                }
                Named::Number(..) | Named::Nothing => list.skip(number, trim(line)),
                Named::Unclear => {
                    return Err(Error::Invalid(format!(
                        "line {number} has more than a name and a value; keep only those two columns, as in `drei,3`"
                    )));
                }
            }
            Ok(())
        })
    }

    /// The English names of the numbers from zero to `most`, which is below a million.
    pub fn english_numbers(most: u64) -> Result<WordList> {
        WordList::numbers(Language::English, most)
    }

    /// The names of the numbers from zero to `most`, which is below a million.
    pub fn numbers(language: Language, most: u64) -> Result<WordList> {
        let named = |value| Some((language.name(value)?, Some(value)));
        // From the top, so that a number with no name is met at once.
        let words: Option<Vec<_>> = (0..=most).rev().map(named).collect();
        let mut words =
            words.ok_or_else(|| Error::Limit("the built-in number names end at 999999".into()))?;

        words.reverse();
        Ok(WordList { words, ..WordList::default() })
    }

    /// The list without names and acronyms: the words that it has only with a capital.
    pub fn without_capitalised(mut self, rules: &Rules) -> Result<WordList> {
        self.words.retain_mut(|(word, _)| {
            if let Some(small) = self.small.remove(&folded(word, rules)) {
                *word = small;
            }
            !has_capital(word)
        });

        if self.words.is_empty() {
            return Err(Error::Invalid("every word of the list has a capital".into()));
        }
        Ok(self)
    }

    /// The first few things that were passed over because they are not words, with their lines.
    pub fn skipped(&self) -> &[(usize, String)] {
        &self.skipped
    }

    /// How many things were passed over in all.
    pub fn skipped_count(&self) -> usize {
        self.skipped_count
    }

    fn from_lines(
        input: impl Read,
        mut read: impl FnMut(&mut WordList, usize, &str) -> Result<()>,
    ) -> Result<WordList> {
        let mut lines = Lines::new(input);
        let mut list = WordList::default();
        while let Some((number, line)) = lines.next_line()? {
            // A tab stays, because it ends a column where a space does not.
            let line = line.nfc().map(|c| if c == '\t' { c } else { plain(c) });
            let line: String = line.take_while(|&c| c != '#').collect();
            if tokens(&line, SEPARATORS).next().is_some() {
                read(&mut list, number, &line)?;
            }
        }

        if list.words.is_empty() {
            return Err(Error::Invalid("the list has no words".into()));
        }
        check_letters(&list.words)?;
        Ok(list)
    }

    fn skip(&mut self, line: usize, text: &str) {
        self.skipped_count += 1;
        if self.skipped.len() < SKIPPED_KEPT {
            self.skipped.push((line, text.to_owned()));
        }
    }

    fn add(&mut self, word: &str, value: Option<u64>, rules: &Rules) {
        if self.seen.insert(folded(word, rules)) {
            self.words.push((word.to_owned(), value));
        } else if !has_capital(word) {
            self.small.insert(folded(word, rules), word.to_owned());
        }
    }
}

fn has_capital(word: &str) -> bool {
    word.chars().any(char::is_uppercase)
}

/// Refuses words whose puzzles would look like other puzzles.
pub(super) fn check_letters(words: &[(String, Option<u64>)]) -> Result<()> {
    let mut texts = words.iter().map(|word| &word.0);
    if texts.clone().all(|text| text.is_ascii()) {
        return Ok(());
    }

    let found = misleading_letter(texts.clone().flat_map(|text| text.chars()));
    found.map_or(Ok(()), |(letter, message)| {
        let word = texts.find(|text| text.contains(letter)).map_or("", String::as_str);
        Err(Error::Invalid(format!("in the word `{word:.SHOWN_LETTERS$}`, {message}")))
    })
}

/// The parts of `text` between `separators`, without quotes and full stops.
fn tokens<'a>(text: &'a str, separators: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(move |c| separators.contains(c))
        .map(|token| trim(token).trim_matches('\'').trim_end_matches('.'))
        .filter(|token| !token.is_empty())
}

/// What a line of a numbers file holds.
enum Named {
    Number(String, u64),
    /// No whole number from zero up, or no name.
    Nothing,
    Unclear,
}

fn number_name(line: &str) -> Named {
    // Columns that are lined up with spaces have more than one between them.
    let columns = tokens(line, ",;|\t=:").flat_map(|column| column.split("  "));
    let mut names = Vec::new();
    let mut values = Vec::new();
    for column in columns {
        let parts = tokens(column, " \"[]").filter(|part| *part != "-").collect_vec();
        if parts.iter().any(|part| part.parse::<i64>().is_ok_and(i64::is_negative)) {
            return Named::Nothing;
        }

        let pieces = parts.iter().flat_map(|part| tokens(part, "-'"));
        for (is_value, run) in &pieces.chunk_by(|piece| piece.parse::<u64>().is_ok()) {
            if is_value {
                values.extend(run.filter_map(|piece| piece.parse::<u64>().ok()));
            } else {
                names.push(run.collect::<String>());
            }
        }
    }

    match (&names[..], &values[..]) {
        ([], _) | (_, []) => Named::Nothing,
        ([name], &[value]) => Named::Number(name.clone(), value),
        _ => Named::Unclear,
    }
}

pub(super) fn is_word(token: &str, rules: &Rules) -> bool {
    let is_letter = |c: char| {
        is_symbol(c) && !is_shape(c) && c != '?' && (rules.digit_symbols || !c.is_ascii_digit())
    };
    (1..=limits::WORD_LENGTH).contains(&token.chars().count()) && token.chars().all(is_letter)
}

pub(super) fn folded(word: &str, rules: &Rules) -> String {
    word.chars().map(|c| rules.fold(c)).collect()
}
