//! What a line looks like by itself.

use itertools::Itertools;

use super::comment::{HASHES, is_prose_beside};
use super::decoration::{is_marker, undecorate};
use super::source::Source;
use super::typography::{
    CROSSES, has_capital, has_small, is_cross, is_invisible, is_operator, is_relation, offset,
    plain,
};
use crate::error::Error;
use crate::function::has_condition;
use crate::parse::is_symbol;

/// What rules are drawn with.
pub(super) const STROKES: &str = "-=_─━‾¯~┄┈⎯";
/// The signs that stand beside the word of a row.
pub(super) const SIGNS: [char; 5] = ['+', '-', '*', '/', '='];
/// What stands between a divisor and its dividend.
pub(super) const BRACKETS: [char; 4] = [')', '|', '⟌', '│'];
/// Letters from which a line with punctuation is a sentence and no row.
const SENTENCE_LETTERS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// It has a relation: `A + B = C`, but also `+ B = C`.
    Equation,
    /// Words and operators: `A + B`.
    Expression,
    /// At most one word, perhaps spaced out, with at most a sign on each side: `+ MORE`.
    Row,
    /// `-----`, perhaps with an operator at one end.
    Rule(Option<char>),
    /// Signs or rules side by side, as between the equations of a grid.
    Signs,
    /// Anything else.
    Text,
}

/// A line that is neither blank nor a comment.
#[derive(Clone)]
pub(super) struct Line {
    /// The line without what surrounds it.
    pub source: Source,
    /// The same in plain characters.
    pub plain: String,
    /// The line from its first column to the end of `source`, with plain spaces.
    pub written: String,
    pub kind: Kind,
    pub label: Option<String>,
    /// Whether it had a list marker.
    pub marked: bool,
    /// Whether that marker was a star, which may also be times.
    pub starred: bool,
    /// A `;` or `,` that it ended in.
    pub separator: Option<char>,
    /// Whether a blank line parts it from the line before it in its block.
    pub after_gap: bool,
    /// Whether several blank lines do.
    pub after_wide_gap: bool,
}

impl Line {
    pub fn new(number: usize, text: &str) -> Option<Line> {
        let parts = undecorate(text);
        let plain: String = parts.body.chars().filter(|&c| !is_invisible(c)).map(plain).collect();

        let mut source = Source::within(text, parts.body, number);
        source.take_base_from(parts.label.unwrap_or_default());

        let (before, _) = text.split_at_checked(offset(text, parts.body)).unwrap_or_default();
        let visible = parts.body.chars().filter(|&c| !is_invisible(c));
        let spaced = |c: char| if c.is_whitespace() || is_invisible(c) { ' ' } else { c };
        let written = before.chars().chain(visible).map(spaced).collect();

        (!plain.is_empty()).then(|| Line {
            source,
            kind: kind(&plain),
            plain,
            written,
            label: parts.label.map(str::to_owned),
            marked: parts.marked,
            starred: parts.marked && text.trim_start().starts_with('*'),
            separator: parts.separator,
            after_gap: false,
            after_wide_gap: false,
        })
    }

    /// The same line with other plain characters in the same columns.
    pub fn rewritten(&self, plain: String) -> Line {
        Line { kind: kind(&plain), plain, ..self.clone() }
    }

    /// Whether it has a divisor, the bracket of a long division and a dividend. `7) ABC` may also
    /// be an item of a list.
    pub fn is_bracketed(&self) -> bool {
        let is_digit = |c: char| is_symbol(c) || c == '*';
        let is_operand = |text: &str| {
            let solid = text.split_whitespace().count() == 1;
            let spaced = text.split_whitespace().all(|token| token.chars().count() == 1);
            text.contains(is_digit)
                && text.chars().all(|c| c == ' ' || is_digit(c))
                && (solid || spaced)
        };

        let text: String = self.written.chars().map(plain).collect();
        text.split_once(BRACKETS).is_some_and(|(divisor, rest)| {
            is_operand(divisor) && rest.split(['(', '|']).all(is_operand)
        })
    }

    /// The row that a comment such as `#4#` would be, if each `#` were a missing digit.
    pub fn behind_hashes(number: usize, comment: &str) -> Option<Line> {
        let hashed = comment.trim_start().starts_with(HASHES);
        let line = hashed.then(|| Line::new(number, &comment.replace(HASHES, "?")))??;
        let is_word = line.word().chars().all(|c| c == ' ' || is_symbol(c));
        let source = Source::within(comment, comment.trim(), number);
        (line.kind == Kind::Row && is_word).then_some(Line { source, ..line })
    }

    /// Whether it is written as `row` is. `amid_rows` if it stands inside the layout of that row.
    pub fn is_like_row(&self, row: &Line, amid_rows: bool) -> bool {
        let is_spaced = |line: &Line| line.word().contains(' ');
        let in_column = self.word_end() == row.word_end();
        let like_digits = amid_rows && self.word().len() > 1 && !has_small(&self.plain);

        (!is_spaced(self) || is_spaced(row))
            && !is_prose_beside(&self.plain, &row.plain)
            && (in_column || like_digits)
    }

    /// A row without the signs beside its word.
    fn word(&self) -> &str {
        self.plain.trim_matches(|c| !is_symbol(c))
    }

    /// The column just after the word of a row.
    fn word_end(&self) -> usize {
        self.source.column() + self.plain.trim_end_matches(|c| !is_symbol(c)).chars().count()
    }

    /// Whether it may be a puzzle or a part of one, rather than a drawing or a title.
    pub fn has_operands(&self) -> bool {
        matches!(self.kind, Kind::Equation | Kind::Expression | Kind::Row)
    }

    /// The sign at its start, which needs or allows an operand above.
    pub fn first_sign(&self) -> Option<char> {
        self.plain.chars().next().filter(|&c| self.has_operands() && (is_joint(c) || c == ';'))
    }

    /// Whether it ends in a sign that needs an operand below.
    pub fn is_open(&self) -> bool {
        let emphasis = self.plain.starts_with('*') && self.plain.ends_with('*');
        self.has_operands() && !emphasis && self.plain.ends_with(is_joint)
    }

    /// Whether it is a row that starts with a sign, or with a small x for times.
    pub fn is_signed_row(&self) -> bool {
        let crossed = self.plain.starts_with(['x', 'х'])
            && self.plain.chars().skip(1).all(|c| !c.is_lowercase());
        self.kind == Kind::Row && (self.first_sign().is_some() || crossed)
    }

    /// Whether it is a row with a sign that no long division has.
    pub fn adds_or_times(&self) -> bool {
        let crossed = self.plain.starts_with("x ") && has_capital(&self.plain);
        self.is_signed_row() && (crossed || self.source.text().starts_with(['+', '×']))
    }

    /// Whether it is surely no row of a layout in capitals.
    pub fn is_title(&self) -> bool {
        let words = self.plain.split(|c| !is_symbol(c)).filter(|word| !word.is_empty());
        let is_operand =
            |word: &str| word.chars().filter(|c| c.is_uppercase()).count() > 1 && !has_small(word);
        let prose = has_small(&self.plain) && !words.clone().any(is_operand);
        self.kind == Kind::Text && (prose || is_heading(&self.plain) || is_sentence(&self.plain))
    }

    /// A fault at the start of the line.
    pub fn fault(&self, message: &str) -> Error {
        self.source.fault(0, message)
    }
}

/// Whether `c` is part of a sign that stands between two operands.
pub(super) fn is_joint(c: char) -> bool {
    is_operator(c) || is_relation(c) || c == '&'
}

fn kind(text: &str) -> Kind {
    let one_case = !has_small(text) || !has_capital(text);
    let crossed = text.split(' ').any(is_cross);

    if let Some(drawn) = drawing(text) {
        drawn
    } else if is_heading(text) || is_bold(text) {
        Kind::Text
    } else if has_condition(text) {
        Kind::Equation
    } else if is_row(text) {
        Kind::Row
    } else if text.contains(is_relation) {
        Kind::Equation
    } else if text.contains(['+', '*', '^'])
        || (one_case && (crossed || text.contains(is_operator)))
    {
        // Titles have hyphens and slashes too, but are mostly in mixed case.
        Kind::Expression
    } else {
        Kind::Text
    }
}

/// The kind of a line of several characters that has no word.
fn drawing(text: &str) -> Option<Kind> {
    let is_stroke = |c: char| STROKES.contains(c);
    let is_sign = |c: char| SIGNS.contains(&c) || CROSSES.contains(&c) || c == ':';
    if text.chars().count() < 2 || !text.chars().all(|c| c == ' ' || is_stroke(c) || is_sign(c)) {
        return None;
    }

    let is_rule = |text: &str| {
        let solid = text.chars().count() > 1 && text.chars().all(is_stroke);
        let dashed =
            text.split(' ').all_equal() && text.contains(' ') && text.starts_with(is_stroke);
        (solid && text.chars().all_equal()) || dashed
    };
    let operator = |c: char| Some(if CROSSES.contains(&c) { '*' } else { c }).filter(|&c| c != '=');
    if is_rule(text) {
        Some(Kind::Rule(None))
    } else if text.strip_prefix(is_sign).is_some_and(|rest| is_rule(rest.trim())) {
        Some(Kind::Rule(text.chars().next().and_then(operator)))
    } else if text.strip_suffix(is_sign).is_some_and(|rest| is_rule(rest.trim())) {
        Some(Kind::Rule(text.chars().next_back().and_then(operator)))
    } else if text.chars().all(is_stroke) {
        Some(Kind::Rule(None))
    } else {
        // `+ X` and `X X` are rows, and `x x x` with wide spaces is not.
        let lettered = text.contains(CROSSES) && text.split_whitespace().count() < 3;
        let spelled = text.contains(['X', 'Х']) && !text.contains("  ");
        (text.contains(' ') && !lettered && !spelled).then_some(Kind::Signs)
    }
}

/// `Easy:`, `2.` or `--- EASY ---`.
fn is_heading(text: &str) -> bool {
    let banner = ["--", "=="].iter().any(|run| text.starts_with(run) && text.ends_with(run));
    let inside = text.trim_matches(['-', '=']);
    (banner || text.ends_with(':') || is_marker(text)) && !inside.contains(is_relation)
}

/// Markdown's `**Easy**`.
fn is_bold(text: &str) -> bool {
    let inside = text.strip_prefix("**").and_then(|rest| rest.strip_suffix("**"));
    inside.is_some_and(|inside| inside.contains(char::is_alphabetic) && !inside.contains(is_joint))
}

fn is_sentence(text: &str) -> bool {
    let letters = text.chars().filter(|c| c.is_alphabetic()).count();
    let stopped = text.ends_with(['.', '!']) && (has_small(text) || !has_capital(text));
    stopped && letters >= SENTENCE_LETTERS
}

fn is_row(text: &str) -> bool {
    let word = text.strip_prefix(SIGNS).unwrap_or(text);
    let word = word.strip_suffix(SIGNS).unwrap_or(word).trim_start_matches([' ', ')']);
    let tokens = word.split_whitespace().filter(|token| !is_cross(token));

    let one_word =
        tokens.clone().count() <= 1 || tokens.clone().all(|token| token.chars().count() == 1);
    // A star may be a blank.
    let computes = word.contains(|c| is_joint(c) && c != '*');
    let prose = has_small(word) && has_capital(word) && word.ends_with(['!', '.']);
    one_word && !computes && !prose && !is_sentence(text)
}
