//! Words under each other, a rule, and the result. A long multiplication or a chain of such steps
//! becomes a system.

use itertools::Itertools;

use super::multiplication::{self, PARTIAL_PRODUCTS};
use super::reading::Reading;
use super::row::{self, Group, Row, STRAY_SIGN};
use super::system::System;
use super::{first_row, stars};
use crate::document::line::Line;
use crate::document::typography::CROSSES;
use crate::error::{Error, Result};

pub(super) fn read(lines: &[Line]) -> Option<Result<Reading>> {
    let Some(blanked) = stars::as_blanks(lines) else { return read_rows(lines) };

    // What looked like a sign may be the letter x, and then a star is the sign after all.
    let is_signed =
        |groups: Vec<Group>| groups.iter().take(1).flatten().any(|row| row.operator.is_some());
    let signed = row::groups(&blanked).is_some_and(|groups| groups.is_ok_and(is_signed));
    match signed.then(|| read_rows(&blanked)).flatten() {
        Some(Ok(reading)) => Some(Ok(reading)),
        fault => read_rows(lines).filter(|read| read.is_ok() || fault.is_none()).or(fault),
    }
}

fn read_rows(lines: &[Line]) -> Option<Result<Reading>> {
    let groups = row::groups(lines)?;
    if groups.as_ref().is_ok_and(Vec::is_empty) {
        return None;
    }

    Some(groups.and_then(|mut groups| {
        let titles = usize::from(first_row::is_title(&groups)?);
        groups[0].drain(..titles);
        check_spacing(&groups)?;

        // A single step is shown in columns however it was written, if it is only words.
        let system = system(&groups)?;
        match groups[..] {
            [_, _] if !system.ends_in_parenthesis() => {
                Ok(Reading { titles, puzzle: system.finish()? })
            }
            _ => Reading::drawn(lines, titles, system),
        }
    }))
}

fn fault(row: &Row, message: &str) -> Error {
    row.word.fault(0, message)
}

fn length(row: &Row) -> usize {
    row.word.text().chars().count()
}

/// A spaced row among solid ones is something else than a word, such as the carries.
fn check_spacing(groups: &[Group]) -> Result<()> {
    let mut rows = groups.iter().flatten();
    let solid = rows.clone().any(|row| !row.spaced && length(row) > 1);
    match rows.find(|row| solid && row.spaced) {
        Some(row) => Err(fault(
            row,
            "only this row has spaces between its symbols; write all words alike, and start a remark with `#`",
        )),
        None => Ok(()),
    }
}

fn system(groups: &[Group]) -> Result<System> {
    let first = &groups[0][0];
    let last_group = &groups[groups.len() - 1];
    let last = &last_group[last_group.len() - 1];
    if groups.len() == 1 {
        let message = "expected a rule such as `-----` and the result below this word";
        return Err(last.word.fault(last.word.text().len(), message));
    }
    if last_group.len() > 1 {
        return Err(fault(last, "expected one word below the rule, then a blank line"));
    }
    if let Some(group) = groups[..groups.len() - 1].iter().find(|group| group.len() == 1) {
        return Err(fault(
            &group[0],
            "expected two words or more above a rule; a long division needs its `)`, and a title starts with `#`",
        ));
    }

    let sign = match (first.operator, last.operator) {
        (_, Some(_)) => return Err(fault(last, STRAY_SIGN)),
        (None | Some('+'), _) => "",
        (Some('-'), _) => "-",
        (Some(_), _) => return Err(fault(first, STRAY_SIGN)),
    };

    match groups {
        [factors, partials, rest @ ..]
            if !rest.is_empty() && has_partial_products(factors, partials) =>
        {
            if rest.len() > 1 || !sign.is_empty() {
                return Err(fault(&partials[0], PARTIAL_PRODUCTS));
            }
            multiplication::read(factors, partials, last)
        }
        _ => {
            let mut system = System::new(&first.cells[0]);
            system.push(sign);
            steps(&mut system, groups).map(|()| system)
        }
    }
}

/// Whether the rows under a product may be its partial products.
fn has_partial_products(factors: &[Row], below: &[Row]) -> bool {
    let added = below.iter().all(|row| matches!(row.operator, None | Some('+')));
    added
        && matches!(factors, [_, multiplier] if multiplier.operator == Some('*') && length(multiplier) > 1)
}

/// One step, or several in which each result is the first operand of the next.
fn steps(system: &mut System, groups: &[Group]) -> Result<()> {
    let rows = || groups.iter().flatten();
    let in_columns = rows().map(|row| row.end).all_equal();
    let typed_flush =
        rows().filter(|row| row.operator.is_none()).map(|row| row.word.column()).all_equal();

    for (group, below) in groups.iter().tuple_windows() {
        let result = &below[0];
        if result.operator.is_some() {
            return Err(fault(result, STRAY_SIGN));
        }
        if let Some(next) = below.get(1) {
            if next.operator.is_none() {
                return Err(fault(
                    next,
                    "this may start another puzzle or go on with the one above; put a blank line or an operator before it",
                ));
            }
            if !in_columns && !typed_flush {
                return Err(fault(
                    result,
                    "the rows of these steps are shifted, as in a long division; line them up on the right, or write the steps as a system",
                ));
            }
        }
        operands(system, group)?;
        system.then(" = ", &result.cells);
    }

    if in_columns {
        system.close_last_word();
    }
    Ok(())
}

/// Starts an equation with the rows of a group with their operators.
fn operands(system: &mut System, group: &[Row]) -> Result<()> {
    let written = group[1..].iter().filter_map(|row| row.operator).unique().collect_vec();
    let implied = match written[..] {
        [] => Some('+'),
        [only @ ('+' | '*')] => Some(only),
        _ => None,
    };
    if written.is_empty()
        && let Some(row) =
            group.iter().enumerate().find_map(|(at, row)| may_be_times(at, row).then_some(row))
    {
        return Err(fault(
            row,
            "this x may be a letter or times; put `+` or `×` before the last word above the rule",
        ));
    }

    system.start(&group[0].cells);
    for row in &group[1..] {
        let operator = row
            .operator
            .or(implied)
            .ok_or_else(|| fault(row, "expected an operator before this word"))?;
        system.then(&format!(" {operator} "), &row.cells);
    }
    Ok(())
}

/// Whether the word of the row `at` has an x where a times sign would stand.
fn may_be_times(at: usize, row: &Row) -> bool {
    let text = row.word.text();
    let after_digit =
        text.strip_suffix(CROSSES).is_some_and(|rest| rest.ends_with(|c: char| c.is_ascii_digit()));
    (at > 0 && text.starts_with(CROSSES)) || after_digit || (row.spaced && text.ends_with(CROSSES))
}
