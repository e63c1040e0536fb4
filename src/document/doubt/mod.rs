//! Text that the grammar accepts, but that a person may well have meant otherwise.
//!
//! Each doubt has a file, and names a spelling for both of its readings.

mod finding;
mod hopeless;
mod look_alike;
mod punctuation;
mod question;
mod remark;
mod size;
mod times;
mod working;

pub(super) use finding::Doubt;
pub(crate) use look_alike::misleading_letter;

use crate::error::SyntaxError;
use crate::function::without_names;
use crate::parse::{is_symbol, parse};
use crate::puzzle::Puzzle;
use crate::rules::Rules;

/// Looks at a text in plain notation, and at the puzzle that the grammar made of it.
type Check = fn(&str, &Puzzle) -> Option<Doubt>;

const CHECKS: [Check; 6] = [
    times::check,
    working::check,
    look_alike::check,
    remark::check,
    question::check,
    punctuation::check,
];

pub(super) fn find(text: &str, puzzle: &Puzzle) -> Option<Doubt> {
    let in_text = |text: &str| {
        let text = without_names(text);
        CHECKS.iter().find_map(|check| check(&text, puzzle))
    };

    // A puzzle shows each letter in one case, and what it shows must read back.
    in_text(text).or_else(|| {
        let shown = (puzzle.text() != text).then(|| in_text(puzzle.text()))??;
        Some(Doubt { at: 0, ..shown })
    })
}

/// The puzzle of a sum or product in which no stage has anything to take off or to doubt.
#[inline]
pub(super) fn parse_if_beyond(text: &str, rules: &Rules) -> Option<Puzzle> {
    const FOREIGN: u8 = 1;
    const OPERATOR: u8 = 2;
    const SMALL_X: u8 = 4;
    const CAPITAL: u8 = 8;
    const STAR: u8 = 16;

    // No branches, so that the loop is vectorised.
    let flags = |byte: u8| {
        let operator = (byte == b'+') | (byte == b'*');
        let known = byte.is_ascii_alphabetic() | operator | (byte == b' ') | (byte == b'=');
        (u8::from(!known) * FOREIGN)
            | (u8::from(operator) * OPERATOR)
            | (u8::from(byte == b'*') * STAR)
            | (u8::from(byte == b'x') * SMALL_X)
            | (u8::from(byte.is_ascii_uppercase()) * CAPITAL)
    };
    let seen = text.bytes().fold(0, |seen, byte| seen | flags(byte));

    let plain = seen & (FOREIGN | OPERATOR) == OPERATOR;
    let x_among_capitals = seen & (SMALL_X | CAPITAL) == SMALL_X | CAPITAL;
    let chained_product = seen & STAR != 0 && text.find('=') != text.rfind('=');
    if plain && !x_among_capitals && !chained_product { parse(text, rules).ok() } else { None }
}

/// What to add to a syntax error where a common notation is the likely cause.
pub(super) fn advice(error: &SyntaxError) -> &'static str {
    let SyntaxError { text, message, offset: at, .. } = error;
    if !message.starts_with("expected") {
        return "";
    }

    let after_operand = text[..*at].trim_end().ends_with(|c| is_symbol(c) || c == ')');
    match text[*at..].chars().next() {
        Some('.') => {
            "; write a product with `*`, digits directly after a decimal point, and a space after a list marker"
        }
        Some(':') => "; write a division with `/`",
        Some(',') => "; write numbers without separators, and `;` between equations",
        Some('#') => "; write a missing digit as `?`, and a comment as ` # words`",
        Some('_' | '*') => "; write a missing digit as `?`",
        Some(c) if after_operand && (c == '(' || is_symbol(c)) => {
            "; write times as `*`, and start a remark with `#`"
        }
        _ => "",
    }
}
