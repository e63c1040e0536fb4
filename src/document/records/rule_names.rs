//! Which fields are rules, and which may have been meant as rules, by their name and their value.

use crate::document::base;
use crate::rules::Rules;

/// The rules, as this program writes them.
pub(super) const RULES: [&str; 8] = [
    "base",
    "leading_zero",
    "digit_use",
    "digits",
    "assign",
    "case_sensitive",
    "digit_symbols",
    BLANK_DIGITS,
];
/// The one rule that is written only when it is set.
pub(super) const BLANK_DIGITS: &str = "blank_digits";

/// What a field holds if it is a rule.
#[derive(Clone, Copy)]
enum Holds {
    Base,
    /// Yes or no, and which of them the usual rules say.
    Switch(bool),
    /// Letters with their digits.
    Givens,
    /// Digits to choose from.
    Digits,
    /// Any rules, in any notation.
    Anything,
}

/// Words for a rule, or for a set of them, in other programs and in people's tables.
const RULE_WORDS: [(&str, Holds); 6] = [
    ("base radix", Holds::Base),
    ("distinct different alldiff alldifferent insensitive", Holds::Switch(true)),
    (
        "leading zero zeros zeroes sensitive duplicates repeats repeated repetition reuse",
        Holds::Switch(false),
    ),
    ("assign assignment assignments given givens fixed", Holds::Givens),
    ("digits", Holds::Digits),
    ("rule rules options constraint constraints condition conditions", Holds::Anything),
];
/// Names whose words are rules only together: `unique` alone speaks of the solution.
const RULE_PHRASES: [(&str, Holds); 5] = [
    ("uniquedigits", Holds::Switch(true)),
    ("uniqueletters", Holds::Switch(true)),
    ("allowduplicate", Holds::Switch(false)),
    ("allowrepeat", Holds::Switch(false)),
    ("duplicatedigits", Holds::Switch(false)),
];
/// Words that leave the sense of a rule's name as it is, and words that turn it round.
const FILLERS: &str = "all allow allowed are case digit duplicate is letters repeat unique use";
const NEGATIONS: &str = "no non not forbid forbidden disallow exclude excluded";
/// Ordinary words that are one slip away from a rule.
const UNRELATED: [&str; 5] = ["case", "ease", "based", "roles", "ruler"];
/// The letters in a name from which two slips leave it recognisable.
const LONG_NAME: usize = 8;

/// The name without case and separators.
fn squeezed(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// The rule that `name` is, however its words are joined: `leadingZero`, `Leading zero`.
pub(super) fn rule(name: &str) -> Option<&'static str> {
    let name = squeezed(name);
    RULES.into_iter().find(|rule| rule.chars().filter(|&c| c != '_').eq(name.chars()))
}

/// Whether a value says that there is nothing: `[]`, `{}`, `-` or `none`.
pub(super) fn is_nothing(value: &str) -> bool {
    matches!(&*squeezed(value), "" | "none" | "null" | "na")
}

/// A yes or a no.
pub(super) fn switch(value: &str) -> Option<bool> {
    match &*value.to_lowercase() {
        "true" | "yes" | "1" => Some(true),
        "false" | "no" | "0" => Some(false),
        _ => None,
    }
}

/// Whether the name suggests a rule, and the value would then change the puzzle.
pub(super) fn may_be_rule(name: &str, value: &str) -> bool {
    let words = words(name);
    let words = words.split_whitespace();
    let meaning = |word| RULE_WORDS.iter().find(|row| is_among(word, row.0)).map(|row| row.1);
    let phrase = RULE_PHRASES.iter().find(|row| row.0 == squeezed(name)).map(|row| row.1);

    // With a word such as `url` or `author`, only a value that is plainly a rule's counts.
    let is_known =
        |word| meaning(word).is_some() || is_among(word, FILLERS) || is_among(word, NEGATIONS);
    let only_rule_words = words.clone().all(is_known);
    let negated = words.clone().any(|word| is_among(word, NEGATIONS));

    let fits = |holds| {
        let is_number = value.parse::<f64>().is_ok();
        let has_digit = value.contains(|c: char| c.is_ascii_digit());
        match holds {
            Holds::Base => base::named_in(&format!("base {value}")).is_some_and(|base| {
                base != Rules::default().base && Rules::in_base(base).validate().is_ok()
            }),
            Holds::Switch(usual) => match switch(value.strip_suffix(".0").unwrap_or(value)) {
                Some(on) => !only_rule_words || (on != negated) != usual,
                None => only_rule_words && !is_number,
            },
            Holds::Givens => {
                has_digit && (has_lone_letter(value) || value.contains(['=', '[', '{']))
            }
            Holds::Digits => only_rule_words && has_digit && (negated || !is_number),
            Holds::Anything => !is_number,
        }
    };
    let mut meanings = words.clone().filter_map(meaning).chain(phrase);
    let is_slip = misspelt(name).is_some_and(|rule| rule != "base" || fits(Holds::Base));
    (is_slip || meanings.any(fits)) && !is_nothing(value)
}

/// The rule that `name` is a slip away from.
fn misspelt(name: &str) -> Option<&'static str> {
    let whole = squeezed(name);
    let is_near = |rule: &&str| {
        let rule = squeezed(rule);
        let slips = if rule.len() >= LONG_NAME { 2 } else { 1 };
        whole.len().abs_diff(rule.len()) <= slips && strsim::osa_distance(&whole, &rule) <= slips
    };
    RULES.into_iter().chain(["rules"]).find(is_near).filter(|_| !UNRELATED.contains(&&*whole))
}

fn has_lone_letter(value: &str) -> bool {
    value.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().count() == 1)
}

/// The words of a name in small letters, with spaces between them.
fn words(name: &str) -> String {
    let mut words = String::new();
    let mut after_small = false;
    for c in name.chars() {
        if !c.is_alphabetic() || (after_small && c.is_uppercase()) {
            words.push(' ');
        }
        words.extend(c.to_lowercase().filter(|c| c.is_alphabetic()));
        after_small = c.is_lowercase();
    }
    words
}
