//! A long division under its bracket: the quotient, `divisor)dividend`, and then products and
//! differences in turn. The quotient may also follow the dividend, as in `divisor)dividend(quotient`.

use itertools::Itertools;
use unicode_width::UnicodeWidthChar;

use super::division::{Division, Step};
use super::reading::Reading;
use super::word::{self, Cell, Word, fault, is_word};
use crate::document::line::{BRACKETS, Kind, Line, STROKES};
use crate::document::typography::plain;
use crate::error::Result;

const ONE_WORD: &str = "expected one word in this row of a long division, with at most a minus sign before a product; start a title or a remark with `#`";
const NO_QUOTIENT: &str = "expected the quotient of this long division, and only that, above the dividend; start a title with `#`";
const OUT_OF_LINE: &str = "this row of a long division is out of line; end each product under the last digit that was brought down, and the remainder under the last digit of the dividend";
const UNFINISHED: &str = "expected the rest of this long division: a product, and under it a remainder or a closing rule";
const WIDE: &str =
    "the columns of a long division are unclear with wide symbols; write it with narrow letters";

pub(super) fn read(lines: &[Line]) -> Option<Result<Reading>> {
    // On the first line, `7) ABC` is an item of a list.
    let is_head = |(row, line): (usize, &Line)| {
        line.is_bracketed() && (row > 0 || !line.marked || line.plain.contains('('))
    };
    let head = lines.iter().enumerate().position(is_head)?;
    let is_whole = |line: &Line| line.kind != Kind::Equation && !line.after_gap;
    lines.iter().all(is_whole).then(|| division(lines, head))
}

fn division(lines: &[Line], head: usize) -> Result<Reading> {
    let rows = lines.iter().enumerate().filter(|(_, line)| !is_rule(line));
    let rows = rows.map(|(row, line)| cells(row, line)).collect_vec();
    if let Some(row) = rows.iter().find(|row| row.iter().any(|it| it.symbol.width() != Some(1))) {
        return Err(fault(row, WIDE));
    }

    let above = rows.iter().take_while(|row| row[0].row < head).count();
    let parts = rows[above].split(|cell| BRACKETS.contains(&cell.symbol) || cell.symbol == '(');
    let (divisor, dividend, quotient) = match (&parts.collect_vec()[..], &rows[..above]) {
        (&[divisor, dividend], [quotient]) => (divisor, dividend, &quotient[..]),
        (&[divisor, dividend, quotient], []) => (divisor, dividend, quotient),
        _ => return Err(lines[head].fault(NO_QUOTIENT)),
    };
    if ![divisor, dividend, quotient].into_iter().all(is_word) {
        return Err(lines[head].fault(ONE_WORD));
    }

    let working = &rows[above + 1..];
    let last = &lines[lines.len() - 1];
    let is_closed = working.len() % 2 == 0 || is_rule(last);
    if working.is_empty() || !is_closed {
        return Err(last.fault(UNFINISHED));
    }

    let steps = steps(dividend, working)?;
    Reading::drawn(lines, 0, Division { dividend, divisor, quotient, steps }.system()?)
}

/// Under a product of one digit, a rule may be one stroke.
fn is_rule(line: &Line) -> bool {
    matches!(line.kind, Kind::Rule(_)) || line.plain.chars().all(|c| STROKES.contains(c))
}

/// A star cannot be times in a division, and what looks like a list marker is a divisor.
fn cells(row: usize, line: &Line) -> Word {
    let symbol = |c: char| if c == '*' { '?' } else { c };
    let text: String = line.written.chars().map(plain).map(symbol).collect();
    word::cells(&text, row, line.source.line(), 1)
}

fn steps<'a>(dividend: &[Cell], working: &'a [Word]) -> Result<Vec<Step<'a>>> {
    let mut steps = Vec::new();
    // The place at which the row above ends.
    let mut reached = None;

    for pair in working.chunks(2) {
        let signed = pair[0].len() > 1 && pair[0][0].symbol == '-';
        let product = &pair[0][usize::from(signed)..];
        let place = place_of(product, dividend)?;
        if reached.is_some_and(|reached| reached != place) {
            return Err(fault(product, OUT_OF_LINE));
        }

        let rest = pair.get(1).map_or(&[][..], |row| row);
        let next = if rest.is_empty() { 0 } else { place_of(rest, dividend)? };
        let is_last = steps.len() + 1 == working.len().div_ceil(2);
        let in_line = if is_last { next == 0 } else { next < place };
        // With nothing under it, a product short of the end may as well be a division cut short.
        let zeros_left = dividend.iter().rev().take(place).all(Cell::is_zero);
        if !in_line || (rest.is_empty() && !zeros_left) {
            return Err(fault(if rest.is_empty() { product } else { rest }, OUT_OF_LINE));
        }

        reached = Some(next);
        steps.push(Step { place, product, rest });
    }
    Ok(steps)
}

/// How many digits of the dividend are right of a row, each of whose symbols is under one of them.
fn place_of(row: &[Cell], dividend: &[Cell]) -> Result<usize> {
    if !is_word(row) {
        return Err(fault(row, ONE_WORD));
    }

    let under = |cell: &Cell| dividend.binary_search_by_key(&cell.column, |it| it.column).ok();
    match (under(&row[0]), under(&row[row.len() - 1])) {
        (Some(first), Some(last)) if last + 1 - first == row.len() => Ok(dividend.len() - 1 - last),
        _ => Err(fault(row, OUT_OF_LINE)),
    }
}
