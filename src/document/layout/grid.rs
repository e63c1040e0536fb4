//! Three equations under each other whose columns are equations too.

use itertools::Itertools;

use super::reading::Reading;
use super::system::System;
use super::word::{self, Cell, is_word};
use crate::document::line::{Line, STROKES};
use crate::document::typography::CROSSES;
use crate::error::Result;

/// The words of a row, and the operator between the first two.
struct Equation<'a> {
    words: [&'a [Cell]; 3],
    operator: &'static str,
}

pub(super) fn read(lines: &[Line]) -> Option<Result<Reading>> {
    let [_, _, _, rule, _] = lines else { return None };
    if lines.iter().any(|line| line.after_gap) || lines[1..].iter().any(|line| line.marked) {
        return None;
    }

    let cells = |(row, line): (usize, &Line)| {
        word::cells(&line.plain, row, line.source.line(), line.source.column())
    };
    let cells = lines.iter().enumerate().map(cells).collect_vec();
    let rows = [equation(&cells[0])?, equation(&cells[2])?, equation(&cells[4])?];
    let down: Vec<_> = word::tokens(&cells[1]).into_iter().map(operator).collect::<Option<_>>()?;

    // Three dashes that touch are a rule, and three that stand apart are minus signs.
    let apart = lines[1].plain.split_whitespace().count() == down.len();
    let dashed = rule.plain.split_whitespace().all(|stroke| stroke == "-");
    let is_rule = rule.plain.chars().all(|c| c == ' ' || STROKES.contains(c))
        && !(dashed && cells[3].len() == down.len());
    if down.len() != rows.len() || !apart || !is_rule {
        return None;
    }

    let mut system = System::new(&cells[0][0]);
    for Equation { words: [left, right, result], operator } in &rows {
        system.start(left).then(operator, right).then(" = ", result);
    }
    for (column, operator) in down.into_iter().enumerate() {
        let [top, middle, bottom] = rows.each_ref().map(|row| row.words[column]);
        system.start(top).then(operator, middle).then(" = ", bottom);
    }
    Some(Reading::drawn(lines, 0, system))
}

fn equation(cells: &[Cell]) -> Option<Equation<'_>> {
    let [left, sign, right, equals, result] = word::tokens(cells)[..] else { return None };
    let words = [left, right, result];
    let is_equation = equals[0].symbol == '=' && words.into_iter().all(is_word);
    is_equation.then_some(Equation { words, operator: operator(sign)? })
}

fn operator(token: &[Cell]) -> Option<&'static str> {
    let [sign] = token else { return None };
    match sign.symbol {
        '+' => Some(" + "),
        '-' => Some(" - "),
        '/' | ':' => Some(" / "),
        sign => (sign == '*' || CROSSES.contains(&sign)).then_some(" * "),
    }
}
