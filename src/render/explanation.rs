//! An [`Explanation`] as `explain` prints it.
//!
//! With a `hint`, at most that many steps are shown, and never the answer.

use std::fmt::Write;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::answer::conclusion;
use super::json::{JsonObject, JsonSolution};
use super::layout;
use crate::check::Solution;
use crate::explain::{Explanation, Kind, Step, with_hints_as_rules};
use crate::puzzle::Puzzle;

/// The width of [`text`], in columns.
pub const USUAL_WIDTH: usize = 80;

/// Stands for a space where a line must not break.
const GLUE: &str = "\u{a0}";

/// A line does not break at the spaces of these.
const UNBROKEN: [&str; 4] = [" = ", " + ", " × ", "column "];
/// A calculation that takes more than this share of a line may break before its signs.
const LONGEST_UNBROKEN: f64 = 0.5;

/// The puzzle, its numbered steps, and its answer, in lines of the [`USUAL_WIDTH`].
pub fn text(puzzle: &Puzzle, explanation: &Explanation, hint: Option<usize>) -> String {
    text_within(puzzle, explanation, hint, USUAL_WIDTH)
}

/// The same as [`text`], with all but the puzzle's layout wrapped to `width` columns.
pub fn text_within(
    puzzle: &Puzzle,
    explanation: &Explanation,
    hint: Option<usize>,
    width: usize,
) -> String {
    let grade = explanation.difficulty.map_or("not graded".into(), |grade| format!("{grade} of 5"));
    let mut opening = format!("Rules: {}. Difficulty: {grade}.\n", puzzle.rules());
    if explanation.steps.iter().any(|step| step.kind != Kind::Search)
        && let Ok(hinted) = with_hints_as_rules(puzzle)
    {
        push_conventions(&mut opening, &hinted);
    }

    let mut out = layout::alone(puzzle);
    opening.lines().for_each(|line| push_wrapped(&mut out, "", line, width));

    // Numbers are as wide in a hint as in the whole.
    let steps = shown(explanation, hint);
    let digits = explanation.steps.len().to_string().len();
    if !steps.is_empty() {
        out.push('\n');
    }
    for (step, number) in steps.iter().zip(1..) {
        // However deep the cases, the words keep most of the line.
        let indent = " ".repeat((2 * step.depth).min(width / 3));
        push_wrapped(&mut out, &format!("{number:digits$}. {indent}"), &step.text, width);
    }

    // A layout is not wrapped, so it stands apart from the rest of the answer.
    let answer = explanation.solution.as_ref().filter(|_| hint.is_none());
    let filled = answer.and_then(|digits| layout::filled(puzzle, digits));

    let mut ending = String::new();
    match hint {
        Some(asked) => push_hint_ending(&mut ending, asked, steps.len(), explanation.steps.len()),
        None => push_answer(&mut ending, puzzle, explanation, filled.is_some()),
    }
    out.push('\n');
    out.extend(filled);
    ending.lines().for_each(|line| push_wrapped(&mut out, "", line, width));
    out
}

/// A paragraph that hangs from its `label`.
fn push_wrapped(out: &mut String, label: &str, paragraph: &str, width: usize) {
    let hanging = " ".repeat(label.len());
    let options = textwrap::Options::new(width).initial_indent(label).subsequent_indent(&hanging);
    let glue = |text: String, part: &&str| text.replace(part, &part.replace(' ', GLUE));
    let glued = UNBROKEN.iter().fold(paragraph.to_owned(), glue);

    let room = width.saturating_sub(label.len()) as f64;
    let loosen = |run: &str| match run.width() as f64 > LONGEST_UNBROKEN * room {
        true => ["=", "+", "×"].iter().fold(run.to_owned(), |run, sign| {
            run.replace(&format!("{GLUE}{sign}"), &format!(" {sign}"))
        }),
        false => run.to_owned(),
    };
    let glued = glued.split(' ').map(loosen).join(" ");
    let _ = writeln!(out, "{}", textwrap::fill(&glued, options).replace(GLUE, " "));
}

/// The same as one line of JSON.
pub fn json(puzzle: &Puzzle, explanation: &Explanation, hint: Option<usize>) -> String {
    let object = JsonObject::default()
        .with("puzzle", puzzle.text())
        .with("difficulty", explanation.difficulty)
        .with("steps", shown(explanation, hint))
        .with("rules", puzzle.rules());
    if hint.is_some() {
        return object.line();
    }

    let checked = explanation.solution.iter().filter_map(|it| Solution::new(puzzle, it).ok());
    let solutions = checked.map(JsonSolution).collect_vec();
    object.with("status", explanation.outcome.status().name()).with("solutions", solutions).line()
}

fn shown(explanation: &Explanation, hint: Option<usize>) -> &[Step] {
    hint.map_or(&explanation.steps, |steps| explanation.hint(steps))
}

/// Says how the steps write numbers, and what they mean by columns and carries.
fn push_conventions(out: &mut String, puzzle: &Puzzle) {
    let base = puzzle.rules().base;
    let sum = puzzle.as_sum();
    if base != 10 {
        let numerals = if base > 10 { ", with a for 10, b for 11 and so on" } else { "" };
        let (in_base, in_decimal) = match sum {
            Some(_) => ("The answer is", "Digits and the totals of columns are"),
            None => ("Calculations are", "Single digits are"),
        };
        let _ = writeln!(out, "{in_base} in base {base}{numerals}. {in_decimal} in decimal.");
    }
    let Some(sides) = sum else { return };

    if puzzle.text().contains('-') {
        let [left, right] =
            sides.each_ref().map(|words| words.iter().map(|it| puzzle.write(it)).join(" + "));
        let right = if right.is_empty() { "0" } else { &right };
        let _ = writeln!(out, "As an addition, that is {left} = {right}.");
    }
    out.push_str("Columns count from the right. Each carries to the next one on its left.\n");
    if puzzle.names().iter().any(|name| name.is_wildcard()) {
        out.push_str("The blanks are called ?1, ?2 and so on, in the order of reading.\n");
    }
    if sides[1].len() > 1 {
        out.push_str("A carry below 0 is one that the right side of the equation makes.\n");
    }
}

fn push_hint_ending(out: &mut String, asked: usize, shown: usize, all: usize) {
    let held_back = shown < asked.min(all);
    let why = if held_back { "; the next would give too much away" } else { "" };
    let advice = "Leave out --hint to see the answer.";
    let steps = if all == 1 { "step" } else { "steps" };
    let _ = writeln!(out, "That is {shown} of {all} {steps}{why}. {advice}");
}

fn push_answer(out: &mut String, puzzle: &Puzzle, explanation: &Explanation, is_drawn: bool) {
    if let Some(digits) = &explanation.solution {
        let is_reached = explanation.steps.iter().any(|step| step.kind == Kind::Solution);
        if !is_reached && !is_drawn {
            let _ = writeln!(out, "{}", puzzle.fill(digits));
        }

        // Blanks have no names that a reader knows, and have been filled in by now.
        if puzzle.names().iter().any(|name| !name.is_wildcard()) {
            let _ = writeln!(out, "{}", puzzle.spell(digits));
        }
    }
    let _ = writeln!(out, "{}.", conclusion(&explanation.outcome));
}
