//! A long multiplication or division with its working on one line, where `=` means "then":
//! `AB * CD = EFG + HI = JKLM`, or `ABC / D = EF; - GH = IC; - IC = 0`.

use itertools::Itertools;

use super::finding::Doubt;
use crate::document::typography::offset;
use crate::parse::is_symbol;
use crate::puzzle::Puzzle;

pub(super) fn check(text: &str, _: &Puzzle) -> Option<Doubt> {
    let (task, working) = text.split_once('=')?;
    let sides = working.split('=').filter(|side| !side.is_empty());
    let steps = sides.clone().count().checked_sub(1).filter(|&steps| steps > 0)?;
    let middle = || sides.clone().take(steps);

    let is_working = if let Some([_, multiplier]) = joined(task, '*').as_deref() {
        // There is at most one partial product for each digit of the multiplier.
        let partials = middle().exactly_one().ok().and_then(|side| joined(side, '+'));
        partials.is_some_and(|rows| (2..=multiplier.chars().count()).contains(&rows.len()))
    } else if let Some([_, _]) = joined(task, '/').as_deref() {
        let subtracts =
            |side: &str| joined(&side.replace(';', ""), '-').is_some_and(|rows| rows.len() == 2);
        middle().all(subtracts)
    } else {
        false
    };

    is_working.then(|| Doubt {
        at: offset(text, working) - 1,
        message: "this may be the working of a long multiplication or division, whose rows are shifted; write its steps as a system, as in `AB * CD = EFG; AB * D = HI`, or put the first side in parentheses if all sides are equal".into(),
    })
}

/// The words of `text`, if it is only words with `operator` between them.
fn joined(text: &str, operator: char) -> Option<Vec<&str>> {
    let words = text.split(operator).map(str::trim);
    words.map(|word| (!word.is_empty() && word.chars().all(is_symbol)).then_some(word)).collect()
}
