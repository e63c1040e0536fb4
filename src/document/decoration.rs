//! What surrounds a puzzle on its line. Only what cannot be part of the puzzle is taken off; the
//! rest stays for the grammar to read or refuse.

use super::comment::without_comment;
use super::typography::{is_cross, is_operator, is_relation, plain, trim};
use crate::parse::is_symbol;

/// Quotes, markers and labels can each be inside any other, but never deeply.
const LAYERS: usize = 4;

/// A line, taken apart.
pub(super) struct Decorated<'a> {
    /// The words before a colon.
    pub label: Option<&'a str>,
    /// Whether there was a list marker.
    pub marked: bool,
    pub body: &'a str,
    /// One `;` or `,` at the end, which may be an empty cell or lead on to the next line.
    pub separator: Option<char>,
}

/// Takes off a comment, empty cells, quotes, a list marker, a label and an equation's full stop.
pub(super) fn undecorate(line: &str) -> Decorated<'_> {
    let mut text = trim(without_comment(line));
    let separator = lone_separator(text);
    let mut label = None;
    let mut marked = false;

    for _ in 0..LAYERS {
        text = without_empty_cells(text);
        if text.contains(is_relation) {
            text = without_full_stop(text);
        }
        if let Some(rest) = after_marker(text) {
            marked = true;
            text = rest;
        }
        text = unquoted(text);
        if label.is_none()
            && let Some((before, after)) = split_label(text)
        {
            label = Some(before);
            text = after;
        }
    }
    Decorated { label, marked, body: text, separator }
}

pub(super) fn without_full_stop(text: &str) -> &str {
    text.strip_suffix(|c| plain(c) == '.').filter(|rest| !rest.ends_with('.')).unwrap_or(text)
}

fn is_separator(c: char) -> bool {
    matches!(plain(c), ',' | ';')
}

fn lone_separator(text: &str) -> Option<char> {
    let rest = trim(text.strip_suffix(is_separator)?);
    let in_cells = rest.ends_with(|c| is_separator(c) || plain(c) == '"');
    text.chars().next_back().map(plain).filter(|_| !in_cells)
}

fn without_empty_cells(text: &str) -> &str {
    let is_filler = |c| is_separator(c) || matches!(plain(c), '"' | ' ' | '|');
    let text = trim(text).trim_end_matches(is_filler);

    // A spreadsheet puts no space after its separator, so this one joins two equations.
    if text.starts_with("; ") { text } else { text.trim_start_matches(is_filler) }
}

/// Whether `text` can do without what stood before it. `TO = I` cannot, so in `96: TO = I` the
/// colon divides.
fn stands_alone(text: &str) -> bool {
    let compares = |c| is_relation(c) && plain(c) != '=';
    let computes = |c| is_operator(c) || compares(c) || "²³[".contains(c);
    text.contains(computes) || text.split_whitespace().skip(1).any(is_cross)
}

/// `AB : C`, `AB:C` and `AB: C` are more likely divisions, which the grammar will point out.
fn split_label(text: &str) -> Option<(&str, &str)> {
    let (before, after) = text.split_once(|c| plain(c) == ':')?;
    let wordy = before.chars().all(|c| is_symbol(c) || c == ' ') && !before.ends_with(' ');
    let operand = before.chars().all(char::is_uppercase) || !before.contains(char::is_alphabetic);
    let set_apart = after.starts_with(' ') || !text[before.len()..].starts_with(':');
    let caseless = !before.contains(|c: char| c.is_lowercase() || c.is_uppercase());

    let equation = after.contains(is_relation) && stands_alone(after);
    (wordy && !operand && (set_apart || caseless) && equation).then_some((before, after))
}

/// Takes off single quotes around the whole text, or a spreadsheet's mark that a cell is text.
fn unquoted(text: &str) -> &str {
    let is_quote = |c| plain(c) == '\'';
    match text
        .strip_prefix(is_quote)
        .filter(|rest| !rest.starts_with(|c: char| plain(c).is_ascii_digit()))
    {
        Some(rest) if rest.matches(is_quote).count() % 2 == 1 => {
            rest.strip_suffix(is_quote).unwrap_or(text)
        }
        Some(rest) => rest,
        None => text,
    }
}

/// Something shaped like `1.`, `1)`, `(1)`, `a)` or `1:` at the start of a text.
struct Marker<'a> {
    opened: bool,
    numbered: bool,
    close: char,
    rest: &'a str,
}

impl Marker<'_> {
    fn at(text: &str) -> Option<Marker<'_>> {
        let inside = text.strip_prefix(|c| plain(c) == '(');
        let start = inside.unwrap_or(text);
        let after_number = start.trim_start_matches(|c: char| plain(c).is_ascii_digit());
        let numbered = after_number.len() < start.len();
        let after =
            if numbered { after_number } else { start.strip_prefix(char::is_alphabetic)? };

        let close = after.chars().next()?;
        let closes = match plain(close) {
            ')' => true,
            '.' => inside.is_none(),
            ':' => inside.is_none() && numbered,
            _ => inside.is_none() && close == '、',
        };
        let rest = &after[close.len_utf8()..];
        closes.then_some(Marker { opened: inside.is_some(), numbered, close, rest })
    }

    /// Whether this is no operand, as it is in `A.BC`, `(A)(B + C)`, `96:TO` and `7)ABC`.
    fn is_sure(&self) -> bool {
        let body = trim(self.rest);
        let Some(first) = body.chars().next().map(plain) else { return false };
        let equation = body.contains(is_relation);
        let whole = equation && stands_alone(body);

        // Full-width punctuation brings its own space, and a lone `)` is nothing in an equation.
        let unspaced = (self.numbered && !self.close.is_ascii() && !first.is_ascii_digit())
            || (plain(self.close) == ')' && !self.opened);
        let set_apart = self.rest.starts_with(char::is_whitespace) || (unspaced && whole);
        let multiplies = body.split_whitespace().next() == Some("x");

        set_apart
            && match plain(self.close) {
                ')' if self.opened => {
                    (is_symbol(first) || first == '"') && !multiplies && (whole || !equation)
                }
                ':' => whole,
                _ => true,
            }
    }
}

/// Whether `text` is a list marker and nothing more.
pub(super) fn is_marker(text: &str) -> bool {
    Marker::at(text).is_some_and(|marker| marker.rest.is_empty())
}

fn after_marker(text: &str) -> Option<&str> {
    // Without an equation after it, a star or a dot is times in a layout.
    let after_bullet = text.strip_prefix(['•', '◦', '▪', '‣']).or(text.strip_prefix("* "));
    after_bullet
        .filter(|rest| rest.contains(is_relation))
        .or_else(|| Marker::at(text).filter(Marker::is_sure).map(|marker| marker.rest))
}
