//! Figures and text as HTML.

use itertools::Itertools;

use super::cell::{self, BOX, Cell, capital};
use super::figure::Figure;
use crate::digit::Digit;
use crate::puzzle::{Letter, Puzzle};
use crate::render::text::printable;

/// Text for the inside of an element. Users' text never goes in an attribute.
pub fn escaped(text: &str) -> String {
    html_escape::encode_text(&printable(text)).into_owned()
}

/// A figure whose boxes are `side` millimetres, with those of `digits` that are known.
pub fn figure(puzzle: &Puzzle, figure: &Figure, digits: &[Option<Digit>], side: f64) -> String {
    let cell = |(cell, width): (&Cell, usize)| {
        let (class, content) = match *cell {
            Cell::Unknown(letter) => ("box", boxed(puzzle, figure, letter, digits[letter.index()])),
            Cell::Printed(c) => ("printed", escaped(&c.to_string())),
            Cell::Rule => ("rule", String::new()),
            Cell::Space => ("space", String::new()),
        };
        let style =
            if width == BOX { String::new() } else { format!(" style=\"--width:{width}\"") };
        format!("<span class=\"{class}\"{style}>{content}</span>")
    };
    let row = |row: &Vec<Cell>| {
        let cells = row.iter().zip(figure.widths(row)).map(cell).join("");
        format!("<div class=\"row\" style=\"--height:{}\">{cells}</div>\n", cell::height(row))
    };

    let class = if figure.is_aligned() { "figure" } else { "figure lines" };
    let rows = figure.rows.iter().map(row).join("");
    format!("<div class=\"{class}\" style=\"--box:{side:.2}mm\">\n{rows}</div>\n")
}

fn boxed(puzzle: &Puzzle, figure: &Figure, letter: Letter, digit: Option<Digit>) -> String {
    let number = || figure.number(letter).map(|number| format!("#{number}"));
    let label = capital(puzzle, letter).map(String::from).or_else(number);

    let label = label.map(|label| format!("<small>{}</small>", escaped(&label)));
    let digit = digit.map(|digit| format!("<b>{digit}</b>"));
    label.into_iter().chain(digit).collect()
}

/// A list, or nothing if it has no items.
pub fn list(tag: &str, class: &str, items: &[String]) -> String {
    if items.is_empty() {
        return String::new();
    }
    let items = items.iter().map(|item| format!("<li>{}</li>\n", escaped(item))).join("");
    format!("<{tag} class=\"{class}\">\n{items}</{tag}>\n")
}
