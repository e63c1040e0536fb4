//! Lines that stand alone: an equation, a title, or the one line of an argument.

use std::collections::VecDeque;

use itertools::Itertools;

use super::decoration::without_full_stop;
use super::entry::Entry;
use super::line::{Kind, Line};
use super::source::Source;
use super::typography::{has_capital, has_small, is_relation, offset, plain};
use crate::error::{Error, Result};
use crate::parse::is_symbol;

/// Words that say what to do with their neighbours, and so are not to be added to them.
const SPOKEN_SIGNS: [&str; 6] = ["x", "х", "plus", "minus", "times", "equals"];

/// Reads a line of a file.
pub(super) fn read(line: Line, entries: &mut VecDeque<Entry>) {
    entries.extend(label(&line));

    let mistyped = line.kind == Kind::Row && (line.first_sign().is_some() || line.is_open());
    let entry = match line.kind {
        Kind::Rule(_) | Kind::Signs => return,
        Kind::Equation if line.plain.starts_with("- ") => Entry::Fault(line.fault(
            "this dash may start a list item or be a minus sign; remove it, or the space after it",
        )),
        Kind::Equation | Kind::Expression => Entry::Puzzle(line.source),
        // The header of a table with one column.
        Kind::Row if line.plain.eq_ignore_ascii_case("puzzle") => return,
        Kind::Row if mistyped || line.plain.contains('*') => Entry::Puzzle(line.source),
        _ if is_sum_without_signs(&line) => Entry::Fault(line.fault(
            "expected `+` and `=` between these words; if they are a title, start the line with `#`",
        )),
        Kind::Row | Kind::Text => title(&line),
    };
    entries.push_back(entry);
}

/// Reads the one line that was given as the puzzle.
pub(super) fn read_argument(line: Line, entries: &mut VecDeque<Entry>) {
    entries.extend(label(&line));

    let sum = bare_words(line.source.text()).map(|words| sum(&line.source, &words));
    entries.push_back(sum.unwrap_or(Entry::Puzzle(line.source)));
}

pub(super) fn title(line: &Line) -> Entry {
    Entry::Skipped { line: line.source.line(), text: line.source.text().to_owned() }
}

/// The line's label, unless it was put to use.
pub(super) fn label(line: &Line) -> Option<Entry> {
    let text = line.label.clone().filter(|_| !line.source.has_own_base)?;
    Some(Entry::Skipped { line: line.source.line(), text })
}

/// The words of a text that has three or more, and nothing else.
fn bare_words(text: &str) -> Option<Vec<&str>> {
    let words = without_full_stop(text).split(|c| matches!(plain(c), ' ' | ','));
    let words = words.filter(|word| !word.is_empty()).collect_vec();
    let is_word = |word: &&str| word.chars().all(|c| is_symbol(plain(c)));
    (words.len() >= 3 && words.iter().all(is_word)).then_some(words)
}

/// Titles are mostly in mixed case. Sums are not, and end in their longest word.
fn is_sum_without_signs(line: &Line) -> bool {
    let text = &line.plain;
    let one_case = !has_small(text) || !has_capital(text);
    let length = |word: &&str| word.chars().count();
    let ends_longest =
        |words: Vec<&str>| words.last().map(length) >= words.iter().map(length).max();
    one_case
        && !text.contains(|c: char| c.is_ascii_digit())
        && bare_words(text).is_some_and(ends_longest)
}

/// The sum of all but the last of `words`, which are slices of `source`.
fn sum(source: &Source, words: &[&str]) -> Entry {
    let text = source.text();
    let capitals = words.iter().any(|word| has_capital(word) && !has_small(word));
    let is_sign = |word: &&&str| {
        let spoken = SPOKEN_SIGNS.contains(&&*word.to_lowercase());
        spoken || (capitals && has_small(word) && !has_capital(word))
    };
    if let Some(sign) = words[1..words.len() - 1].iter().find(is_sign) {
        return Entry::Fault(source.fault(
            offset(text, sign),
            "this may be a word to add or stand for a sign; write the signs, as in `A * B = C`",
        ));
    }

    let mut column = source.column();
    let mut passed = 0;
    let mut sum = Source::new("", source.line(), column);
    for (at, word) in words.iter().enumerate() {
        column += text[passed..offset(text, word)].chars().count();
        passed = offset(text, word);
        let glue = match at {
            0 => "",
            _ if at + 1 == words.len() => " = ",
            _ => " + ",
        };
        sum.join(glue, &Source::new(word, source.line(), column));
    }
    Entry::Puzzle(sum)
}

/// The text of a command's arguments, unless joining them would run an equation into something else.
pub(super) fn join_arguments(arguments: &[impl AsRef<str>]) -> Result<String> {
    let arguments = arguments.iter().map(AsRef::as_ref).collect_vec();
    let is_equation = |text: &str| {
        let mut sides = text.split(is_relation);
        let has_word = |side: Option<&str>| side.is_some_and(|side| side.contains(is_symbol));
        has_word(sides.next()) && has_word(sides.next_back())
    };
    let run_together = |&(left, right): &(&str, &str)| {
        let joined =
            left.trim_end().ends_with([';', '&']) || right.trim_start().starts_with([';', '&']);
        let touching = left.ends_with(is_symbol) && right.starts_with(is_symbol);
        let equations = [left, right].into_iter().filter(|text| is_equation(text)).count();
        !joined && (equations == 2 || (equations == 1 && touching))
    };

    match arguments.iter().copied().tuple_windows().find(run_together) {
        None => Ok(arguments.join(" ")),
        Some(_) => Err(Error::Invalid(
            "the arguments are joined into one puzzle, and one of them is a whole equation; write a system as \"A + B = C; C + D = E\", and give several puzzles with --file".into(),
        )),
    }
}
