//! Words under each other, a rule, and the result. A long multiplication or a chain of such steps
//! becomes a system.

use itertools::Itertools;

use super::first_row;
use super::reading::Reading;
use super::row::{self, Group, Row, STRAY_SIGN};
use crate::document::line::Line;
use crate::document::source::Source;
use crate::document::typography::CROSSES;
use crate::error::{Error, Result};
use crate::limits;
use crate::parse::too_long;

const PARTIAL_PRODUCTS: &str = "expected one partial product for each digit of the multiplier, each one place further left, and then a rule and the total; otherwise write the rows as a system, as in `AB * CD = EFG; AB * D = HI`";

pub(super) fn read(lines: &[Line]) -> Option<Result<Reading>> {
    let groups = row::groups(lines)?;
    if groups.as_ref().is_ok_and(Vec::is_empty) {
        return None;
    }

    Some(groups.and_then(|mut groups| {
        let titles = usize::from(first_row::is_title(&groups)?);
        groups[0].drain(..titles);
        check_spacing(&groups)?;
        Ok(Reading { titles, puzzle: puzzle(&groups)? })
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

fn puzzle(groups: &[Group]) -> Result<Source> {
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
            "expected two words or more above a rule; a long division is not read as a layout, and a title starts with `#`",
        ));
    }

    let sign = match (first.operator, last.operator) {
        (_, Some(_)) => return Err(fault(last, STRAY_SIGN)),
        (None | Some('+'), _) => "",
        (Some('-'), _) => "-",
        (Some(_), _) => return Err(fault(first, STRAY_SIGN)),
    };
    let mut text = Source::new(sign, first.word.line(), first.word.column());

    match groups {
        [factors, partials, rest @ ..]
            if !rest.is_empty() && has_partial_products(factors, partials) =>
        {
            if rest.len() > 1 || !sign.is_empty() {
                return Err(fault(&partials[0], PARTIAL_PRODUCTS));
            }
            long_multiplication(&mut text, factors, partials, last)?
        }
        _ => steps(&mut text, groups)?,
    }
    Ok(text)
}

/// Whether the rows under a product may be its partial products.
fn has_partial_products(factors: &[Row], below: &[Row]) -> bool {
    let added = below.iter().all(|row| matches!(row.operator, None | Some('+')));
    added
        && matches!(factors, [_, multiplier] if multiplier.operator == Some('*') && length(multiplier) > 1)
}

fn long_multiplication(
    text: &mut Source,
    factors: &[Row],
    partials: &[Row],
    total: &Row,
) -> Result<()> {
    let [multiplicand, multiplier] = [&factors[0], &factors[1]];
    let mut shifts =
        partials.iter().tuple_windows().map(|(above, row)| above.end.saturating_sub(row.end));
    let shifted = shifts.all_equal_value().is_ok_and(|shift| shift > 0);
    if !shifted || partials.len() != length(multiplier) {
        return Err(fault(&partials[0], PARTIAL_PRODUCTS));
    }
    if factors.iter().any(|row| row.word.text().contains('?')) {
        return Err(fault(
            multiplicand,
            "each `?` is an unknown of its own, so write this long multiplication with letters and --digit-use any",
        ));
    }

    operands(text, "", factors)?;
    text.join(" = ", &total.word);
    for (digit, partial) in multiplier.word.text().chars().rev().zip(partials) {
        text.join("; ", &multiplicand.word);
        text.join(&format!(" * {digit} = "), &partial.word);
        if text.text().len() > limits::PUZZLE_BYTES {
            return Err(too_long());
        }
    }
    close_last_word(text);
    Ok(())
}

/// One step, or several in which each result is the first operand of the next.
fn steps(text: &mut Source, groups: &[Group]) -> Result<()> {
    let rows = || groups.iter().flatten();
    let in_columns = rows().map(|row| row.end).all_equal();
    let typed_flush =
        rows().filter(|row| row.operator.is_none()).map(|row| row.word.column()).all_equal();

    for (at, (group, below)) in groups.iter().tuple_windows().enumerate() {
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
            if result.word.text().contains('?') {
                return Err(fault(
                    result,
                    "each `?` is an unknown of its own, so write a result that is used again with letters",
                ));
            }
        }
        operands(text, if at == 0 { "" } else { "; " }, group)?;
        text.join(" = ", &result.word);
    }

    if in_columns {
        close_last_word(text);
    }
    Ok(())
}

/// A last `?` that stands in a column is a digit. Parentheses keep it from being a question mark.
fn close_last_word(text: &mut Source) {
    if text.text.ends_with('?') && text.text.matches('?').count() == 1 {
        text.enclose_last_piece();
    }
}

/// Appends the rows of a group with their operators.
fn operands(text: &mut Source, glue: &str, group: &[Row]) -> Result<()> {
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

    text.join(glue, &group[0].word);
    for row in &group[1..] {
        let operator = row
            .operator
            .or(implied)
            .ok_or_else(|| fault(row, "expected an operator before this word"))?;
        text.join(&format!(" {operator} "), &row.word);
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
