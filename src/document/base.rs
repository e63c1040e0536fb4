//! A number base that a label or a title names.

use itertools::Itertools;

use super::typography::plain;

const NUMBERS: [&str; 21] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
];
const NAMES: [(&str, u32); 7] = [
    ("binary", 2),
    ("ternary", 3),
    ("octal", 8),
    ("decimal", 10),
    ("duodecimal", 12),
    ("hex", 16),
    ("hexadecimal", 16),
];

/// The base in `Base 8`, `(base-8)`, `radix eight` or `Octal sums`.
pub(super) fn named_in(text: &str) -> Option<u32> {
    let text = text.chars().map(plain).collect::<String>().to_lowercase();
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());

    let numbered = words.clone().chain([""]).tuple_windows().find_map(|(word, next)| {
        let attached = word.strip_prefix("base").or(word.strip_prefix("radix"))?;
        number(if attached.is_empty() { next } else { attached })
    });
    let by_name = |word| NAMES.iter().find(|entry| entry.0 == word).map(|entry| entry.1);
    numbered.or_else(|| words.clone().find_map(by_name))
}

fn number(word: &str) -> Option<u32> {
    word.parse()
        .ok()
        .or_else(|| (0..).zip(NUMBERS).find(|entry| entry.1 == word).map(|entry| entry.0))
}
