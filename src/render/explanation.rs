//! An [`Explanation`] as `explain` prints it.
//!
//! With a `hint`, at most that many steps are shown, and never the answer.

use std::fmt::Write;

use itertools::Itertools;

use super::answer::conclusion;
use super::json::{JsonObject, JsonSolution};
use super::layout;
use crate::check::Solution;
use crate::explain::{Explanation, Kind, Step};
use crate::puzzle::Puzzle;

/// The puzzle, its numbered steps, and its answer.
pub fn text(puzzle: &Puzzle, explanation: &Explanation, hint: Option<usize>) -> String {
    let mut out = layout::alone(puzzle);
    let grade = explanation.difficulty.map_or("not graded".into(), |grade| format!("{grade} of 5"));
    let _ = writeln!(out, "Rules: {}. Difficulty: {grade}.", puzzle.rules());

    if explanation.steps.iter().any(|step| step.kind != Kind::Search) {
        push_conventions(&mut out, puzzle);
    }

    // Numbers are as wide in a hint as in the whole.
    let steps = shown(explanation, hint);
    let width = explanation.steps.len().to_string().len();
    if !steps.is_empty() {
        out.push('\n');
    }
    for (step, number) in steps.iter().zip(1..) {
        let _ = writeln!(out, "{number:width$}. {}{}", "  ".repeat(step.depth), step.text);
    }

    out.push('\n');
    match hint {
        Some(asked) => push_hint_ending(&mut out, asked, steps.len(), explanation.steps.len()),
        None => push_answer(&mut out, puzzle, explanation),
    }
    out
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

/// Says what the steps mean by columns and carries, if the puzzle is a sum.
fn push_conventions(out: &mut String, puzzle: &Puzzle) {
    let Some(sides) = puzzle.as_sum() else { return };

    if puzzle.text().contains('-') {
        let [left, right] = sides.map(|words| words.iter().map(|it| puzzle.write(it)).join(" + "));
        let right = if right.is_empty() { "0" } else { &right };
        let _ = writeln!(out, "As an addition, that is {left} = {right}.");
    }
    out.push_str("Columns count from the right, and c1 is the carry out of column 1.\n");
}

fn push_hint_ending(out: &mut String, asked: usize, shown: usize, all: usize) {
    let held_back = shown < asked.min(all);
    let why = if held_back { "; the next would give too much away" } else { "" };
    let advice = "Leave out --hint to see the answer.";
    let _ = writeln!(out, "That is {shown} of {all} steps{why}. {advice}");
}

fn push_answer(out: &mut String, puzzle: &Puzzle, explanation: &Explanation) {
    if let Some(digits) = &explanation.solution {
        // A step that reaches a solution has already filled the puzzle in.
        if explanation.steps.iter().all(|step| step.kind != Kind::Solution) {
            let _ = writeln!(out, "{}", puzzle.fill(digits));
        }
        let _ = writeln!(out, "{}", puzzle.spell(digits));
    }
    let _ = writeln!(out, "{}.", conclusion(&explanation.outcome));
}
