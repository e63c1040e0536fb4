//! A hint in words, which point at the puzzle as it is printed.

use itertools::Itertools;

use super::cell::{Cell, capital};
use super::figure::Figure;
use crate::puzzle::{Letter, Puzzle, Symbol};
use crate::worksheet::hint::Hint;

pub fn sentences(puzzle: &Puzzle, figure: &Figure, hint: &Hint) -> String {
    let Some(start) = hint.start else {
        return "Every digit is given. Check that they work.".into();
    };
    let name = |letter| match capital(puzzle, letter) {
        Some(capital) => capital.to_string(),
        None => place_of_blank(figure, letter),
    };

    let place = place_in_word(puzzle, start).map(|place| format!(", {place}")).unwrap_or_default();
    let next = hint.next.map(|next| format!(", then look at {}", name(next))).unwrap_or_default();
    let fact = match hint.fact {
        Some((letter, digits)) => {
            format!("You will find that {} is {}.", name(letter), digits.iter().join(" or "))
        }
        None => "Try each digit that the rules allow.".into(),
    };
    format!("Start with {}{place}{next}. {fact}", name(start))
}

/// Where a letter stands. The ends of the longest words are what sizes and last digits tell about.
fn place_in_word(puzzle: &Puzzle, letter: Letter) -> Option<String> {
    capital(puzzle, letter)?;
    let symbol = Symbol::Letter(letter);
    let words = puzzle.words().filter(|word| word.len() > 1 && word.contains(&symbol));
    let word =
        words.max_by_key(|word| (word[0] == symbol, word.ends_with(&[symbol]), word.len()))?;

    let shown = word.iter().map(|symbol| match *symbol {
        Symbol::Letter(letter) => capital(puzzle, letter).unwrap_or('□').to_string(),
        Symbol::Digit(digit) => digit.to_string(),
    });
    let place = match word {
        [first, ..] if *first == symbol => "at the front of",
        [.., last] if *last == symbol => "at the end of",
        _ => "inside",
    };
    Some(format!("{place} {}", shown.format("")))
}

/// Rows are counted from the top, without those that have no digits.
fn place_of_blank(figure: &Figure, blank: Letter) -> String {
    let rows = figure.rows.iter().filter(|row| row.iter().any(|cell| cell.is_digit()));
    let place = rows.zip(1..).find_map(|(row, number)| {
        let mut boxes = row.iter().filter(|cell| matches!(cell, Cell::Unknown(_)));
        Some((boxes.position(|&cell| cell == Cell::Unknown(blank))? + 1, number))
    });

    let (position, row) = place.expect("every blank has a box");
    format!("box {position} of row {row}")
}
