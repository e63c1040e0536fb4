//! A `?` at the very end, which may be a missing digit or a question mark.
//!
//! It is a digit if the puzzle has other blanks, if the equation cannot hold without it, or if the
//! letters spell nothing to ask about but only run through the alphabet.

use itertools::Itertools;

use super::finding::{Doubt, words};
use super::size::sizes_fit;
use crate::document::typography::offset;
use crate::name::Name;
use crate::puzzle::{Puzzle, Symbol};

pub(super) fn check(text: &str, puzzle: &Puzzle) -> Option<Doubt> {
    let marks = puzzle.text().len() - puzzle.text().trim_end_matches('?').len();
    let blanks = puzzle.names().iter().filter(|name| name.is_wildcard()).count();
    if marks == 0 || marks < blanks {
        return None;
    }

    let word = words(text).next_back()?;
    let fits = sizes_fit(puzzle, 0);
    let are_digits = if word.len() == marks {
        // `SEND + MORE = ?` asks for the sum.
        fits
    } else {
        // Hardly anyone asks with several marks.
        !sizes_fit(puzzle, marks) || (fits && (marks > 1 || runs_through_alphabet(puzzle)))
    };

    (!are_digits).then(|| Doubt {
        at: offset(text, word) + word.len() - marks,
        message: "this `?` may be a question mark or a missing digit; remove it, or put its word in parentheses, as in `(AB?)`".into(),
    })
}

/// Whether the letters are A, B, C and so on, each used once.
fn runs_through_alphabet(puzzle: &Puzzle) -> bool {
    let letters = puzzle.words().flatten().filter_map(|symbol| match *symbol {
        Symbol::Letter(letter) => match puzzle.names()[letter.index()] {
            Name::Letter(c) => Some(u32::from(puzzle.rules().fold(c))),
            Name::Wildcard(_) => None,
        },
        Symbol::Digit(_) => None,
    });
    letters.tuple_windows().all(|(a, b)| a + 1 == b)
}
