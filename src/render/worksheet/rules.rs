//! The rules in a pupil's words.

use itertools::Itertools;

use super::figure::Figure;
use crate::digit::DigitSet;
use crate::puzzle::Puzzle;
use crate::rules::{DigitUse, LeadingZero, Rules};

/// Notation that school does not teach in this form, as a puzzle's text has it.
const NOTATION: [(&str, &str); 5] = [
    ("^", "^ means “to the power of”."),
    ("//", "// means divide, and round down."),
    ("%", "% means the remainder after dividing."),
    ("!", "! multiplies all the numbers down to 1: 4! is 4 × 3 × 2 × 1, and 0! is 1."),
    ("'", "A number between ' marks is in base 10."),
];

/// What is said once at the top, and what is said by each puzzle.
pub struct Stated {
    pub shared: Vec<String>,
    pub own: Vec<Vec<String>>,
}

/// A topic is stated once if all the puzzles that it concerns agree on it.
pub fn stated<'a>(puzzles: impl Iterator<Item = (&'a Puzzle, &'a Figure)>) -> Stated {
    let all = puzzles.map(|(puzzle, figure)| topics(puzzle, figure)).collect_vec();
    let mut stated = Stated { shared: Vec::new(), own: vec![Vec::new(); all.len()] };

    for topic in 0..all.first().map_or(0, Vec::len) {
        let sentences = all.iter().map(|topics| &topics[topic]);
        if sentences.clone().flatten().all_equal() {
            stated.shared.extend(sentences.flatten().next().cloned());
        } else {
            stated.own.iter_mut().zip(sentences).for_each(|(own, it)| own.extend(it.clone()));
        }
    }

    for sentences in stated.own.iter_mut().chain([&mut stated.shared]) {
        sentences.retain(|sentence| !sentence.is_empty());
    }
    stated
}

/// A sentence for each topic that concerns the puzzle. It is empty if it goes without saying.
fn topics(puzzle: &Puzzle, figure: &Figure) -> Vec<Option<String>> {
    let rules = puzzle.rules();
    let has_letters = puzzle.names().iter().any(|name| !name.is_wildcard());
    let has_blanks = puzzle.names().iter().any(|name| name.is_wildcard());
    let has_numbered = figure.unknowns().any(|blank| figure.number(blank).is_some());
    let has_printed = figure.rows.iter().flatten().any(|cell| cell.is_printed_digit());
    let has_given = puzzle.given_digits().iter().any(Option::is_some);

    let say = |applies: bool, sentence: &str| applies.then(|| sentence.to_owned());
    let unusual = |holds: bool, sentence: &str| say(has_letters, if holds { sentence } else { "" });
    let only = |takers: &str, digits: Option<DigitSet>| {
        digits.map(|digits| format!("{takers} can only be {}.", listed(digits))).unwrap_or_default()
    };

    let mut topics = vec![
        Some(base(rules)),
        say(has_letters, "The same letter always stands for the same digit."),
        say(has_letters, sharing(rules.digit_use)),
        say(has_letters, &only("A letter", rules.digits)),
        unusual(rules.case_sensitive, "A small letter and its capital are different letters."),
        unusual(rules.digit_symbols, "A figure in the corner of a box is a letter like any other."),
        say(has_blanks, "A box with no letter may repeat a digit that is used elsewhere."),
        say(has_blanks, &only("A box with no letter", rules.blank_digits)),
        say(has_numbered, "Boxes with the same # number hold the same digit."),
        Some(zeros(rules.leading_zero).to_owned()),
        say(
            has_letters && has_printed,
            "A digit printed without a box is still free for a letter.",
        ),
        say(has_printed && rules.base > 10, &printed_numbers(rules.base)),
        say(has_given, "A box that is already filled in is given to help you."),
    ];
    let text = puzzle.text().replace("!=", "≠");
    topics.extend(NOTATION.map(|(sign, meaning)| {
        // The text of a drawn puzzle is not what the pupil sees.
        say(puzzle.drawing.is_none() && text.contains(sign), meaning)
    }));
    topics
}

fn base(rules: &Rules) -> String {
    let last = rules.base - 1;
    match rules.base {
        10 => String::new(),
        base @ ..10 => {
            format!("Work in base {base}: the digits are 0 to {last}, and you carry at {base}.")
        }
        base => format!(
            "Work in base {base}: each box holds one of 0 to {last}, and you carry at {base}."
        ),
    }
}

/// Above base 10, the digit ten in a box would otherwise look like a printed `10`.
fn printed_numbers(base: u32) -> String {
    format!("Each figure printed without a box is a digit of its own, so 10 there is worth {base}.")
}

fn sharing(digit_use: DigitUse) -> &'static str {
    match digit_use {
        DigitUse::Distinct => "Different letters stand for different digits.",
        DigitUse::Any => "Different letters may stand for the same digit.",
        DigitUse::Balanced => "Share the digits evenly: none has two more letters than another.",
    }
}

fn zeros(rule: LeadingZero) -> &'static str {
    match rule {
        LeadingZero::Single => "A number of two or more digits never starts with 0.",
        LeadingZero::Never => "No number starts with 0, or is 0.",
        LeadingZero::Always => "A number may start with 0.",
    }
}

/// "1 to 9", or "2, 3, 5 or 7".
fn listed(digits: DigitSet) -> String {
    let lowest = digits.lowest();
    let highest = digits.highest();
    match digits.len() {
        1 => lowest.to_string(),
        3.. if digits == DigitSet::between(lowest.value(), highest.value()) => {
            format!("{lowest} to {highest}")
        }
        length => format!("{} or {highest}", digits.iter().take(length - 1).join(", ")),
    }
}
