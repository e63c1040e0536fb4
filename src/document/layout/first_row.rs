//! Whether the top row of a layout is an operand or a title of one word.

use itertools::Itertools;

use super::row::{Group, Row};
use crate::document::typography::{has_capital, has_small};
use crate::error::Result;

const UNCLEAR: &str = "this may be a title or the first word of the puzzle; start a title with `#`, or put an operator before the word below";

/// Whether the first row is a title. An error if that cannot be known.
pub(super) fn is_title(groups: &[Group]) -> Result<bool> {
    // With an operator under it, or only one operand, the layout cannot do without the row.
    let [first, second, third, ..] = &groups[0][..] else { return Ok(false) };
    if first.operator.is_some() || second.operator.is_some() {
        return Ok(false);
    }

    let result = groups.get(1).map_or(third, |group| &group[0]);
    let others = || groups[0][1..].iter().chain([result]);
    let any_other = |test: fn(&str) -> bool| others().any(|row| test(row.word.text()));
    let text = first.word.text();
    let length = |row: &Row| row.word.text().chars().count();

    let column = others().map(|row| row.end).all_equal_value().ok();
    let in_column = column == Some(first.end);
    let out_of_column = column.is_some() && !in_column;
    let too_long = groups[1..].iter().flatten().all(|row| length(first) > length(row));

    if has_small(text) && any_other(has_capital) && !any_other(has_small) {
        return if out_of_column || too_long {
            Ok(true)
        } else {
            Err(first.word.fault(0, UNCLEAR))
        };
    }

    // A sentence starts with a capital: `Forty`, `ten`, `ten`.
    let capitalised = has_small(text) && in_column;
    let other_case =
        has_capital(text) && !any_other(has_capital) && any_other(has_small) && !capitalised;
    let numbered = has_digit(text) && !any_other(has_digit);
    if other_case || numbered || out_of_column {
        return Err(first.word.fault(0, UNCLEAR));
    }
    Ok(false)
}

fn has_digit(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}
