//! Whether the stars of a layout in columns are missing digits. They are once another sign says
//! what to do with the words, unless a star stands where signs do.

use std::collections::HashSet;

use crate::document::line::{Kind, Line};
use crate::document::typography::{CROSSES, plain};

const STARS: [char; 3] = ['*', '∗', '＊'];

/// The lines with `?` for each star that is a blank, if there is any.
pub(super) fn as_blanks(lines: &[Line]) -> Option<Vec<Line>> {
    let rule = lines.iter().position(|line| matches!(line.kind, Kind::Rule(_)))?;
    if !lines.iter().any(|line| line.source.text().contains(STARS)) {
        return None;
    }

    let times = (rule == 2 && is_led_by_times(&lines[1])).then_some(1);
    let signs = lines[..rule].iter().flat_map(ends).filter(|&(c, _)| is_sign(c));
    let sign_columns: HashSet<usize> = signs.map(|(_, column)| column).collect();
    let among_signs = |(c, column)| STARS.contains(&c) && sign_columns.contains(&column);

    let signed = !sign_columns.is_empty() || lines[rule].kind != Kind::Rule(None);
    let doubtful = lines[1..rule.max(1)].iter().flat_map(ends).any(among_signs)
        || lines[..rule.min(1)].iter().flat_map(ends).skip(1).any(among_signs);
    if doubtful || !(signed || times.is_some()) {
        return None;
    }

    let blanked = |(row, line): (usize, &Line)| {
        // Under a rule too, a star that stands apart before a solid word is times.
        let kept = usize::from(Some(row) == times || (row > rule && is_led_by_times(line)));
        let (sign, rest) = line.plain.split_at(kept);
        let written = line.source.text().chars().skip(kept);
        let blank = |(c, written): (char, char)| if STARS.contains(&written) { '?' } else { c };
        line.rewritten(sign.chars().chain(rest.chars().zip(written).map(blank)).collect())
    };
    Some(lines.iter().enumerate().map(blanked).collect())
}

fn is_sign(c: char) -> bool {
    !STARS.contains(&c) && ("+-*/".contains(plain(c)) || CROSSES.contains(&c))
}

/// The first and the last character of a line with their columns. A rule has none.
fn ends(line: &Line) -> impl Iterator<Item = (char, usize)> {
    let placed = || line.source.text().chars().zip(line.source.column()..);
    let is_row = !matches!(line.kind, Kind::Rule(_));

    // A capital X that touches its word is a letter.
    let tokens = || line.plain.split(' ');
    let apart = |token: Option<&str>, c: char| {
        !c.is_uppercase() || token.is_some_and(|it| it.chars().count() == 1)
    };
    let first = placed().next().filter(|end| apart(tokens().next(), end.0));
    let last = placed().last().filter(|end| apart(tokens().next_back(), end.0));
    [first, last].into_iter().flatten().filter(move |_| is_row)
}

/// `* A*B`, but not `* A B`, whose star may be its first digit.
fn is_led_by_times(line: &Line) -> bool {
    let word = line.plain.strip_prefix("* ").map(str::trim_start);
    word.is_some_and(|word| !word.contains(' ') && word.chars().count() > 1)
}
