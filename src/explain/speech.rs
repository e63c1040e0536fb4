//! Lists and sets of digits, as people say them.

use std::fmt::Display;

use itertools::Itertools;

use crate::digit::{Digit, DigitSet};

/// No more digits than this are listed, if there is a shorter way to say them.
const MOST_LISTED: usize = 3;
/// The same for digits with gaps between them.
const MOST_SCATTERED: usize = 6;

/// `A`, `A and B` or `A, B and C`, with any `conjunction`.
pub(super) fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    match &items.into_iter().collect_vec()[..] {
        [] => String::new(),
        [only] => only.to_string(),
        [most @ .., last] => format!("{} {conjunction} {last}", most.iter().format(", ")),
    }
}

/// Clauses in a row. A comma comes before the last if they could run into each other.
pub(super) fn series(clauses: impl IntoIterator<Item = String>) -> String {
    let clauses = clauses.into_iter().collect_vec();
    let has_list = |it: &String| [",", " and ", " or "].iter().any(|mark| it.contains(mark));
    match &clauses[..] {
        [most @ .., last] if !most.is_empty() && clauses.iter().any(has_list) => {
            format!("{}, and {last}", most.join(", "))
        }
        _ => list(clauses, "and"),
    }
}

/// That each digit belongs to the letter named beside it. The clause starts with a word, so that its
/// digits do not run into those of the clause before.
pub(super) fn taken(holders: impl Iterator<Item = (Digit, String)>) -> String {
    let (digits, names): (Vec<_>, Vec<_>) = holders.unzip();
    match &digits[..] {
        [digit] => format!("the digit {digit} is taken by {}", names[0]),
        _ => format!("the digits {} are taken by {}", list(digits, "and"), list(names, "and")),
    }
}

pub(super) fn differ(names: impl Iterator<Item = impl Display>) -> String {
    format!("{} differ", list(names, "and"))
}

pub(super) fn take_cases(subject: &str, choices: impl IntoIterator<Item = impl Display>) -> String {
    format!("Take cases for {subject}: try {} in turn.", list(choices, "and"))
}

/// What follows a letter that has one of `digits`: `is 0 or 5`, `is even`, `is at most 4`, `is not 1`.
/// It says no more and no less than the set.
pub(super) fn digit_is(digits: DigitSet, base: u32) -> String {
    let all = DigitSet::below(base);
    if digits.len() <= MOST_LISTED {
        return format!("is {}", list(digits.iter(), "or"));
    }

    // The digits of its parity, or all of them.
    let parity = digits.iter().map(|digit| digit.0 % 2).all_equal_value().ok();
    let kind: DigitSet = all.iter().filter(|it| parity.is_none_or(|odd| it.0 % 2 == odd)).collect();
    let low = digits.lowest();
    let high = digits.highest();
    let span = kind & DigitSet::between(low.value(), high.value());

    let bound = match (low > kind.lowest(), high < kind.highest()) {
        _ if (kind - digits).len() == 1 => None,
        (false, false) => None,
        (true, false) => Some(format!("at least {low}")),
        (false, true) => Some(format!("at most {high}")),
        (true, true) => Some(format!("from {low} to {high}")),
    };
    let gaps = if bound.is_some() { span - digits } else { kind - digits };
    let parity = parity.map(|odd| if odd == 1 { "odd" } else { "even" }.to_owned());
    let said = parity.into_iter().chain(bound.clone()).join(" and ");

    // A bound with exceptions is harder to use than a list, unless that is much longer.
    let is_scattered = gaps.len() > usize::from(bound.is_none()) && digits.len() <= MOST_SCATTERED;
    match (said.is_empty(), gaps.is_empty()) {
        (true, true) => "is any digit".into(),
        (false, true) => format!("is {said}"),
        _ if is_scattered || gaps.len() >= digits.len() => {
            format!("is {}", list(digits.iter(), "or"))
        }
        (true, false) => format!("is not {}", list(gaps.iter(), "or")),
        (false, false) => format!("is {said} but not {}", list(gaps.iter(), "or")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sets_of_digits_are_said_as_people_do() {
        for (digits, said) in [
            ("0,5", "is 0 or 5"),
            ("0,2,4,6,8", "is even"),
            ("2,4,6,8", "is even but not 0"),
            ("0-4", "is at most 4"),
            ("3-7", "is from 3 to 7"),
            ("0,2-9", "is not 1"),
            ("0-3,6,7", "is 0, 1, 2, 3, 6 or 7"),
            ("2,3,5-9", "is at least 2 but not 4"),
            ("1,2,5,9", "is 1, 2, 5 or 9"),
        ] {
            assert_eq!(digit_is(digits.parse().unwrap(), 10), said);
        }
    }
}
