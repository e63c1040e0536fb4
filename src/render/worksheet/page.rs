//! The parts of the page: puzzles, hints and the key.

use itertools::{Itertools, izip};

use super::cell::capital;
use super::figure::{CROWDED_HEIGHT, Figure, PAGE_HEIGHT};
use super::markup::{self, escaped};
use super::{hint, rules};
use crate::digit::Digit;
use crate::error::Result;
use crate::puzzle::{Letter, Puzzle};
use crate::rules::DigitUse;
use crate::worksheet::{Exercise, Worksheet};

const STYLE: &str = include_str!("style.css");
const HIGHEST_GRADE: u8 = 5;

/// Millimetres along a box, where there is room.
const BEST_BOX: f64 = 12.0;
/// Boxes shrink this far so that two puzzles can stand side by side.
const SNUG_BOX: f64 = 10.0;
/// Millimetres along a digit of the key.
const KEY_BOX: f64 = 5.5;
/// Millimetres across a figure that takes half of the page's width.
const HALF_WIDTH: f64 = 86.0;
/// The digits of a base up to this are one row in half of the page's width.
const DIGITS_IN_A_ROW: u32 = 12;

/// The whole page. It fails if a puzzle does not pass [`check_size`](super::check_size).
pub fn html(sheet: &Worksheet) -> Result<String> {
    let puzzles = || sheet.exercises.iter().map(|exercise| &exercise.puzzle);
    let figures: Vec<_> = puzzles().map(Figure::new).try_collect()?;
    let stated = rules::stated(puzzles().zip(&figures));

    let title = escaped(&sheet.title);
    let shared = markup::list("ul", "rules", &stated.shared);
    let questions = izip!(1.., &sheet.exercises, &figures, &stated.own)
        .map(|(number, exercise, figure, own)| question(number, exercise, figure, own))
        .join("");

    let hints = izip!(puzzles(), &figures, &sheet.hints)
        .map(|(puzzle, figure, it)| hint::sentences(puzzle, figure, it));
    let hints = markup::list("ol", "hints", &hints.collect_vec());
    let answers = izip!(1.., &sheet.exercises, &figures)
        .map(|(number, exercise, figure)| answer(number, exercise, figure))
        .join("");

    Ok(format!(
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{STYLE}</style>
</head>
<body>
<section id="puzzles">
<header><h1>{title}</h1><p class="name">Name</p></header>
<p>Write one digit in each box so that the arithmetic is right. Each puzzle has just one answer, and its own digits.</p>
{shared}{questions}</section>
<section id="hints">
<h2>Hints: {title}</h2>
{hints}</section>
<section id="key">
<h2>Key: {title}</h2>
{answers}</section>
</body>
</html>
"#
    ))
}

fn question(number: usize, exercise: &Exercise, figure: &Figure, own_rules: &[String]) -> String {
    let puzzle = &exercise.puzzle;
    let is_crowded = !own_rules.is_empty() || puzzle.rules().base > DIGITS_IN_A_ROW;
    let largest = figure.largest_box(if is_crowded { CROWDED_HEIGHT } else { PAGE_HEIGHT });
    let roomy = largest.min(BEST_BOX);

    // A puzzle that is short of height needs the whole width for what stands under it.
    let halved = roomy.min(HALF_WIDTH / figure.boxes_across());
    let is_half = halved >= SNUG_BOX && largest >= BEST_BOX;
    let (class, side) = if is_half { ("half", halved) } else { ("whole", roomy) };

    let given = puzzle.given_digits();
    format!(
        "<article class=\"{class}\">\n<h3>{number}. <span class=\"grade\">{}</span></h3>\n{}{}{}</article>\n",
        grade(exercise.difficulty),
        markup::list("ul", "own", own_rules),
        markup::figure(puzzle, figure, &given, side),
        strip(puzzle, &given),
    )
}

fn grade(difficulty: Option<u8>) -> String {
    difficulty.map_or("Not graded".into(), |grade| {
        let stars = (1..=HIGHEST_GRADE).map(|star| if star <= grade { '★' } else { '☆' });
        format!("Level {grade} {}", stars.format(""))
    })
}

/// The digits to cross off, where a letter uses its digit up.
fn strip(puzzle: &Puzzle, given: &[Option<Digit>]) -> String {
    let letters = puzzle.names().iter().zip(given).filter(|(name, _)| !name.is_wildcard());
    let taken = letters.map(|(_, digit)| *digit).collect_vec();
    if taken.is_empty() || puzzle.rules().digit_use != DigitUse::Distinct {
        return String::new();
    }

    let digits = puzzle.rules().letter_digits().iter().map(|digit| {
        let tag = if taken.contains(&Some(digit)) { "s" } else { "span" };
        format!("<{tag}>{digit}</{tag}>")
    });
    format!("<p class=\"strip\">{}</p>\n", digits.format(""))
}

fn answer(number: usize, exercise: &Exercise, figure: &Figure) -> String {
    let puzzle = &exercise.puzzle;
    let digits = exercise.solution.iter().copied().map(Some).collect_vec();
    let pairs = Letter::all(digits.len())
        .zip(&exercise.solution)
        .filter_map(|(letter, digit)| Some(format!("{}={digit}", capital(puzzle, letter)?)));

    // Digits from 10 on would run together without their boxes.
    let has_long_digits = exercise.solution.iter().any(|digit| digit.0 > 9);
    let class = if has_long_digits { "boxed" } else { "bare" };
    format!(
        "<article class=\"{class}\">\n<h3>{number}.</h3>\n{}<p class=\"letters\">{}</p>\n</article>\n",
        markup::figure(puzzle, figure, &digits, KEY_BOX),
        escaped(&pairs.format(" ").to_string()),
    )
}
