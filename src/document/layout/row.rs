//! The words, operators and rules of a layout in columns.

use itertools::Itertools;

use super::refusal::BLANKS;
use super::word::{self, Word};
use crate::document::line::{Kind, Line, SIGNS};
use crate::document::source::Source;
use crate::document::typography::{CROSSES, has_capital, has_small, offset};
use crate::error::Result;
use crate::parse::is_symbol;

/// A word of a layout.
pub(super) struct Row {
    pub word: Source,
    pub cells: Word,
    /// The operator between the word above and this one, if one was written.
    pub operator: Option<char>,
    /// The column just after the word.
    pub end: usize,
    /// Whether the word has spaces between its symbols.
    pub spaced: bool,
}

/// The rows between two rules.
pub(super) type Group = Vec<Row>;

/// A line of one word, or of none, and the signs beside it.
struct Parts<'a> {
    before: Option<char>,
    word: &'a str,
    after: Option<char>,
}

/// How the rows of a block are written, which decides whether an x is a letter.
#[derive(Clone, Copy)]
struct Style {
    /// There are capitals, and no small letter but x.
    capitals: bool,
    /// Some word has no spaces between its symbols.
    solid: bool,
    /// A small x is the only letter, and nothing else is a sign.
    skeleton: bool,
}

/// The groups of rows, or `None` if a line is neither a word with its signs nor a rule.
pub(super) fn groups(lines: &[Line]) -> Option<Result<Vec<Group>>> {
    let is_solid =
        |line: &Line| line.plain.split(|c| !is_symbol(c)).any(|word| word.chars().count() > 1);
    let rows = lines.iter().filter(|line| line.kind == Kind::Row);
    let others =
        rows.flat_map(|line| line.plain.chars()).filter(|&c| !matches!(c, ' ' | '?' | '0'..='9'));

    // The first line may be a title, which says nothing about the style.
    let style = Style {
        capitals: lines.iter().any(|line| has_capital(&line.plain))
            && !lines.iter().skip(1).any(|line| has_small(&line.plain.replace(CROSSES, ""))),
        solid: lines.iter().skip(usize::from(lines.len() > 4)).any(is_solid),
        skeleton: others.eq(['x']),
    };

    let parts = lines.iter().enumerate().map(|(at, line)| match line.kind {
        _ if line.after_gap || (line.marked && at > 0) => None,
        Kind::Rule(before) => Some(Parts { before, word: "", after: Some('=') }),
        Kind::Row if at + 1 == lines.len() => split(without_full_stop(line, lines), style),
        Kind::Row => split(&line.plain, style),
        _ => None,
    });
    let parts: Vec<Parts> = parts.collect::<Option<_>>()?;
    Some(check_stars(lines, &parts).and_then(|()| gather(lines, &parts)))
}

/// The last row without a full stop that stands outside the columns, where it is no blank.
fn without_full_stop<'a>(last: &'a Line, lines: &[Line]) -> &'a str {
    let end = |line: &Line| line.source.column() + line.plain.chars().count();
    let outside = lines
        .iter()
        .filter(|line| line.kind == Kind::Row)
        .rev()
        .skip(1)
        .all(|line| end(line) < end(last));
    last.plain.strip_suffix('.').filter(|_| outside).unwrap_or(&last.plain)
}

fn split(text: &str, style: Style) -> Option<Parts<'_>> {
    // An x is times if it is small among capitals, or stands apart where letters do not.
    let is_times = |c: char, apart: bool| {
        CROSSES.contains(&c)
            && ((style.capitals && c.is_lowercase()) || ((style.solid || style.skeleton) && apart))
    };
    let sign = |c: char, apart: bool| {
        if SIGNS.contains(&c) { Some(c) } else { is_times(c, apart).then_some('*') }
    };

    let mut rest = text.chars();
    let first = rest.next()?;
    let before = sign(first, rest.as_str().starts_with(' '));
    let mut word =
        if before.is_some() { rest.as_str().trim_start_matches([' ', ')']) } else { text };

    let mut rest = word.chars();
    let after = rest.next_back().and_then(|last| sign(last, rest.as_str().ends_with(' ')));
    if after.is_some() {
        word = rest.as_str().trim_end();
    }

    let tokens = word.split_whitespace();
    let gaps = word.split(is_symbol).filter(|gap| !gap.is_empty());
    let one_word = !word.contains(' ')
        || (tokens.clone().all(|token| token.chars().count() == 1) && gaps.clone().all_equal());
    let symbols = word.chars().all(|c| c == ' ' || is_symbol(c));
    (one_word && symbols).then_some(Parts { before, word, after })
}

/// A star where a digit could stand is times only as the one sign between two factors.
fn check_stars(lines: &[Line], parts: &[Parts]) -> Result<()> {
    let signs = parts.iter().flat_map(|parts| [parts.before, parts.after]).flatten();
    let operators = signs.filter(|&sign| sign != '=').count();
    let words = parts.iter().filter(|parts| !parts.word.is_empty()).count();
    let spaced = parts.iter().any(|parts| parts.word.contains(' '));

    let is_doubtful = |line: &&Line| {
        let apart = line.plain.starts_with("* ") || line.plain.ends_with(" *");
        line.plain.contains('*')
            && line.source.text().contains(['*', '∗', '＊', '•', '·'])
            && !line.source.text().contains('×')
            && (spaced || !apart)
    };
    let first_rule =
        parts.iter().position(|parts| [parts.before, parts.after].contains(&Some('=')));
    let sole_sign = operators == 1 && (words == 3 || first_rule == Some(2));
    match lines.iter().find(is_doubtful) {
        Some(line) if !sole_sign => Err(line.fault(BLANKS)),
        _ => Ok(()),
    }
}

fn gather(lines: &[Line], parts: &[Parts]) -> Result<Vec<Group>> {
    let mut groups = Groups::default();
    for (row, (line, parts)) in lines.iter().zip(parts).enumerate() {
        groups.sign(parts.before, line)?;
        if !parts.word.is_empty() {
            groups.word(parts.word, row, line);
        }
        groups.sign(parts.after, line)?;
    }

    if groups.pending.is_some() {
        return Err(lines[lines.len() - 1].fault(STRAY_SIGN));
    }
    groups.sign(Some('='), &lines[0])?;
    Ok(groups.closed)
}

pub(super) const STRAY_SIGN: &str = "this row has a sign that does not stand between two words; write one sign between each two, and a missing digit as `?`";

#[derive(Default)]
struct Groups {
    closed: Vec<Group>,
    open: Group,
    /// An operator that was written since the last word.
    pending: Option<char>,
}

impl Groups {
    fn word(&mut self, word: &str, row: usize, line: &Line) {
        let start = line.source.column() + line.plain[..offset(&line.plain, word)].chars().count();
        self.open.push(Row {
            word: Source::new(&word.replace(' ', ""), line.source.line(), start),
            cells: word::cells(word, row, line.source.line(), start),
            operator: self.pending.take(),
            end: start + word.chars().count(),
            spaced: word.contains(' '),
        });
    }

    /// Takes an operator, or `=` for a rule.
    fn sign(&mut self, sign: Option<char>, line: &Line) -> Result<()> {
        let merge = |slot: &mut Option<char>, operator: char| match slot.replace(operator) {
            // Only a plus means the same when it is written twice.
            Some(earlier) if (earlier, operator) != ('+', '+') => Err(line.fault(STRAY_SIGN)),
            _ => Ok(()),
        };

        match sign {
            None => Ok(()),
            Some('=') => {
                // An operator after the last word belongs between it and the one above.
                match (self.pending.take(), &mut self.open[..]) {
                    (None, _) => {}
                    (Some(operator), [_, .., last]) => merge(&mut last.operator, operator)?,
                    (Some(_), _) => return Err(line.fault(STRAY_SIGN)),
                }
                if !self.open.is_empty() {
                    self.closed.push(std::mem::take(&mut self.open));
                }
                Ok(())
            }
            Some(operator) => merge(&mut self.pending, operator),
        }
    }
}
