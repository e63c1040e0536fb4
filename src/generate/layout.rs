//! The layouts that can be generated, as systems of equations and as drawings.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

/// A puzzle of several lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Layout {
    /// A long multiplication, with a word for each partial product
    Multiplication,
    /// Three sums under each other, whose columns are sums too
    Grid,
}

impl Layout {
    /// The equations, as the drawing is read.
    ///
    /// The words of a multiplication are its factors, its total and then its rows. Those of a grid
    /// come row by row.
    pub(super) fn system(self, words: &[&str]) -> String {
        match self {
            Layout::Multiplication => {
                let rows = words[1].chars().rev().zip(&words[3..]);
                let rows = rows.map(|(letter, row)| format!("; {} * {letter} = {row}", words[0]));
                format!("{} * {} = {}{}", words[0], words[1], words[2], rows.format(""))
            }
            Layout::Grid => {
                let lines = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8]];
                let sum =
                    |[a, b, c]: [usize; 3]| format!("{} + {} = {}", words[a], words[b], words[c]);
                lines.map(sum).join("; ")
            }
        }
    }

    pub(super) fn drawing(self, words: &[&str]) -> String {
        match self {
            Layout::Multiplication => multiplication(words),
            Layout::Grid => grid(words),
        }
    }
}

fn multiplication(words: &[&str]) -> String {
    let rows = words[3..].iter().enumerate();
    let shifted = rows.clone().map(|(place, row)| row.width() + place);
    let width = words.iter().map(|word| word.width()).chain(shifted).max().unwrap_or(0);

    let line =
        |sign: char, word: &str, place: usize| format!("{sign} {}", flush(word, width - place));
    let rule = "-".repeat("* ".len() + width);

    let mut lines = vec![line(' ', words[0], 0), line('*', words[1], 0), rule.clone()];
    lines.extend(rows.map(|(place, row)| line(' ', row, place)));
    lines.extend([rule, line(' ', words[2], 0)]);
    lines.join("\n")
}

fn grid(words: &[&str]) -> String {
    let width = words.iter().map(|word| word.width()).max().unwrap_or(0);
    let line = |cells: &[&str], [plus, equals]: [char; 2]| {
        let [a, b, c] = [0, 1, 2].map(|at| flush(cells[at], width));
        format!("{a} {plus} {b} {equals} {c}")
    };

    let row = |at: usize| line(&words[3 * at..], ['+', '=']);
    let signs = line(&["+"; 3], [' '; 2]);
    let rule = "-".repeat(signs.len());
    [row(0), signs, row(1), rule, row(2)].join("\n")
}

/// `word` at the right of `width` columns.
fn flush(word: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(word.width())) + word
}
