//! A puzzle that runs on over lines, with one sign at each break.

use itertools::Itertools;

use super::reading::Reading;
use crate::document::line::{Kind, Line, is_joint};
use crate::document::typography::{is_operator, is_relation};
use crate::error::Result;

const MAY_BE_REMARK: &str = "the equation above is whole, so this may be a remark or more of it; start a remark with `#`, or move this sign to the end of the line above";

pub(super) fn read(lines: &[Line]) -> Option<Result<Reading>> {
    let in_columns = lines.iter().all(|line| line.kind == Kind::Row);
    if in_columns || !lines.iter().all(Line::has_operands) || lines[0].plain.starts_with("- ") {
        return None;
    }

    let mut puzzle = lines[0].source.clone();
    let mut has_relation = lines[0].plain.contains(is_relation);
    for (above, line) in lines.iter().tuple_windows() {
        let sign = sign_between(above, line)?;
        let next_equation = matches!(&*sign, "&&" | ";");
        let compares = line.plain.contains(is_relation);

        // `A + B =` above `C + D = E` is as likely a puzzle without its result as a chain.
        if has_relation && compares && !next_equation {
            return None;
        }
        // Every operator but a plus also starts a remark or an item of a list.
        if has_relation && line.first_sign().is_some_and(|sign| sign != '+' && is_operator(sign)) {
            return Some(Err(line.fault(MAY_BE_REMARK)));
        }
        has_relation = compares || (has_relation && !next_equation);
        puzzle.join(" ", &line.source);
    }
    Some(Ok(Reading { titles: 0, puzzle }))
}

/// The one sign that ends `above` or starts `line`, if it can be nothing else.
fn sign_between(above: &Line, line: &Line) -> Option<String> {
    let is_space_or_sign = |c: char| c == ' ' || c == ';' || is_joint(c);
    let end = &above.plain[above.plain.trim_end_matches(is_space_or_sign).len()..];
    let start =
        &line.plain[..line.plain.len() - line.plain.trim_start_matches(is_space_or_sign).len()];
    let sign = [end, start].concat().replace(' ', "");

    // A dash or a star before a whole equation may be a list marker.
    let listed = line.kind == Kind::Equation && matches!(line.first_sign(), Some('-' | '*'));
    let apart = line.after_gap || line.marked || line.label.is_some() || above.separator.is_some();
    let one_sign = sign.chars().count() == 1 || matches!(&*sign, "&&" | "==");
    (one_sign && !listed && !apart).then_some(sign)
}
